"""Where a tutorial stands, and what it holds back until its lesson is done."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs import Command, InputError, Lesson
from ecs.turns.referee import Referee

DO_IT_FIRST = "Not yet. First do what the lesson asks."
READ_IT_FIRST = "Not yet. Read, then press Next."
NO_UNDO = "A lesson's move stays played."


class Lessons(NamedTuple):
    referee: Referee
    #: How many are done, or None outside a tutorial.
    done: int | None

    @property
    def all(self) -> Sequence[Lesson]:
        tutorial = self.referee.match.ruleset.tutorial
        return tutorial.lessons if tutorial and self.done is not None else ()

    @property
    def current(self) -> Lesson | None:
        return next(iter(self.all[self.done :]), None)

    @property
    def awaited(self) -> Lesson | None:
        """The next that asks for a move. After the last of those, nothing is held back."""
        return next((lesson for lesson in self.all[self.done :] if lesson.until), None)

    @property
    def asks_now(self) -> bool:
        """Whether the current lesson waits for a move, and not for Next."""
        return bool(self.current and self.current.until)

    @property
    def taught(self) -> list[Command] | None:
        if self.awaited is None:
            return None
        so_far = self.all[: (self.done or 0) + 1]
        return [self.referee.match.parse(lesson.example) for lesson in so_far if lesson.example]

    def example(self, lesson: Lesson | None) -> Command | None:
        """Its example, if a person can play that now."""
        if not (lesson and lesson.example):
            return None
        command = self.referee.match.parse(lesson.example)
        return command if self._is_legal(command) else None

    def moves(self) -> list[Command]:
        """What would do for the awaited lesson now: its example, or else any of its kind."""
        lesson, match = self.awaited, self.referee.match
        if not (lesson and lesson.until):
            return []
        if isinstance(example := self.example(lesson), lesson.until):
            return [example]
        kinds = [kind for kind in match.ruleset.commands if issubclass(kind, lesson.until)]
        return [move for seat in match.people() if kinds for move in match.view(seat).legal(*kinds)]

    def ends(self, command: Command | str) -> bool:
        """Whether playing it would finish the current lesson."""
        return self.asks_now and self._spelled(command) in self.moves()

    def refusal(self, command: Command | str) -> str | None:
        """While the awaited move cannot be played, anything may be, so that nobody is stuck."""
        if not self.moves() or self.ends(command):
            return None
        spelled = self._spelled(command)
        if spelled is None or not self._is_legal(spelled) or spelled == self.example(self.current):
            return None  # The rules give a better reason, or it is being pointed out.
        return DO_IT_FIRST if self.asks_now else READ_IT_FIRST

    @property
    def undo_refusal(self) -> str | None:
        return NO_UNDO if self.awaited else None

    def _is_legal(self, command: Command) -> bool:
        return self.referee.refusal(command, self.referee.match.people()) is None

    def _spelled(self, command: Command | str) -> Command | None:
        try:
            return self.referee.match.parse(str(command))
        except InputError:
            return None
