"""The board, drawn for a terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ecs import Reader, Square, counted, listed
from plugins.babel.components import Babel, Leader, Round, Turn, hand
from plugins.babel.grid import BABEL
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.indexes.invaders import hosts
from plugins.babel.rules.ascent import full_height, stage_name
from plugins.babel.rules.attack import present_defence
from plugins.babel.rules.cards import card_text
from plugins.babel.rules.hosts import spot_text
from plugins.babel.rules.marching import rounds_to_strike
from plugins.babel.rules.prestige import winners
from plugins.babel.rules.steps import PROMPTS
from plugins.babel.rules.tiles import tile_text
from plugins.babel.rules.wrath import flood_round, omen_text
from plugins.babel.terms import RESOURCES, square_text, title

_RIVERS = {
    "": " ", "n": "^", "e": ">", "s": "v", "w": "<", "ns": "|", "ew": "-",
    "ne": "└", "es": "┌", "sw": "┐", "nw": "┘", "nes": "├", "esw": "┬", "nsw": "┤", "new": "┴",
}  # fmt: skip
_KEY = (
    "fa farmland  fo forest  hi hills  mo mountain  de desert  la lake  (a source points its way)\n"
    "h0 seat 0's harvester  T0 its Tower  * Beacon  ! Host  . free square"
)
_CELL = 7
# A map that runs further than this from Babel is cut off.
_FURTHEST = 60


def text(world: Reader) -> str:
    parts = (_heading(world), _map(world), _leaders(world), _heaven(world), _prompt(world))
    return "\n\n".join(filter(None, ("\n".join(part) for part in parts)))


def _heading(world: Reader) -> Iterator[str]:
    babel, card = world.one(Babel), world.one(Round).confusion
    height = f"Babel {len(babel.pieces)}/{full_height(world)}"
    yield f"Round {world.progress.round}  {stage_name(babel.stage)}  {height}  River {babel.reach}"
    yield f"Confusion: {title(card)}. {card_text(world, card)}" if card else "Confusion: none"
    for due, omen in world.index(Calendar).omens:
        when = "in force" if due <= world.progress.round else f"from round {due}"
        yield f"Omen {when}: {title(omen)}. {omen_text(world, omen)}"
    if last := flood_round(world):
        yield f"The Flood comes as round {last} ends, or once Babel cannot be finished by then."


def _map(world: Reader) -> Iterator[str]:
    board, crowds = world.index(Board), Counter(invader.at for invader in hosts(world))
    columns, rows = (
        range(max(min(axis), -_FURTHEST), min(max(axis), _FURTHEST) + 1)
        for axis in zip(*board.frontier, strict=True)
    )
    yield (" " * 4 + "".join(f"{x:<{_CELL}}" for x in columns)).rstrip()
    for y in reversed(rows):
        cells = "".join(f"{_cell(board, crowds, (x, y)):<{_CELL}}" for x in columns)
        yield f"{y:>3} {cells}".rstrip()
    yield _KEY


def _cell(board: Board, crowds: Mapping[Square, int], at: Square) -> str:
    mark = "!" if at in crowds else "*" if at in board.beacons else ""
    if at not in board.tiles:
        return f"BABEL{mark}" if at == BABEL else "." if at in board.frontier else ""
    tile, building = board.tiles[at], board.buildings.get(at)
    built = f"{'T' if building.kind == 'tower' else 'h'}{building.owner}" if building else ""
    return f"{tile.terrain[:2]}{_RIVERS[tile.river]}{built}{mark}"


def _leaders(world: Reader) -> Iterator[str]:
    width = max(map(len, world.names))
    for one in world.all(Leader):
        goods = "  ".join(f"{name} {one.goods[name]}" for name in RESOURCES)
        cards = f"  schemes {', '.join(held)}" if (held := hand(world, one.seat)) else ""
        name = f"{one.seat} {world.names[one.seat]:<{width}}"
        yield f"{name}  {goods}  army {one.army}  prestige {one.prestige}{cards}"


def _heaven(world: Reader) -> Iterator[str]:
    board = world.index(Board)
    if board.beacons:
        yield f"Beacons: {'; '.join(map(spot_text, board.beacons.items()))}"
    if board.walls:
        yield f"Walls: {'; '.join(f'{square_text(at)} {edge}' for at, edge in board.walls)}"
    for invader in hosts(world):
        rounds = rounds_to_strike(world, invader)
        due = f"strikes in {counted(rounds, 'round')}" if rounds else "on the Foundation"
        yield (
            f"{invader.name} at {spot_text(invader.spot)}: "
            f"Defence {present_defence(world, invader)}, {counted(invader.hits_left, 'hit')} "
            f"to kill, {'no route' if rounds is None else due}"
        )


def _prompt(world: Reader) -> Iterator[str]:
    progress, turn = world.progress, world.one(Turn)
    if progress.unfinished:
        yield "The game was given up."
        return
    if progress.over:
        best = listed(world.names[seat] for seat in winners(world))
        lost = "The game was given up." if progress.unfinished else "Humanity has lost."
        yield f"Babel is finished. The glory goes to {best}." if best else lost
        return
    if turn.drawn:
        yield f"Drawn: {tile_text(turn.drawn)}"
    if turn.dice:
        yield f"Dice: {' '.join(map(str, turn.dice))}"
    decider = "The table" if progress.shared else world.names[progress.active]
    yield f"{decider}: {PROMPTS[turn.step]}"
