"""Playing at a table: commands, hints, undo, the curtain and the menus."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ecs import Command, InputError, Outcome, Square
from ecs.challenges.judging import challenge_of
from game.board.backdrop import draw_glow
from game.board.board import BoardFrame
from game.board.cutscene import Cutscene
from game.board.scene import Scene
from game.controls.actions import Action
from game.play import menus
from game.play.board_layout import overlay
from game.play.board_screen import BoardScreen
from game.play.coach import Coach
from game.play.company import Company
from game.play.ending import show_ending
from game.play.exits import NOT_HERE, Exits
from game.play.generic_view import GenericView
from game.play.stakes import is_the_days_attempt, what_is_missed
from game.shell.shell import Shell
from game.shell.staging import Showing
from game.table.lessons import READ_IT_FIRST
from game.table.pacing import THINKING_SECONDS_A_FRAME, Attention
from game.table.session import Session
from game.ui.containers import Card, Column, Pin, Row
from game.ui.dialog import Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

_DO_IT = "Do it"


class PlayScreen(BoardScreen):
    """Whoever owns the table lets its time pass. The screen only says how it is keeping up."""

    def __init__(self, app: Shell, session: Session, exits: Exits | None = None) -> None:
        super().__init__(app, session, exits or Exits())
        self.table = session.table
        self.company = Company(self)
        self.layers.append(self.company)
        self._hinted: Command | None = None
        self._why: str | None = None
        self._thinking: Iterator[Command | None] | None = None
        self._waiting_input: list[Callable[[], object]] = []
        self._coach = Coach(self)
        ask = self.exits.for_a_medal
        self._for_a_medal = bool(ask and (ask(session.match) or is_the_days_attempt(self.table)))
        self._hurried = self._covered = self._result_shown = self._scene_shown = False
        session.following, session.automatic = self._attention, lambda: self.view.automatic()
        self.company.arrive()

    def close(self) -> None:
        self.company.leave()
        super().close()

    def reopen(self) -> None:
        """After `close`, with its camera, selection and dialogs as they were."""
        self.session.listen(self._changed)
        self.session.hear([])
        self.company.arrive()

    def shown(self) -> None:
        super().shown()
        self._covered = self.session.holds_clock = False

    def covered(self) -> None:
        self._covered, self.session.holds_clock = True, self.session.is_owner
        self.table.flush()

    def recover(self) -> bool:
        """A view that needs a seat fails for a watcher. Returns whether another took its place."""
        if not self.session.is_watching or type(self.view) is GenericView:
            return False
        self._put_on(GenericView)
        self.layers.append(self.company)
        self._changed([])
        return True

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
        guard, session = self.app.guard, self.session
        if guard.follows_a_final_command or (guard.follows_a_command and session.is_final(command)):
            return False
        self._hurried, before = False, len(session.match)
        if accepted := self._accepted(session.play(command)):
            passed = len(session.match) == before
            guard.played(final=passed or not session.match.undoable or not self.can_act)
            self._coach.moving_on()
        return accepted

    def undo(self) -> None:
        outcome = self.session.undo()
        if self._accepted(outcome) and outcome.command is not None:
            self.session.note(f"Took back: {self.view.phrase(outcome.command)}.", "plain")

    def refused(self, reason: str) -> None:
        if not self._coach.insists(reason):
            self.tell(reason, "hint")

    def load_code(self, code: str) -> None:
        if not self.exits.load_code:
            self.refused(NOT_HERE)
            return
        try:
            self.exits.load_code(code)
        except InputError as error:
            self.refused(str(error))

    def give_up(self, seats: Sequence[int]) -> None:
        self._accepted(self.session.resign(seats))

    def show(self, cutscene: Cutscene) -> None:
        """Friends play on meanwhile, so it takes the place of any that is still showing."""
        if not self._covered:
            self.app.dialogs = [each for each in self.app.dialogs if not isinstance(each, Showing)]
            self.app.interrupt(Showing(self.app, cutscene, self.palette))

    def _accepted(self, outcome: Outcome) -> bool:
        if outcome.error:
            self.app.sound("refuse")
            self.refused(outcome.error)
        return outcome.ok

    # Time

    def update(self, seconds: float) -> bool:
        session, table = self.session, self.table
        session.raise_any_fault()
        self._show_news()
        table.stir()  # Input may have left a view with nothing to decide.
        busy = super().update(seconds)
        if self.app.dialogs:
            return busy
        self._think()
        if table.bots_pending:
            return busy or self._thinking is not None
        if session.curtain is not None and not session.curtain_drawn:
            if not busy:
                session.curtain_drawn, self.surface.memory.focus = True, None
                self.refresh()
        elif self._waiting_input:
            self._waiting_input.pop(0)()
        elif session.match.world.progress.result and not self._result_shown:
            if not (busy or session.curtain_drawn):
                self._show_result()
            return not session.curtain_drawn
        else:
            return busy or self._thinking is not None
        return True

    def _attention(self) -> Attention:
        paused = self._covered or any(not dialog.closed for dialog in self.app.dialogs)
        showing = any(isinstance(each, Showing) and not each.closed for each in self.app.dialogs)
        animating = (self.board.animating or showing) and not self._covered
        return Attention(self._hurried, animating, self.app.settings.animation_speed, paused)

    def _show_news(self) -> None:
        self.company.show_news()
        while self.session.is_owner and self.table.notices:
            text, icon, colour = self.table.notices.popleft()
            self.app.sound("achievement" if colour == "accent" else "refuse")
            self.app.toast(text, icon, colour)
        self._coach.follow()

    def _show_result(self) -> None:
        self._result_shown = True
        come_back = partial(setattr, self, "_result_shown", False)
        show_ending(self, come_back, scene=not self._scene_shown)
        self._scene_shown = True

    # Input

    def stirred(self) -> None:
        super().stirred()
        self._hurried = not self.can_act

    def act(self, action: Action) -> bool:
        match action:
            case Action.PAUSE:
                self.app.ask(menus.pause_menu(self, self._show_result, self.give_up))
            case _ if self.session.curtain_drawn:
                return False
            case Action.CANCEL:
                self._step_back()
            case Action.RELOAD if self.exits.reload_mods:
                self.exits.reload_mods()
            case Action.UNDO:
                self.undo()
            case Action.HINT if (goal := challenge_of(self.session.view)) and goal.hint:
                self.app.ask(Dialog("Hint", goal.hint))  # A bot knows nothing of the goal.
            case Action.HINT if self.can_act and (moves := self.table.lessons.moves()):
                if self.table.lessons.asks_now:
                    self._thinking = iter(moves)
                else:
                    self.refused(READ_IT_FIRST)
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
        if self.session.curtain_drawn:
            return
        choose = partial(super().choose, square)
        if self.session.referee.enemys_turn and self.app.devices.in_use == "touch":
            # By then it may be a tap that plays, and it was never previewed.
            self._when_able(lambda: self.previews(square) or choose())
        else:
            self._when_able(choose)

    def _when_able(self, respond: Callable[[], object]) -> None:
        """What is asked while the enemy moves is done straight afterwards, not lost."""
        guard = self.app.guard
        if not self.session.referee.enemys_turn:
            respond()
            self.refresh()
        elif not guard.follows_a_command:
            self._waiting_input.append(respond)
            guard.played(final=True)

    def _step_back(self) -> None:
        if self._hinted is not None:
            self._hinted, self.on_board = None, True
        elif self.cancel():
            return
        elif self.has_board and not self.on_board:
            self.on_board = True
        elif self.app.devices.in_use == "keyboard":
            self.act(Action.PAUSE)

    # The curtain, behind which no view is asked for anything

    @property
    def widgets_have_focus(self) -> bool:
        return self.session.curtain_drawn or super().widgets_have_focus

    def backdrop(self) -> None:
        (partial(draw_glow, self.theme) if self.session.curtain_drawn else super().backdrop)()

    def board_frame(self) -> BoardFrame | None:
        return None if self.session.curtain_drawn else super().board_frame()

    def tooltip(self) -> Widget | None:
        return None if self.session.curtain_drawn else super().tooltip()

    def _curtain(self, seat: int) -> Widget:
        def lift() -> None:
            self.focus(None)
            self.session.lift_curtain()

        arrived = f"I am {self.session.view.names[seat]}"
        self.surface.memory.focus = self.surface.memory.focus or arrived
        parts = [
            Text(self.why_not_now.rstrip("."), "title", align="centre"),
            Text("What comes next is for their eyes only.", colour="muted", align="centre"),
            Button(arrived, lift, style="primary"),
            Button("Menu", partial(self.act, Action.PAUSE), style="quiet"),
        ]
        return Pin(Card(Column(parts, gap=12), border="accent", padding=20), width=380, margin=14)

    # Guidance

    def tree(self) -> Widget:
        if self.session.curtain_drawn and self.session.curtain is not None:
            return self._curtain(self.session.curtain)
        control = self._control_for(self._hinted or self._coach.example())
        for surface in self.surface, *(dialog.surface for dialog in self.app.dialogs):
            surface.point_out(control)
        return super().tree()

    def tools(self) -> list[Widget]:
        playing = [
            self.tool("ui/undo", "Take back", Action.UNDO, self.undo_refusal),
            self.tool("ui/hint", "Hint", Action.HINT, None if self.can_act else self.why_not_now),
        ]
        menu = self.tool("ui/menu", "Menu", Action.PAUSE)
        return [*self.company.tools(), *playing * bool(self.session.held), menu]

    def clock(self) -> Widget | None:
        return self.company.clock()

    def guidance(self) -> Widget | None:
        if aiming := self.company.guidance():
            return aiming
        if (command := self._hinted) is not None:
            why = Text(self._why, "small") if self._why else None
            parts = [
                Picture("ui/hint", 20, "hint"),
                Column([Text(self.view.phrase(command), "strong", "hint"), why], gap=0),
                Button(_DO_IT, partial(self._follow_hint, command), style="primary"),
                Button("", self._step_back, icon="ui/close", tip="Dismiss the hint"),
            ]
            return overlay(Row(parts), "hint")
        # The prompt stays, since it may be a warning.
        return Column([self._coach.card(), super().guidance()], gap=4, align="start")

    def notice(self) -> Widget | None:
        is_recorded = self.exits.real_game is not None
        words = what_is_missed(self.table, for_a_medal=self._for_a_medal) if is_recorded else None
        line = [Picture("ui/lock", 14, "muted"), Text(words or "", "tiny", "muted", grow=1)]
        notices = Column([self._coach.panel_card(), Row(line, gap=5) if words else None], gap=4)
        return notices if notices.items else None

    def _highlights(self, scene: Scene) -> None:
        super()._highlights(scene)
        command = self._hinted or self._coach.example()
        for square in self.view.squares_of(command) if command is not None else ():
            self.view.mark_hint(scene, square)

    def _control_for(self, command: Command | None) -> str | None:
        return None if command is None else self.view.control_for(command)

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

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        self._hinted = self._thinking = None
        self._coach.changed()
        super()._changed(outcomes)
        self._show_news()
