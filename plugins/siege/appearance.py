"""How pieces are shown: their sprites, and the board as text."""

from ecs import Reader, Square
from plugins.siege.board import Board
from plugins.siege.commanders import commander_of
from plugins.siege.components import Commander, Side, Tally
from plugins.siege.country import open_country
from plugins.siege.rules.fog import visible
from plugins.siege.rules.movement import obstacles, perils
from plugins.siege.rules.waves import endless, rounds_to_next_wave, wave_number
from plugins.siege.squares import distance, spelled
from plugins.siege.values import Values

_RADIUS = 12
_MOST_LISTED = 20


def sprite(world: Reader, side: Side, kind: str) -> str:
    return f"{world.values(Values).pieces[kind].art}/{side}-{kind}"


def text(world: Reader) -> str:
    """The squares around a King: white in capitals, red in small letters, fog as `~`."""
    if not open_country(world):
        return ""
    board, tally = world.index(Board), world.one(Tally)
    centre = x, y = min(board.kings or board.armies["white"] or board.pieces, default=(0, 0))
    columns = range(x - _RADIUS, x + _RADIUS + 1)
    rows = range(y + _RADIUS, y - _RADIUS - 1, -1)
    margin = max(len(str(row)) for row in rows)
    coming = f" (next in {rounds_to_next_wave(world)})" if endless(world) else ""
    purses = zip(world.names, world.all(Commander), strict=False)
    points = ", ".join(f"{name} {one.points}" for name, one in purses) or tally.points
    lines = [
        f"Round {world.progress.round}  wave {wave_number(world)}{coming}  points {points}  "
        f"streak {tally.streak}  defeated {tally.defeated}",
        f"x runs from {columns[0]} to {columns[-1]}",
        " " * margin + "".join(f"{_short(column):>3}" for column in columns),
    ]
    for row in rows:
        marks = "".join(f"{_mark(world, (column, row)):>3}" for column in columns)
        lines.append(f"{row:>{margin}}{marks}")
    for seat, name in enumerate(world.names[: len(world.each(Commander))]):
        held = sorted(at for at, one in board.armies["white"].items() if commander_of(one) == seat)
        lines.append(f"{name}: {' '.join(map(spelled, held[:_MOST_LISTED]))}")
    if beyond := sorted(at for at in board.pieces if distance(at, centre) > _RADIUS):
        listed = [f"{_mark(world, at)} {spelled(at)}" for at in beyond[:_MOST_LISTED]]
        more = f" and {len(beyond) - _MOST_LISTED} more" if len(beyond) > _MOST_LISTED else ""
        lines.append(f"Further off: {'; '.join(listed)}{more}")
    return "\n".join(lines)


def _short(column: int) -> str:
    """A heading that fits its column: the number, or far from 0 its last two digits."""
    return str(column) if abs(column) < 100 else str(column)[-2:]


def _mark(world: Reader, at: Square) -> str:
    if piece := world.index(Board).pieces.get(at):
        letter = world.values(Values).pieces[piece.kind].letter or piece.kind[0]
        return letter.upper() if piece.side == "white" else letter.lower()
    if not visible(world, at):
        return "~"
    return "#" if at in obstacles(world) else "!" if at in perils(world) else "."
