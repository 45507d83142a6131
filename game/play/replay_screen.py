"""Watching a saved game again."""

from ecs.matches.replay import Replay
from ecs.matches.seats import HUMAN
from game.controls.actions import Action
from game.launch import reseated
from game.play.board_layout import overlay
from game.play.board_screen import BoardScreen
from game.play.exits import NOT_HERE, Exits
from game.shell.shell import Shell
from game.table.session import Session
from game.ui.containers import Column, Row
from game.ui.inputs import Choice, Slider
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

_SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 16.0: "16×"}
_SECONDS_A_COMMAND = 0.6
_COMMANDS_LOGGED_ON_SEEK = 25


class ReplayScreen(BoardScreen):
    first_focus = "Play or pause"

    def __init__(self, app: Shell, replay: Replay, exits: Exits) -> None:
        super().__init__(app, Session(replay.match, curtains=False), exits)
        self.replay = replay
        self.on_board = False
        self._playing = False
        self._speed = 1.0
        self._owed = 0.0

    def show_command(self, number: int) -> None:
        """Go to just before a command, counted from 1, and play it."""
        self._seek(number - 1)
        self._step()

    def tools(self) -> list[Widget]:
        return [self.tool("ui/close", "Close the replay", Action.PAUSE)]

    def guidance(self) -> Widget:
        replay = self.replay
        if replay.problem:
            return overlay(
                Text(f"This replay stops early: {replay.problem}", "small", "hint"), "hint"
            )
        coming = self.session.match.world.progress
        text = f"Replay: {self.session.match.ruleset.table.round_name} {coming.round}"
        return overlay(Text(text, "strong"))

    def footer(self) -> Widget:
        replay, length = self.replay, max(1, self.replay.length)
        scrub = Slider(
            "Position",
            replay.position / length,
            lambda fraction: self._seek(round(fraction * length)),
            step=max(0.02, 1 / length),
            grow=1,
        )
        icon = "ui/pause" if self._playing else "ui/play"
        controls = [
            Button(
                "", lambda: self._seek(replay.position - 1), icon="ui/step-back", tip="Step back"
            ),
            Button("", self._toggle, icon=icon, tip="Play or pause", style="primary", grow=1),
            Button("", self._step, icon="ui/step-forward", tip="Step forward"),
            Choice("Speed", _SPEEDS, self._speed, self._set_speed, grow=1),
        ]
        over = "The game is over here." if replay.match.world.progress.over else None
        return Column(
            [
                Row([scrub, Text(f"{replay.position} / {replay.length}", "small", "muted")]),
                Row(controls, gap=6),
                Button("Play on from here", self._play_on, style="good", reason=over),
            ],
            gap=6,
        )

    def act(self, action: Action) -> bool:
        if action in (Action.CANCEL, Action.PAUSE):
            self.app.pop()
        elif action is Action.END_TURN:
            self._toggle()
        else:
            return super().act(action)
        return True

    def update(self, seconds: float) -> bool:
        if self._playing:
            self._owed = min(3.0, self._owed + seconds * self._speed / _SECONDS_A_COMMAND)
            while self._owed >= 1 and self._playing:
                self._owed -= 1
                self._step()
        return super().update(seconds) or self._playing

    def _step(self) -> None:
        """One command, or all of an enemy's while playing."""
        outcomes = []
        while (outcome := self.replay.step()) is not None:
            outcomes.append(outcome)
            if not (self._playing and self.session.referee.enemys_turn):
                break
        self._playing &= self.replay.position < self.replay.length
        self.session.show(outcomes)

    def _seek(self, position: int) -> None:
        # The last few commands are played out, so that the log has something to say.
        self.replay.seek(max(0, min(position, self.replay.length) - _COMMANDS_LOGGED_ON_SEEK))
        while self.replay.position < position and self.replay.step():
            pass
        self.replay.match.world.timed = self.inspecting
        self.session.table.jump_to(self.replay.match)
        self.session.raise_any_fault()

    def _toggle(self) -> None:
        if self.replay.position >= self.replay.length:
            self._seek(0)
        self._playing, self._owed = not self._playing, 1.0
        self.app.refresh()

    def _set_speed(self, speed: float) -> None:
        self._speed = speed

    def _play_on(self) -> None:
        match = self.replay.match
        if not match.people():  # Take over from the first bot, or there would be nothing to play.
            match = reseated(match, [HUMAN, *(seat.player for seat in match.setup.seats[1:])])
        if self.exits.play_on:
            self.exits.play_on(match, self.session.table)
        else:
            self.refused(NOT_HERE)
