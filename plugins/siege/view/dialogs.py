"""Promotion, the warning before a fatal End turn, and the final score."""

from collections.abc import Callable
from functools import partial

from ecs import Reader, Square
from game.toolkit import (
    Answer,
    Button,
    Card,
    Column,
    Dialog,
    Grid,
    Picture,
    Row,
    Text,
    Widget,
)
from plugins.siege.appearance import sprite
from plugins.siege.commanders import in_the_fight
from plugins.siege.components import Tally
from plugins.siege.rules.ending import score_parts
from plugins.siege.rules.promotion import Promote
from plugins.siege.rules.waves import wave_number
from plugins.siege.values import Values


def promotion(world: Reader, at: Square, play: Callable[[Promote], object]) -> Dialog:
    terms = world.values(Values).promotion
    reasons = {kind: world.refusal(Promote(at, kind)) for kind in terms.into}

    def choose(kind: str) -> None:
        dialog.close()
        play(Promote(at, kind))

    def body() -> Widget:
        choices = [
            Button(
                kind.capitalize(),
                partial(choose, kind),
                icon=sprite(world, "white", kind),
                icon_size=48,
                reason=reason,
            )
            for kind, reason in reasons.items()
        ]
        refusals = [Text(reason, "small", "muted") for reason in reasons.values() if reason]
        grid = Grid(choices, columns=2 if len(choices) == 4 else 3, least_width=120)
        return Column([Text("This spends its move."), grid, *refusals])

    first = next((kind.capitalize() for kind, reason in reasons.items() if not reason), None)
    dialog = Dialog(f"Promote the {terms.piece}", body, (Answer("Not now"),), focus=first)
    return dialog


def last_king_warning(world: Reader, end_turn: Callable[[], object]) -> Dialog:
    then = "the siege ends with it" if len(in_the_fight(world)) == 1 else "your army with it"
    warning = f"If you end the turn now, your last King may fall, and {then}."
    return Dialog(
        "Your King is in danger",
        lambda: Row([Picture("siege/threat", 44), Text(warning, grow=1)], gap=12),
        (Answer("Go back", style="primary"), Answer("End turn anyway", end_turn, "danger")),
    )


def score_sheet(world: Reader) -> Widget:
    tally = world.one(Tally)
    parts = [_line(part.label, part.amount, f"+{part.points:,}") for part in score_parts(world)]
    record = [
        _line("Wave reached", wave_number(world)),
        _line("Pieces purchased", tally.purchased),
        _line("Largest army", tally.largest_army),
    ]
    cards = [Card(Column(lines, gap=5), padding=12) for lines in (parts, record)]
    return Grid(cards, least_width=270, gap=16)


def _line(label: str, number: int, points: str = "") -> Widget:
    figures = [Text(f"{number:,}", "strong", align="end", grow=1)]
    if points:
        figures.append(Text(points, "strong", "hint", "end", grow=1))
    return Row([Text(label, colour="muted", grow=2), *figures])
