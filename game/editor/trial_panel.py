"""The Check tab: whether the solution still wins, and how often bots do."""

from functools import partial

from ecs import counted
from ecs.challenges.goal import Medal
from ecs.challenges.section import KEY as CHALLENGE
from game.editor.controls import remover
from game.editor.draft import Draft
from game.editor.forms import Put
from game.editor.trials import GAMES, BotTrials, Tally, medal_of_solution
from game.play.goals import medal_picture
from game.shell.shell import Shell
from game.table.pacing import THINKING_SECONDS_A_FRAME
from game.ui.containers import Card, Column, Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Meter, Text, section


class TrialPanel:
    def __init__(self, app: Shell, draft: Draft, put: Put) -> None:
        self._app, self._draft, self._put = app, draft, put
        self.bots: BotTrials | None = None
        #: The text whose solution was last played, and the medal that it won.
        self._checked: tuple[str, Medal | None] = "", None

    def update(self) -> bool:
        """Give the bots one frame's slice. What they found goes when the draft changes."""
        if self.bots and self.bots.text != self._draft.text:
            self.bots = None
            self._app.refresh()
        if not (self.bots and self.bots.running):
            return False
        with self._app.explaining("The bots cannot play it"):
            if self.bots.run(THINKING_SECONDS_A_FRAME):
                self._app.refresh()
        return True

    def widget(self) -> Widget:
        draft, bots = self._draft, self.bots
        reason = "Put the problem right first." if draft.complaint else None
        button = Button(
            "Let bots play it",
            lambda: setattr(self, "bots", BotTrials(draft)),
            icon="ui/robot",
            reason=reason if draft.has_goal else "Set a goal first.",
        )
        if bots and bots.running:
            button = Button("Stop", partial(setattr, bots, "running", False), key=button.label)
        about = f"Each plays {GAMES} games, with different luck. A good puzzle beats them often."
        tallies = map(_tally, bots.tallies if bots else ())
        trials = section("How hard is it?", Text(about, "small", "muted"), button, *tallies)
        return Column([section("Can it be won?", self._solution()), trials], gap=14)

    def _solution(self) -> Widget:
        draft, moves = self._draft, len(self._draft.terms.commands)
        if not moves:
            return Text("Win it in Test play, and keep that run as the solution.", "small", "muted")
        if self._checked[0] != draft.text:
            self._checked = draft.text, medal_of_solution(draft)
        medal = self._checked[1]
        words = f"The solution wins {medal} in {counted(moves, 'move')}."
        if medal is None:
            words = "The solution no longer wins. Win it again in Test play."
        parts = [
            medal_picture(medal, 34),
            Text(words, "small", "text" if medal else "hint", grow=1),
            remover("the solution", partial(self._put, (CHALLENGE, "solution"), None)),
        ]
        return Card(Row(parts), padding=8)


def _tally(tally: Tally) -> Widget:
    figures = f"won {tally.won} of {tally.played}, {tally.gold} with gold"
    line = Row([Text(tally.bot.capitalize(), "strong", grow=1), Text(figures, "small")])
    return Card(Column([line, Meter(tally.won / max(1, tally.played), "good")], gap=5), padding=8)
