"""Who comes in a wave, the squares that are marked a round before they land, and their flight."""

import itertools
from collections.abc import Callable, Iterator, Set

from ecs import Event, Reader, Square, Stream, World
from plugins.siege import api as siege
from plugins.siege.api import Arrival, Board, Piece
from plugins.siege_campaign.run import Kit, Run, is_bare, is_boss, slay, worth
from plugins.siege_campaign.values import Company, Values

#: Round the compass.
_HEADINGS = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)
_MOST_IN_A_LANDING = 200


class EnemyFled(Event, frozen=True):
    tone = "good"
    #: Those that white saw go.
    fled: tuple[Arrival, ...]

    def describe(self, world: Reader) -> str:
        return "The rest flee."

    def marked_squares(self) -> list[Square]:
        return [one.at for one in self.fled]


def strength(world: Reader, wave: int) -> int:
    """What the pieces of a wave are worth together, its boss apart."""
    terms = world.values(Values).campaign
    lured = sum(relic.foes for relic in world.index(Kit).held.values())
    return terms.strengths[wave - 1] * terms.might // 100 + lured


def mark_landings(world: World, company: Company, points: int, boss: str = "") -> None:
    run, dice = world.one(Run), world.stream("waves")
    kinds = [boss] * bool(boss) + _muster(world, company, points, dice)
    groups = _beachheads(world, company.groups, dice)
    run.landings = []
    for kind, squares in zip(kinds, itertools.cycle(groups)):
        run.landings.append(Arrival(kind, next(at for at in squares if _may_mark(world, at))))


def _muster(world: Reader, company: Company, points: int, dice: Stream) -> list[str]:
    """Pieces by lot, until the points are spent."""
    mix, kinds = siege.wave_mix(world, world.one(Run).wave), list[str]()
    lots = {kind: share * company.favours.get(kind, 1) for kind, share in mix.items() if share}
    while len(kinds) < _MOST_IN_A_LANDING and (
        lots := {kind: share for kind, share in lots.items() if worth(world, kind) <= points}
    ):
        kinds.append(dice.weighted(lots))
        points -= max(1, worth(world, kinds[-1]))
    return kinds


def _beachheads(world: Reader, count: int, dice: Stream) -> list[Iterator[Square]]:
    """For each group, the squares to try. Groups are spread round a King, in loose order."""
    x, y = dice.choice(sorted(world.index(Board).kings))
    away, first = world.values(siege.Values).waves.distance, dice.below(len(_HEADINGS))
    places: list[Iterator[Square]] = []
    for group in range(count):
        dx, dy = _HEADINGS[(first + group * len(_HEADINGS) // count) % len(_HEADINGS)]
        far = away - abs(dx * dy)
        centre = x + dx * far + dice.between(-1, 1) * dy, y + dy * far - dice.between(-1, 1) * dx
        places.append(at for at in siege.outward(centre) if dice.below(3))
    return places


def _may_mark(world: Reader, at: Square) -> bool:
    board, waves = world.index(Board), world.values(siege.Values).waves
    taken = at in siege.perils(world) or any(one.at == at for one in world.one(Run).landings)
    return (
        is_bare(world, at)
        and not taken
        and board.armies["white"].keys().isdisjoint(siege.around(at, waves.clearance))
        and all(siege.distance(at, king) >= waves.distance - 2 for king in board.kings)
    )


def perils(plain: Callable[[Reader], Set[Square]], world: Reader) -> Set[Square]:
    """A piece is lost if it stays where a shell or an enemy is about to land."""
    run = world.one(Run)
    if not run.landings and not run.shelled:
        return plain(world)
    crushed = () if world.index(Kit).of("stakes") else (one.at for one in run.landings)
    return plain(world) | {*run.shelled, *crushed}


def land(world: World) -> tuple[tuple[Arrival, ...], tuple[Square, ...]]:
    """Bring them down. Returns who arrived, and the squares among them that white cannot see."""
    run, board, stakes = world.one(Run), world.index(Board), world.index(Kit).of("stakes")
    landings, run.landings = run.landings, []
    marked, arrivals = {one.at for one in landings}, []
    for one in landings:
        met = one.at in board.armies["white"]
        if met and not stakes:
            siege.destroy(world, one.at, f"a landing {one.kind}")
        at = one.at
        if not is_bare(world, at):
            at = next(s for s in siege.outward(at) if is_bare(world, s) and s not in marked)
        siege.add_piece(world, at, Piece("red", one.kind))
        if met and stakes and not is_boss(world, one.kind):
            slay(world, at, stakes)
        else:
            arrivals.append(Arrival(one.kind, at))
    return tuple(arrivals), tuple(one.at for one in arrivals if not board.sees("white", one.at))


def put_to_flight(world: World) -> None:
    """Every enemy leaves the field, and pays nothing."""
    board = world.index(Board)
    host = [Arrival(piece.kind, at) for at, piece in sorted(board.armies["red"].items())]
    for one in host:
        siege.remove_piece(world, one.at)
    if host:
        world.emit(EnemyFled(tuple(one for one in host if board.sees("white", one.at))))
