"""A tutorial, played on the real board."""

from collections.abc import Callable, Sequence

from ecs import Lesson, Outcome, Tutorial
from game.play.board_layout import overlay
from game.ui.containers import Column, Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

NEXT_LESSON = "Next lesson"


class Coach:
    """Nothing is locked: the player may do anything, and the lesson waits."""

    def __init__(self, tutorial: Tutorial, moved_on: Callable[[], None]) -> None:
        self._lessons = tutorial.lessons
        self._moved_on = moved_on
        self._number = 0

    @property
    def lesson(self) -> Lesson | None:
        return self._lessons[self._number] if self._number < len(self._lessons) else None

    def observe(self, outcomes: Sequence[Outcome]) -> None:
        awaited = self.lesson and self.lesson.until
        if awaited and any(isinstance(outcome.command, awaited) for outcome in outcomes):
            self.go_to(self._number + 1)

    def go_to(self, number: int) -> None:
        self._number = number
        self._moved_on()

    def card(self, worded: Callable[[str], str]) -> Widget | None:
        """`worded` suits an instruction to the device in use."""
        if self.lesson is None:
            return None
        count = len(self._lessons)
        last = self._number == count - 1
        onward = Button(
            "Finish" if last else "Next",
            lambda: self.go_to(self._number + 1),
            style="plain" if self.lesson.until else "primary",
            key=NEXT_LESSON,
        )
        controls = [
            Picture("ui/school", 20, "accent"),
            Text(f"Tutorial {self._number + 1} of {count}", "section", "accent", grow=1),
            None if last else Button("Skip tutorial", lambda: self.go_to(count), style="quiet"),
            onward,
        ]
        return overlay(
            Column([Text(worded(self.lesson.text)), Row(controls, gap=6)], gap=6), "accent"
        )
