"""A tutorial's card. Nothing is locked: the player may do anything, and the lesson waits."""

from collections.abc import Callable
from functools import partial

from game.play.board_layout import overlay
from game.table.table import Table
from game.ui.containers import Column, Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

NEXT_LESSON = "Next lesson"


def lesson_card(table: Table, worded: Callable[[str], str]) -> Widget | None:
    """`worded` suits an instruction to the device in use."""
    lesson, tutorial = table.lesson, table.match.ruleset.tutorial
    if lesson is None or tutorial is None:
        return None
    number, count = (table.notes.lesson or 0) + 1, len(tutorial.lessons)
    onward = Button(
        "Finish" if number == count else "Next",
        partial(table.turn_to_lesson, number),
        style="plain" if lesson.until else "primary",
        key=NEXT_LESSON,
    )
    skip = Button("Skip tutorial", partial(table.turn_to_lesson, count), style="quiet")
    controls = [
        Picture("ui/school", 20, "accent"),
        Text(f"Tutorial {number} of {count}", "section", "accent", grow=1),
        None if number == count else skip,
        onward,
    ]
    return overlay(Column([Text(worded(lesson.text)), Row(controls, gap=6)], gap=6), "accent")
