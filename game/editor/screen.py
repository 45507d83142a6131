"""The editor's screen: its tabs beside the board, and the ways to test, save and share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs import InputError, Match, Square
from ecs.challenges.section import KEY as CHALLENGE
from game.controls.actions import Action
from game.editor import painting
from game.editor.canvas import Canvas
from game.editor.controls import Numbers, labelled, remover, sentence
from game.editor.draft import Draft
from game.editor.forms import Forms
from game.editor.goal_form import GoalForm
from game.editor.keeping import Keeping
from game.editor.palette import ERASE, SELECT, palette
from game.editor.problems import in_words
from game.editor.rehearsal import Rehearsal
from game.editor.table_form import TableForm
from game.editor.table_moves import has_table
from game.editor.toml_text import Route
from game.editor.trial_panel import TrialPanel
from game.editor.trials import solution_from
from game.play import board_layout
from game.play.exits import Exits
from game.play.generic_view import tabletop_alone
from game.play.tabletop.table_layout import Scrolled
from game.shell.screen import Screen
from game.shell.shell import Shell
from game.ui.containers import Card, Column, Grid, Row, Scroll
from game.ui.inputs import Choice
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text, section

_PANEL_WIDTH = 410


class EditorScreen(Canvas):
    def __init__(
        self, app: Shell, draft: Draft, exits: Exits, push: Callable[[Screen], None]
    ) -> None:
        super().__init__(app, draft, exits)
        self._push = push
        self._paints = bool(painting.brushes_of(draft))
        self._table = TableForm(self) if has_table(draft) else None
        self.tab = "Board" if self._paints else "Table" if self._table else "Details"
        self.on_board = self._paints
        #: The section or list that the Details tab is showing.
        self._page: Route = ()
        numbers = Numbers(lambda: self.surface.memory)
        self._forms = Forms(draft, self.put, numbers, self._open)
        self._goal = GoalForm(draft, self.put, numbers, app.ask, partial(self.take, SELECT))
        self.trials = TrialPanel(app, draft, self.put)
        self._keeping = Keeping(app, draft)

    def update(self, seconds: float) -> bool:
        self._keep()
        return self.trials.update() | super().update(seconds)

    def covered(self) -> None:
        self._keep()

    def close(self) -> None:
        self._keep()
        super().close()

    def _keep(self) -> None:
        try:
            self.draft.keep()
        except InputError as error:
            self.app.toast(f"Unsaved work is not being kept: {error}", "ui/warning", "bad")

    # Input

    def act(self, action: Action) -> bool:
        match action:
            case Action.UNDO:
                self.edit(self.draft.undo)
            case Action.REDO:
                self.edit(self.draft.redo)
            case Action.PAUSE:
                self._keeping.leave()
            case Action.END_TURN if self.on_board:
                self._test()
            case Action.CANCEL:
                self._step_back()
            case Action.SPECIAL if self.on_board and self.cursor is not None:
                self.apply(ERASE, self.cursor, object())
            case Action.NEXT | Action.PREVIOUS if self.on_board:
                tools = [SELECT, ERASE, *painting.brushes_of(self.draft)]
                now = tools.index(self.brush) if self.brush in tools else 0
                self.take(tools[(now + (1 if action is Action.NEXT else -1)) % len(tools)])
            case _:
                return super().act(action)
        self.refresh()
        return True

    def choose(self, square: Square) -> None:
        if self._goal.aiming:
            self._goal.aiming[1](square)
            self._panel_raised = True
            return
        super().choose(square)
        if self.selected is not None:
            self._show_tab("Board")

    def _step_back(self) -> None:
        if self._goal.aiming:
            self._goal.aiming = None
        elif self.tab == "Details" and self._page:
            self._open(self._page[:-1])
        elif (
            self.has_board and not self.on_board and self._paints and not self.app.devices.pointing
        ):
            self.on_board = True
        elif not self.cancel():
            self._keeping.leave()

    def _show_tab(self, tab: str) -> None:
        self.tab, self._page, self._goal.aiming = tab, (), None
        self.selected = self.selected if tab == "Board" else None
        self._panel_raised = tab != "Board"  # On a phone, a form needs the room more.
        self.surface.memory.scrolled.pop("tab", None)

    def _open(self, page: Route) -> None:
        self._show_tab("Details")
        self._page = page
        self.surface.focus_when_placed("Up a level" if page else "Details")

    def _show_problem(self) -> None:
        route, squares = self.problem[1:] if self.problem else ((), [])
        if squares:
            self.cancel()
            self.choose(squares[0])
            self.point_at(squares[0])
        elif route[:1] == (CHALLENGE,):
            self._show_tab("Goal")
        else:
            self._open(route[:-1])

    # Test play

    def _test(self) -> None:
        if self.problem:
            self.refused(self.problem.words)
            return

        def again() -> None:
            self.app.pop()
            self._test()

        with self.app.explaining("It cannot be played"):
            exits = replace(self.exits, retry=again)
            self._push(Rehearsal(self.app, self.draft.start(), exits, self._keep_solution))

    def _keep_solution(self, won: Match) -> None:
        self.app.pop()
        with self.app.explaining("That run cannot be kept"):
            self.put((CHALLENGE, "solution"), solution_from(self.draft, won))
            self._show_tab("Check")
            self.app.toast("That run is now the solution.")

    # Layout

    def tree(self) -> Widget:
        self.board.highlights_changed()
        tabs = {"Board": self._board_tab} if self._paints else {}
        tabs |= {"Table": self._table.widget} if self._table else {}
        tabs |= {"Details": self._details, "Goal": self._goal.widget, "Check": self.trials.widget}
        buttons = [Button(t, partial(self._show_tab, t), selected=t == self.tab) for t in tabs]
        # Asking for no height of its own, it takes what is left, and the tabs never scroll away.
        body = Scroll(tabs[self.tab](), "tab", height=0, grow=1)
        layout = board_layout.BoardLayout(
            panel=Column([Grid(buttons, columns=len(tabs), gap=4), body], gap=10, grow=1),
            footer=self.footer(),
            panel_width=_PANEL_WIDTH,
            narrow=self.app.narrow,
            raised=self._panel_raised and not self._goal.aiming,
            hud=Row([self._name()]),
            tools=self.tools(),
            goal=None,
            guidance=Column([self.guidance(), self._prompts()], gap=5, align="start"),
            corner=self._corner() if self.has_board else [],
            floating=[self._tabletop()],
            placed=self._placed,
        )
        return self.board.flights.over(layout)

    def _tabletop(self) -> Widget | None:
        if (tabletop := tabletop_alone(self.view)) is None:
            return None
        return Scrolled(self._table.table() if self._table else tabletop.whole())

    def tools(self) -> list[Widget]:
        draft = self.draft
        return [
            self.tool(
                "ui/undo", "Undo", Action.UNDO, None if draft.can_undo else "Nothing to undo."
            ),
            self.tool(
                "ui/redo", "Redo", Action.REDO, None if draft.can_redo else "Nothing to redo."
            ),
            self.tool("ui/close", "Close the editor", Action.PAUSE),
        ]

    def footer(self) -> Widget:
        reason = self.problem.words if self.problem else None
        buttons = [
            Button("Test play", self._test, icon="ui/play", style="primary", reason=reason),
            Button("Save", self._keeping.save, icon="ui/save", reason=reason),
            Button("Share", self._keeping.share, icon="ui/people", reason=reason),
        ]
        return Grid(buttons, columns=3, gap=6)

    def guidance(self) -> Widget:
        if self._goal.aiming:
            words = self.app.devices.worded(f"{self._goal.aiming[0]}: click it on the board.")
            cancel = Button("Cancel", self._step_back)
            return board_layout.overlay(Row([Text(words, "strong", "hint"), cancel]), "hint")
        if self.problem:
            parts = [
                Picture("ui/warning", 22, "bad"),
                Text(self.problem.words, "small"),
                Button("Show me", self._show_problem),
            ]
            return board_layout.overlay(Row(parts), "bad")
        if self._panel_raised and self.view.on_phone and self.tab != "Board":
            words = "Try it with Test play." if self.draft.has_goal else "It has no Goal yet."
        elif self.brush is ERASE:
            words = "Click what should go."
        elif self.brush is not SELECT:
            words = f"Click the board to paint: {self.brush.label}."
        elif self.selected is not None:
            words = "Change it in the panel."
        elif not self.draft.has_goal:
            words = "Move the things on the table" if self._table else "Change the Details"
            words = f"{'Paint from the palette' if self._paints else words}, then set a Goal."
        else:
            words = "Try it with Test play, then Save or Share it."
        return board_layout.overlay(Text(self.app.devices.worded(words), "small"))

    def _prompts(self) -> Widget | None:
        if self.app.devices.pointing:
            return None
        confirm = self.brush.label if self.brush in (SELECT, ERASE) else "Paint"
        meanings = [
            (Action.CONFIRM, confirm if self.on_board else "Press"),
            (Action.NEXT, "Next brush" if self.on_board else "Next"),
            (Action.SPECIAL, "Erase" * self.on_board),
            (Action.SWITCH, ("Panel" if self.on_board else "Board") * self.has_board),
            (Action.END_TURN, "Test" * self.on_board),
        ]
        return board_layout.prompts(meanings, self.app.devices.prompt)

    def _name(self) -> Widget:
        draft = self.draft
        state = f"{draft.ruleset.title} · {'not saved' if draft.unsaved else 'saved'}"
        words = Column([Text(draft.title, "strong"), Text(state, "tiny", "muted")], gap=0)
        return board_layout.overlay(Row([Picture("ui/pencil", 20, "accent"), words]))

    def _board_tab(self) -> Widget:
        tools = [
            Button(t.label, partial(self.take, t), icon=t.sprite, selected=self.brush is t)
            for t in (SELECT, ERASE)
        ]
        here = [self._thing(thing.route) for thing in painting.things_at(self.draft, self.selected)]
        swatches = palette(painting.brushes_of(self.draft), self.brush, self.take)
        return Column([Grid(tools, gap=4), *reversed(here), swatches], gap=10)

    def _thing(self, route: Route) -> Widget:
        place = self.draft.value((*route, "name")) or ",".join(map(str, self.selected or ()))
        name = Text(f"{in_words(route[:1])}: {place}", "strong", "accent", grow=1)
        heading = Row([name, remover(in_words(route), partial(self.put, route, None))])
        form = self._forms.page(route, leave_out=("at", "name"), resets=False)
        return Card(Column([heading, form], gap=4), border="accent", padding=8)

    def _details(self) -> Widget:
        draft, page = self.draft, self._page
        while page and not isinstance(draft.value(page), dict | list):
            page = self._page = page[:-1]
        if page:
            up = Button("", partial(self._open, page[:-1]), icon="ui/left", key="Up a level")
            heading = Row([up, Text(in_words(page), "heading", grow=1)])
            return Column([heading, self._forms.page(page)])
        about = partial(self.put, ("about",), gesture="about")
        presets = {name: name for name in draft.ruleset.book.presets}
        preset = Choice(
            "Preset", presets, draft.preview.setup.preset, partial(self.put, ("preset",))
        )
        rules = Button("Rule values", partial(self._open, ("rules",)), icon="ui/book")
        position = self._forms.page((), leave_out=["rules"])
        parts = [
            sentence("About", draft.value(("about",)), about, "A line for the list of challenges"),
            section("The position", position) if draft.ruleset.scenario_kinds else None,
            section("The rules", labelled("Preset", preset) if len(presets) > 1 else None, rules),
        ]
        return Column(parts, gap=12)
