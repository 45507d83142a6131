"""A game's page: a card for each mode, its few choices, and one press to play."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from ecs import Match
from game.challenges.ladder import Rung, ladder
from game.launch import has_own_tutorial
from game.mods.catalog import Catalog
from game.screens import seat_rows
from game.screens.ladder_card import LADDER, LadderCard
from game.screens.match_choices import MatchChoices
from game.screens.mode_cards import mode_cards, modes_as_ways
from game.screens.mods import mod_switch
from game.screens.option_rows import option_row
from game.screens.page import Page, group, setting
from game.shell.shell import Shell
from game.storage.medals import MEDALS
from game.storage.records import load_records
from game.ui.containers import Card, Column, Grid, Row
from game.ui.gallery import Gallery
from game.ui.inputs import Choice, Field
from game.ui.layout import Widget
from game.ui.theme import Theme
from game.ui.widgets import Button

_CANNOT_START = "That game cannot start"


class Destinations(Protocol):
    """Where a game's page leads."""

    can_host: bool
    remote: bool

    def play(self, match: Match, *, plain: bool) -> object: ...
    def play_together(self, match: Match, here: Sequence[int], *, plain: bool) -> None: ...
    def challenge(self, rung: Rung) -> None: ...
    def tutorial(self, mode: str) -> None: ...
    def rulebook(self, match: Match, gallery: Gallery, theme: Theme) -> None: ...


class NewGame(Page):
    first_focus = "Start"
    width = 1080.0

    def __init__(
        self, app: Shell, catalog: Catalog, mode: str, go: Destinations, *, on_ladder: bool = False
    ) -> None:
        """It starts on `mode`, which is the game's own id for the classic game."""
        super().__init__(app)
        self._catalog, self._go = catalog, go
        self.choices = MatchChoices(catalog, mode, load_records()[0])
        self.title = catalog.named(self.choices.game).title
        self._advanced_is_open = False
        #: The seats of friends who are to join online.
        self._friends: set[int] | None = set() if go.can_host else None
        rungs, (stored, notice) = ladder(catalog, self.choices.game), MEDALS.load()
        self._ladder = LadderCard(rungs, stored.medals) if rungs else None
        self._on_ladder = on_ladder
        if notice:
            app.toast(notice, "ui/warning", "hint")
        self._report_clash()

    def body(self) -> Widget:
        ways = modes_as_ways(self, self.choices) + ([self._ladder.way()] if self._ladder else [])
        chosen = LADDER if self._ladder and self._on_ladder else self.choices.mode
        cards = mode_cards(self, ways, chosen, self._choose_way)
        if self._ladder and self._on_ladder:
            return Column([cards, self._ladder.tiles(self._go.challenge)], gap=12)
        rest = Column([self._basics(), *self._advanced()], gap=12)
        if self.app.narrow or len(ways) > 1:
            return Column([cards, rest], gap=12)
        cards.grow, rest.grow = 2, 3
        return Row([cards, rest], gap=18, align="start")

    def footer(self) -> Widget:
        if self._ladder and self._on_ladder:
            rung = self._ladder.upcoming
            start = partial(self._go.challenge, rung)
            return Button("Start", start, icon="ui/play", style="primary", detail=rung.title)
        ruleset, mode = self.choices.ruleset, self.choices.mode
        new_here = mode not in self.app.settings.tutorials_seen
        tutorial = Button(
            "Tutorial",
            partial(self._go.tutorial, mode),
            icon="ui/school",
            style="good" if new_here else "plain",
            detail="Start here" if new_here else "",
        )
        buttons = [
            Button("Rules", self._show_rules, icon="ui/book")
            if ruleset.rulebook or ruleset.faces
            else None,
            tutorial if has_own_tutorial(ruleset) else None,
            Button("Start", self._start, icon="ui/play", style="primary"),
        ]
        return Grid(buttons, columns=sum(button is not None for button in buttons))

    def _options(self, *, advanced: bool) -> list[Widget]:
        choices, tucked_away = self.choices, self.choices.ruleset.suggestion.advanced
        shown = [option for option in choices.options if (option.key in tucked_away) == advanced]
        return [option_row(choices, option) for option in shown]

    def _basics(self) -> Widget | None:
        choices = self.choices
        seats = seat_rows.players(choices, self._friends) if len(choices.seats) > 1 else []
        rows = Column(
            [*self._options(advanced=False), seat_rows.table_size(choices), *seats], gap=10
        )
        return Card(rows, border="line", padding=14) if rows.items else None

    def _advanced(self) -> list[Widget | None]:
        choices, is_open = self.choices, self._advanced_is_open
        toggle = partial(setattr, self, "_advanced_is_open", not is_open)
        button = Button("Advanced", toggle, icon="ui/up" if is_open else "ui/down", style="quiet")
        if not is_open:
            return [button]
        enter = partial(setattr, choices, "seed")
        seed = Field("Seed", choices.seed, enter, placeholder="Random", most=20)
        alone = len(choices.seats) == 1
        rules = [
            *self._options(advanced=True),
            self._scenario(),
            setting("Seed", seed, "The same number gives the same game."),
        ]
        seats = (
            seat_rows.players(choices, self._friends)
            if alone
            else seat_rows.names_and_colours(choices)
        )
        return [button, group("Game", *rules), group("Table", *seats), group("Mods", *self._mods())]

    def _scenario(self) -> Widget | None:
        scenarios, chosen = self.choices.scenarios, self.choices.scenario
        titles = {name: str(scenario.get("title", name)) for name, scenario in scenarios.items()}
        choice = Choice("Scenario", {"": "Standard"} | titles, chosen, self.choices.choose_scenario)
        about = scenarios.get(chosen, {}).get("about", "The usual opening.")
        return setting("Scenario", choice, str(about)) if scenarios else None

    def _mods(self) -> list[Widget]:
        flipped = partial(self._choose_mode, self.choices.mode)
        return [
            setting(
                mod.title, mod_switch(self.app, self._catalog, mod, flipped), mod.manifest.about
            )
            for mod in self._catalog.extras_for(self.choices.mode)
            if not mod.always_on and (self._catalog.may_run(mod) or not self._go.remote)
        ]

    def _choose_way(self, way: str) -> None:
        self._on_ladder = way == LADDER
        if not self._on_ladder:
            self._choose_mode(way)

    def _choose_mode(self, mode: str) -> None:
        with self.app.explaining(_CANNOT_START):
            self.choices.choose_mode(mode)
            self._report_clash()

    def _report_clash(self) -> None:
        if self.choices.clash:
            self.app.toast(f"Mods are left out: {self.choices.clash}", "ui/warning", "bad")

    def _start(self) -> None:
        with self.app.explaining(_CANNOT_START):
            match, plain = self.choices.start(), not self.choices.scenario
            here = [seat for seat in match.people() if seat not in (self._friends or ())]
            if here == match.people():
                self._go.play(match, plain=plain)
            else:
                self._go.play_together(match, here, plain=plain)

    def _show_rules(self) -> None:
        with self.app.explaining(_CANNOT_START):
            self._go.rulebook(self.choices.start(), self.gallery, self.theme)
