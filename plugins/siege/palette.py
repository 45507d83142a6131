"""What the editor offers: each kind of piece, for each side, and goals."""

from collections.abc import Iterator
from typing import get_args

from ecs import Brush, Goal, Reader
from plugins.siege.appearance import sprite
from plugins.siege.board import Board
from plugins.siege.components import Side, Tally
from plugins.siege.country import open_country
from plugins.siege.rules.waves import endless
from plugins.siege.values import KING, Values


def brushes(world: Reader) -> Iterator[Brush]:
    for side in get_args(Side):
        for kind, rules in world.values(Values).pieces.items():
            # What is never sold, such as a boss, may have no picture in white.
            is_ours = kind == KING or rules.price is not None
            if is_ours if side == "white" else kind != KING:
                piece, picture = {"side": side, "kind": kind}, sprite(world, side, kind)
                yield Brush(kind.capitalize(), "pieces", piece, picture, side.capitalize())


def goals(world: Reader) -> Iterator[Goal]:
    tally, army = world.one(Tally), len(world.index(Board).armies["white"])
    kings, king = "Kings: pieces[side=white, kind=king]", sprite(world, "white", KING)
    if not endless(world):
        yield Goal("Win the game", "result == won", "ui/trophy")
    yield Goal("Capture every enemy", "Enemies left: pieces[side=red] == 0", "siege/red-pawn")
    yield Goal("Make {} captures", f"Captures: defeated >= {tally.defeated + 3}", "siege/skull")
    yield Goal("Survive", f"{kings} >= 1", king, at_the_end=True)
    yield Goal(
        "Keep {} pieces alive",
        f"Your pieces: pieces[side=white] >= {army}",
        "siege/white-rook",
        at_the_end=True,
    )
    yield Goal(
        "Hold a flagged square",
        on_square=lambda at: f"Flag held: pieces[side=white, at={at[0]},{at[1]}] >= 1",
        at_the_end=True,
    )
    yield Goal(
        "Bring a King to a flag",
        sprite=king,
        on_square=lambda at: f"King at the flag: pieces[kind=king, at={at[0]},{at[1]}] >= 1",
    )
    if open_country(world):  # A mode with battlefields of its own counts no streak.
        yield Goal("Run a streak of {}", f"streak >= {tally.streak + 3}", "siege/streak")
    yield Goal("Save {} points", f"points >= {tally.points + 10}", "siege/points")
