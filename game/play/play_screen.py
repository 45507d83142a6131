"""Playing a match: commands, bots' turns, hints, undo and the menus."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ecs import Command, InputError, Match, Outcome, Square, Tutorial
from ecs.challenges.judging import challenge_of
from game.board.scene import Scene
from game.controls.actions import Action
from game.play import menus
from game.play.autosave import Autosave
from game.play.board_layout import overlay
from game.play.board_screen import BoardScreen
from game.play.coach import NEXT_LESSON, Coach
from game.play.ending import end_screen
from game.play.exits import NOT_HERE, Exits
from game.play.recorder import Recorder
from game.play.session import THINKING_SECONDS_A_FRAME, Session
from game.shell.shell import Shell
from game.ui.containers import Column, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

# Long enough to follow what a bot did.
_SECONDS_BETWEEN_BOT_MOVES = 0.3
_DO_IT = "Do it"
_ARRIVED = "Lift the curtain"


class PlayScreen(BoardScreen):
    def __init__(
        self,
        app: Shell,
        session: Session,
        match_id: str | None = None,
        *,
        plain: bool = False,
        keep: bool = True,
        exits: Exits | None = None,
    ) -> None:
        """Without `keep`, nothing of the match is saved or recorded."""
        super().__init__(app, session, exits or Exits())
        self.autosave = Autosave(session, match_id, plain, self._notify) if keep else None
        if self.autosave:
            Recorder(session, self.autosave.match_id, plain, self._notify)
        self._plain = plain
        self.coach: Coach | None = None
        self._hinted: Command | None = None
        self._why: str | None = None
        self._thinking: Iterator[Command | None] | None = None
        self._waiting_input: list[Callable[[], object]] = []
        self._pause = 0.0
        self._hurried = False
        self._result_shown = False
        self._curtain_shown: int | None = None
        session.listeners.append(self._after_change)

    def teach(self, tutorial: Tutorial) -> None:
        self.coach = Coach(tutorial, self._show_lesson)
        self._show_lesson()

    def covered(self) -> None:
        if self.autosave:
            self.autosave.finish()

    def close(self) -> None:
        super().close()
        self.session.listeners.remove(self._after_change)
        if self.autosave:
            self.autosave.finish()

    def at_stake(self) -> tuple[Match, str] | None:
        return (self.session.match, self.autosave.match_id) if self.autosave else None

    # Commands

    @property
    def can_act(self) -> bool:
        return self.session.persons_turn

    @property
    def why_not_now(self) -> str:
        return self.session.why_not_now

    @property
    def undo_refusal(self) -> str | None:
        return self.session.undo_refusal

    def play(self, command: Command | str) -> bool:
        self._hurried = False
        return self._accepted(self.session.play(command))

    def undo(self) -> None:
        outcome = self.session.undo()
        if self._accepted(outcome) and outcome.command is not None:
            self.session.note(f"Took back: {self.view.phrase(outcome.command)}.", "plain")

    def refused(self, reason: str) -> None:
        self.tell(reason, "hint")

    def load_code(self, code: str) -> None:
        if not self.exits.load_code:
            self.refused(NOT_HERE)
            return
        try:
            self.exits.load_code(code, self.session)
        except InputError as error:
            self.refused(str(error))

    def _accepted(self, outcome: Outcome) -> bool:
        if outcome.error:
            self.app.sound("refuse")
            self.refused(outcome.error)
        return outcome.ok

    # Time

    def update(self, seconds: float) -> bool:
        busy = self._play_on(seconds)
        return (self.autosave is not None and self.autosave.update(seconds)) or busy

    def _play_on(self, seconds: float) -> bool:
        busy = super().update(seconds)
        if self.app.dialogs:
            return busy
        self._think()
        self._pause -= seconds * self.app.settings.animation_speed
        session = self.session
        ready = self._hurried or (self._pause <= 0 and not self.board.animating)
        if session.bots_pending:
            if session.is_hosted:
                # Bots that find nothing to play tell nobody, so what waits on them stays awake.
                untold = session.match.world.progress.result and not self._result_shown
                waits = untold or self._waiting_input or session.curtain is not None
                return busy or self._thinking is not None or bool(waits)
            if ready or session.enemys_turn or session.persons_turn:
                session.run_bots()
        elif session.curtain not in (None, self._curtain_shown):
            if not busy:
                self._draw_curtain()
        elif self._waiting_input:
            self._waiting_input.pop(0)()
        elif (
            self.can_act
            and not session.is_hosted
            and (command := self.view.automatic()) is not None
        ):
            if ready:
                self._accepted(session.go_on_unasked(command))
        elif session.match.world.progress.result and not self._result_shown:
            if not busy:
                self._show_result()
        else:
            return busy or self._thinking is not None
        return True

    def _show_result(self) -> None:
        self._result_shown = True
        come_back = partial(setattr, self, "_result_shown", False)
        self.app.ask(end_screen(self, plain=self._plain, come_back=come_back))

    # Input

    def stirred(self) -> None:
        super().stirred()
        self._hurried = not self.can_act

    def act(self, action: Action) -> bool:
        match action:
            case Action.PAUSE:
                self.app.ask(menus.pause_menu(self, self.autosave, self._show_result))
            case Action.CANCEL:
                self._step_back()
            case Action.RELOAD if self.exits.reload_mods and self.session.has_everybody:
                self.exits.reload_mods(
                    self.session, self.autosave.match_id if self.autosave else None
                )
            case Action.UNDO:
                self.undo()
            case Action.HINT if (goal := challenge_of(self.session.view)) and goal.hint:
                self.app.ask(Dialog("Hint", goal.hint))  # A bot knows nothing of the goal.
            case Action.HINT if self.can_act:
                self._thinking = self.session.hint()
            case Action.END_TURN:
                self._when_able(self.view.end_turn)
            case Action.SPECIAL:
                self._when_able(self.view.special)
            case _:
                return super().act(action)
        self.refresh()
        return True

    def choose(self, square: Square) -> None:
        self._when_able(partial(super().choose, square))

    def _when_able(self, respond: Callable[[], object]) -> None:
        """What is asked while the enemy moves is done straight afterwards, not lost."""
        if self.session.enemys_turn:
            self._waiting_input.append(respond)
        else:
            respond()
            self.refresh()

    def _step_back(self) -> None:
        if self._hinted is not None:
            self._hinted, self.on_board = None, True
        elif self.cancel():
            return
        elif not self.on_board:
            self.on_board = True
        elif self.app.devices.in_use == "keyboard":
            self.act(Action.PAUSE)

    # Guidance

    def tree(self) -> Widget:
        self.surface.point_out(self._control_for(self._hinted or self._example()))
        return super().tree()

    def tools(self) -> list[Widget]:
        return [
            self.tool("ui/undo", "Take back", Action.UNDO, self.undo_refusal),
            self.tool("ui/hint", "Hint", Action.HINT, None if self.can_act else self.why_not_now),
            self.tool("ui/menu", "Menu", Action.PAUSE),
        ]

    def guidance(self) -> Widget | None:
        if self.session.curtain is not None:
            ready = Button(self._arrival(), self._lift_curtain, style="primary", key=_ARRIVED)
            return overlay(Row([Text(self.why_not_now, "strong"), ready]), "accent")
        if (command := self._hinted) is not None:
            why = Text(self._why, "small") if self._why else None
            parts = [
                Picture("ui/hint", 20, "hint"),
                Column([Text(self.view.phrase(command), "strong", "hint"), why], gap=0),
                Button(_DO_IT, partial(self._follow_hint, command), style="primary"),
                Button("", self._step_back, icon="ui/close", tip="Dismiss the hint"),
            ]
            return overlay(Row(parts), "hint")
        return (self.coach and self.coach.card(self.app.devices.worded)) or super().guidance()

    def _highlights(self, scene: Scene) -> None:
        super()._highlights(scene)
        command = self._hinted or self._example()
        for square in self.view.squares_of(command) if command is not None else ():
            self.view.mark_hint(scene, square)

    def _control_for(self, command: Command | None) -> str | None:
        return None if command is None else self.view.control_for(command)

    def _example(self) -> Command | None:
        lesson = self.coach and self.coach.lesson
        if not lesson or not lesson.example:
            return None
        command = self.session.match.parse(lesson.example)
        return None if self.session.view.refusal(command) else command

    def _show_lesson(self) -> None:
        lesson = self.coach and self.coach.lesson
        only_read = lesson and not lesson.until
        self.focus(NEXT_LESSON if only_read else self._control_for(self._example()))

    def _arrival(self) -> str:
        return f"I am {self.session.view.names[self.session.curtain or 0]}"

    def _draw_curtain(self) -> None:
        """Dismissed, it leaves the board as an onlooker sees it, and the same button on that."""
        self._curtain_shown = self.session.curtain
        words = "What comes next is for their eyes only."
        arrived = Answer(self._arrival(), self._lift_curtain, "primary")
        self.focus(_ARRIVED)
        self.app.ask(Dialog(self.why_not_now.rstrip("."), words, [arrived]))

    def _lift_curtain(self) -> None:
        self._curtain_shown = None
        self.focus(None)
        self.session.lift_curtain()

    def _think(self) -> None:
        deadline = time.perf_counter() + THINKING_SECONDS_A_FRAME
        for command in self._thinking or ():
            if command is not None:
                self._hinted = command
                self._why = self.session.match.ruleset.why(self.session.view, command)
                self.bring_into_sight(self.view.squares_of(command))
                self.focus(_DO_IT)
                break
            if time.perf_counter() > deadline:
                return
        self._thinking = None

    def _follow_hint(self, command: Command) -> None:
        self.focus(None)
        self.play(command)

    def _after_change(self, outcomes: Sequence[Outcome]) -> None:
        self._hinted = self._thinking = None
        self._pause = _SECONDS_BETWEEN_BOT_MOVES
        if self.coach:
            people = self.session.match.people()
            self.coach.observe([o for o in outcomes if o.seat in people or self.can_act])

    def _notify(self, text: str, icon: str, colour: str) -> None:
        self.app.sound("achievement" if colour == "accent" else "refuse")
        self.app.toast(text, icon, colour)
