"""When waves come, what they hold and where they appear."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from ecs import Event, Figure, Reader, Square, Stream, World, rule
from plugins.siege.board import MOST_PIECES, Board, add_piece
from plugins.siege.components import Commander, Piece
from plugins.siege.rules.fog import allies
from plugins.siege.rules.movement import attacks, obstacles, perils
from plugins.siege.rules.rounds import RoundBegan
from plugins.siege.squares import around, outward
from plugins.siege.values import AlliedValues, Values

#: Far beyond any wave that can be survived; it keeps a scenario set in round one million playable.
_LARGEST_WAVE = 5000
_PIECES_FOR_ANOTHER_GROUP = 8
_HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Arrival(Struct, frozen=True):
    kind: str
    at: Square


class WaveArrived(Event, frozen=True):
    tone = "bad"
    sound = "wave"
    wave: int
    arrivals: tuple[Arrival, ...]
    #: The squares among them that white could not see. No seat is told this.
    hidden: tuple[Square, ...] = ()
    #: As in a `Deed`.
    allies: int | UnsetType = UNSET

    def describe(self, world: Reader) -> str:
        if world.values(Values).fog:
            return f"Wave {self.wave} gathers in the fog."
        return f"Wave {self.wave} arrives, {len(self.arrivals)} strong."

    def marked_squares(self) -> list[Square]:
        return [arrival.at for arrival in self.arrivals]

    def seen_by(self, seat: int) -> Self:
        hidden = set(self.hidden if seat < (self.allies or 1) else ())
        seen = tuple(arrival for arrival in self.arrivals if arrival.at not in hidden)
        return replace(self, arrivals=seen, hidden=())

    def figures(self) -> Iterable[Figure]:
        return (Figure("Enemies faced", arrival.kind) for arrival in self.arrivals)


@rule
def endless(world: Reader) -> bool:
    """False under a mod that sends its own waves, tells of them itself and can be won."""
    return True


@rule
def wave_number(world: Reader) -> int:
    """The latest wave to have come."""
    return (world.progress.round - 1) // world.values(Values).waves.every + 1


@rule
def rounds_to_next_wave(world: Reader) -> int:
    """1 when it comes at the start of the next round."""
    return first_round(world, wave_number(world) + 1) - world.progress.round


def first_round(world: Reader, wave: int) -> int:
    return (wave - 1) * world.values(Values).waves.every + 1


@rule
def wave_size(world: Reader, wave: int) -> int:
    waves, commanders = world.values(Values).waves, len(world.each(Commander))
    percent = world.values(AlliedValues).allies.wave_percent[commanders - 2] if commanders else 100
    return (waves.base + waves.per_wave * wave + wave * wave // waves.square_over) * percent // 100


@rule
def wave_mix(world: Reader, wave: int) -> dict[str, int]:
    """The weight of each kind that `wave` may hold."""
    values = world.values(Values)
    span = values.waves.heaviest_round
    gone = min(first_round(world, wave), span)
    return {
        name: kind.share[0] * (span - gone) + kind.share[1] * gone
        for name, kind in values.pieces.items()
        if kind.wave is not None and kind.wave <= wave
    }


@rule
def wave_due(world: Reader) -> bool:
    """Whether this is a round in which a wave comes."""
    return world.progress.round == first_round(world, wave_number(world))


def send_wave_if_due(world: World, _event: RoundBegan) -> None:
    if wave_due(world) and not world.progress.over:
        send_wave(world, wave_number(world))


def send_wave(world: World, wave: int) -> None:
    board, dice = world.index(Board), world.stream("waves")
    kinds = _muster(world, wave, dice)
    groups = _gathering_places(world, len(kinds), dice)
    arrivals = []
    for kind, squares in zip(kinds, itertools.cycle(groups)):
        at = next(at for at in squares if _may_appear(world, kind, at))
        add_piece(world, at, Piece("red", kind))
        arrivals.append(Arrival(kind, at))
    hidden = tuple(arrival.at for arrival in arrivals if not board.sees("white", arrival.at))
    world.emit(WaveArrived(wave, tuple(arrivals), hidden, allies(world)))


def _muster(world: Reader, wave: int, dice: Stream) -> list[str]:
    """One of each kind that is new in this wave, and the rest by lot."""
    room = MOST_PIECES - len(world.index(Board).armies["red"])
    size, mix = min(wave_size(world, wave), _LARGEST_WAVE, room), wave_mix(world, wave)
    kinds = [name for name, kind in world.values(Values).pieces.items() if kind.wave == wave]
    if any(mix.values()):
        kinds += [dice.weighted(mix) for _ in range(size - len(kinds))]
    return kinds[:size]


def _gathering_places(world: Reader, size: int, dice: Stream) -> list[Iterator[Square]]:
    """For each group, the squares to try, nearest its rallying point first."""
    kings, away = sorted(world.index(Board).kings), world.values(Values).waves.distance
    headings = list(_HEADINGS)
    dice.shuffle(headings)
    places = []
    for dx, dy in headings[: 2 + size // _PIECES_FOR_ANOTHER_GROUP]:
        (x, y), aside = dice.choice(kings), dice.between(-away // 2, away // 2)
        road = ((x + dx * n + dy * aside, y + dy * n + dx * aside) for n in itertools.count(away))
        places.append(outward(next(at for at in road if _clear_of_white(world, at))))
    return places


def _clear_of_white(world: Reader, at: Square) -> bool:
    white = world.index(Board).armies["white"]
    return white.keys().isdisjoint(around(at, world.values(Values).waves.clearance))


def _may_appear(world: Reader, kind: str, at: Square) -> bool:
    board = world.index(Board)
    if at in board.pieces or at in obstacles(world) or at in perils(world):
        return False
    white = board.armies["white"].keys()
    return _clear_of_white(world, at) and white.isdisjoint(attacks(world, kind, at))
