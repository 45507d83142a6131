"""Test play: a draft played as a player would meet it, with nothing saved or recorded."""

from collections.abc import Callable
from functools import partial

from ecs import Match
from ecs.challenges.judging import challenge_of
from game.controls.actions import Action
from game.play import goals
from game.play.exits import Exits
from game.play.play_screen import PlayScreen
from game.shell.shell import Shell
from game.table.session import Session
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget

BACK = "Back to the editor"


class Rehearsal(PlayScreen):
    def __init__(
        self, app: Shell, match: Match, exits: Exits, keep_solution: Callable[[Match], object]
    ) -> None:
        super().__init__(app, Session(match), exits)
        self._keep_solution = keep_solution

    def update(self, seconds: float) -> bool:
        return (self.table.update(seconds) is not None) | super().update(seconds)

    def tools(self) -> list[Widget]:
        return [*super().tools()[:-1], self.tool("ui/pencil", BACK, Action.PAUSE)]

    def act(self, action: Action) -> bool:
        if action is not Action.PAUSE:
            return super().act(action)
        answers = Answer(BACK, self.app.pop, "primary"), self._again(), Answer("Play on")
        self.app.ask(Dialog("This is a test", "Nothing of it is saved.", answers, width=560))
        return True

    def _show_result(self) -> None:
        self._result_shown = True
        match, world = self.session.match, self.session.view
        challenge = challenge_of(world)
        answers = [self._again(), Answer(BACK, self.app.pop)]
        if challenge and challenge.medal:
            keep = partial(self._keep_solution, match)
            answers.insert(0, Answer("Keep as the solution", keep, "primary"))
        body = partial(goals.summary, world) if challenge else self.view.summary
        self.app.ask(
            Dialog(goals.headline(world) or self.view.headline(), body, answers, width=680)
        )

    def _again(self) -> Answer:
        return Answer("Start again", self.exits.retry)
