"""What relics add to a capture, yours or the enemy's."""

import math
from collections.abc import Callable

from ecs import Event, Figure, Reader, Square, World
from plugins.siege import api as siege
from plugins.siege.api import KING, Board, EnemyDefeated, PieceLost, distance
from plugins.siege_campaign.run import WHITE, Kit, Run, enlist, slay, spoils, worth
from plugins.siege_campaign.values import Relic, Values


class RelicStirred(Event, frozen=True):
    """A relic did its work unasked, or by `use`."""

    tone = "hint"
    relic: str
    #: What came of it, such as "your knight moves again".
    deed: str
    at: Square

    def describe(self, world: Reader) -> str:
        return f"{world.values(Values).relics[self.relic].name}: {self.deed}."

    def seen_by(self, seat: int) -> Event | None:
        return self if seat == WHITE else None

    def figures(self) -> list[Figure]:
        return [Figure("Relics at work", self.relic)]


def stir(world: World, relic: Relic, deed: str, at: Square) -> None:
    world.emit(RelicStirred(world.index(Kit).name_of(relic), deed, at))


def payout(
    plain: Callable[[Reader, str, int], int], world: Reader, victim: str, streak: int
) -> int:
    bounty = world.index(Kit).of("bounty")
    return spoils(world, plain(world, victim, streak) + (bounty.amount if bounty else 0))


def also_slain(world: Reader, kind: str, start: Square, to: Square) -> list[tuple[Square, Relic]]:
    """The other enemies that a capture on `to` would kill, and the relic that does it."""
    kit, board, slain = world.index(Kit), world.index(Board), []
    red = board.armies["red"]
    if blast := kit.of("blast", kind):
        beside = (at for at in siege.around(to, blast.amount) if at != to and at in red)
        slain += [(at, blast) for at in beside if red[at].kind in blast.against]
    if ram := kit.of("ram", kind):
        dx, dy = to[0] - start[0], to[1] - start[1]
        steps = math.gcd(dx, dy)
        for n in range(1, ram.amount + 1):
            at = to[0] + dx // steps * n, to[1] + dy // steps * n
            if at in board.pieces or at in siege.obstacles(world) or not board.sees("white", at):
                slain += [(at, ram)] * (at in red and board.sees("white", at))
                break
    return [(at, relic) for at, relic in slain if red[at].kind not in world.values(Values).bosses]


def moves_again(world: Reader, kind: str, to: Square) -> Relic | None:
    """The relic by which a piece that captures on `to` would move again."""
    kit, kings = world.index(Kit), world.index(Board).kings
    banner = kit.of("banner")
    if banner and kind != KING and any(distance(to, king) <= banner.amount for king in kings):
        return banner
    return kit.of("again", kind)


def follow_through(world: World, capture: EnemyDefeated) -> None:
    kit, kind, start, at = world.index(Kit), capture.kind, capture.start, capture.to
    assert start is not None
    piece = world.index(Board).pieces[at]
    for square, relic in also_slain(world, kind, start, at):
        slay(world, square, relic)
    if kit.of("commission", kind):
        piece.captures = max(piece.captures, world.values(siege.Values).promotion.captures)
    if bow := kit.of("shoot", kind):
        siege.move_piece(world, at, start)
        stir(world, bow, f"your {kind} stands its ground", start)
    if again := moves_again(world, kind, at):
        piece.moved = False
        stir(world, again, f"your {kind} moves again", start if bow else at)


def avenge(world: World, loss: PieceLost) -> None:
    kit, run = world.index(Kit), world.one(Run)
    if world.progress.over:
        return
    if keg := kit.of("revenge", loss.victim):
        slay(world, loss.to, keg)
    feather = kit.of("rebirth")
    worthy = loss.victim != KING and worth(world, loss.victim) > 1
    if feather and worthy and kit.name_of(feather) not in run.spent:
        run.spent.append(kit.name_of(feather))
        enlist(world, loss.victim)
        stir(world, feather, f"your {loss.victim} returns", loss.to)
