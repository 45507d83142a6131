"""Setting up a match, from the options that its ruleset declares."""

import contextlib
from functools import partial
from typing import Any, Protocol

import msgspec

from ecs import InputError, Match, Option
from ecs.formats.files import read_table
from ecs.seats import HUMAN, MAX_NAME_LENGTH, Seat, seat_table, seatable_players
from ecs.values import leaves
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.screens.mods import mod_switch
from game.screens.page import Page, card_sprite, group, setting
from game.shell.shell import Shell
from game.ui.containers import Card, Column, Grid, Pin, Row
from game.ui.dialog import Dialog
from game.ui.gallery import Gallery
from game.ui.inputs import Choice, Field, Switch
from game.ui.layout import Widget
from game.ui.theme import Theme
from game.ui.widgets import Button, Cover, Text


class Destinations(Protocol):
    """Where the new-game screen leads."""

    def play(self, match: Match, *, plain: bool) -> object: ...
    def tutorial(self, game: str) -> None: ...
    def rulebook(self, match: Match, gallery: Gallery, theme: Theme) -> None: ...


class NewGame(Page):
    first_focus = "Start"
    width = 1080.0

    def __init__(self, app: Shell, catalog: Catalog, game: str, go: Destinations) -> None:
        super().__init__(app)
        self._catalog, self._go = catalog, go
        self._game = catalog.named(game)
        self.title = self._game.title
        self._seed = ""
        self._read_ruleset()

    def _read_ruleset(self) -> None:
        catalog = self._catalog
        self._mods = catalog.enabled_for(self._game.id)
        try:
            self._ruleset = catalog.build(self._game.id, self._mods)
        except InputError as clash:
            self.app.toast(f"Mods are left out: {clash}", "ui/warning", "bad")
            self._mods, self._ruleset = [], catalog.build(self._game.id)
        self._scenarios: dict[str, dict[str, Any]] = {}
        for source in self._ruleset.sources:
            for name, file in catalog.named(source.id).scenarios().items():
                with contextlib.suppress(InputError):  # `mods check` explains a broken one.
                    self._scenarios[name] = read_table(file)
        table = self._ruleset.table
        self._scenario = ""
        self._players = table.players[0]
        self._seats = seat_table(self._ruleset, max(*table.players, table.least_seats))
        self._choose_preset(self._ruleset.book.preset_named(None))

    def body(self) -> Widget:
        about = Text(self._game.manifest.about, "heading")
        sprite, mods = card_sprite(self, self._game.id), self._mod_switches()
        choices = [self._table(), self._rules()]
        if self.app.narrow:
            return Column([Cover(sprite, 0.34), about, *choices, mods], gap=12)
        left = Column([Cover(sprite), about, mods], gap=12, grow=2)
        return Row([left, Column(choices, gap=12, grow=3)], gap=18, align="start")

    def footer(self) -> Widget:
        new_here = self._game.id not in self.app.settings.tutorials_seen
        tutorial = Button(
            "Tutorial",
            self._teach,
            icon="ui/school",
            style="good" if new_here else "plain",
            detail="New here? Start with this" if new_here else "",
        )
        buttons = [
            Button("Rules", self._show_rules, icon="ui/book") if self._ruleset.rulebook else None,
            tutorial if self._ruleset.tutorial else None,
            Button("Start", self._start, icon="ui/play", style="primary"),
        ]
        return Grid(buttons, columns=sum(button is not None for button in buttons))

    def _rules(self) -> Widget | None:
        book, rows = self._ruleset.book, []
        if len(book.presets) > 1:
            names = {name: name.capitalize() if name.isalpha() else name for name in book.presets}
            choice = Choice("Preset", names, self._preset, self._choose_preset)
            rows.append(setting("Preset", choice, book.about(self._preset)))
        rows += map(self._option, self._ruleset.options)
        if self._scenarios:
            titles = {"": "Standard"} | {
                n: str(s.get("title", n)) for n, s in self._scenarios.items()
            }
            about = self._scenarios.get(self._scenario, {}).get("about", "The usual opening.")
            choice = Choice("Scenario", titles, self._scenario, self._choose_scenario)
            rows.append(setting("Scenario", choice, str(about)))
        seed = Field(
            "Seed", self._seed, partial(setattr, self, "_seed"), placeholder="Random", most=18
        )
        return group("Game", *rows, setting("Seed", seed, "The same number gives the same game."))

    def _option(self, option: Option) -> Widget:
        value, change = self._values.get(option.key), partial(self._values.__setitem__, option.key)
        if all(isinstance(choice, bool) for choice in option.choices):
            return setting(option.label, Switch(option.label, bool(value), change), option.about)
        labels = {choice: str(choice) for choice in option.choices}
        return setting(option.label, Choice(option.label, labels, value, change), option.about)

    def _table(self) -> Widget | None:
        sizes, count = self._ruleset.table.players, self._seat_count
        size = None
        if len(sizes) > 1 and not self._scenario:
            labels = {n: "Solo" if n == 1 else str(n) for n in sorted(sizes)}
            choice = Choice("Players", labels, self._players, partial(setattr, self, "_players"))
            solo = f"One person runs {count} seats." if self._players < count else ""
            size = setting("Players", choice, solo)
        return group("Table", size, *map(self._seat, range(count)))

    def _seat(self, number: int) -> Widget:
        seat, ruleset, colours = self._seats[number], self._ruleset, self._ruleset.table.colours
        players = {name: f"Bot: {name}" for name in seatable_players(ruleset)} | {HUMAN: "Person"}
        change_player = partial(self._change_seat, number, "player")
        player = Choice(f"Player {number + 1}", players, seat.player, change_player)
        about = "" if seat.player == HUMAN else ruleset.bots[seat.player].about
        if self._seat_count == 1:
            return setting("Played by", player, about)
        rename = partial(self._change_seat, number, "name")
        name = Field(f"Name {number + 1}", seat.name, rename, most=MAX_NAME_LENGTH)
        colour: Widget | None = None
        if colours:
            taken = {s.colour for s in self._seats[: self._seat_count]} - {seat.colour}
            free = {name: name.capitalize() for name in colours if name not in taken}
            swatch = Pin(Card(Widget(), fill=colours[seat.colour], padding=10), width=20)
            recolour = partial(self._change_seat, number, "colour")
            colour = Row(
                [swatch, Choice(f"Colour {number + 1}", free, seat.colour, recolour, grow=1)]
            )
        controls = Grid([name, colour, player], columns=3, least_width=140)
        return Column([controls, Text(about, "small", "muted", "end") if about else None], gap=2)

    def _mod_switches(self) -> Widget | None:
        mods = self._catalog.mods_for(self._game.id)
        rows = [
            setting(
                mod.title,
                mod_switch(self.app, self._catalog, mod, self._read_ruleset),
                mod.manifest.about,
            )
            for mod in mods
        ]
        return group("Mods", *rows)

    @property
    def _seat_count(self) -> int:
        return max(self._players, self._ruleset.table.least_seats)

    def _choose_preset(self, preset: str) -> None:
        self._preset = preset
        self._preset_values = dict(leaves(self._ruleset.book.resolve(preset)))
        self._values = dict(self._preset_values)

    def _choose_scenario(self, name: str) -> None:
        """A scenario brings its own table size and rule values, so the screen follows it."""
        self._scenario = name
        if name and (
            match := self._try(MatchOptions(self._game.id, mods=self._mods, scenario=name))
        ):
            self._players = match.setup.players
            self._choose_preset(match.setup.preset)
            self._values = dict(leaves(match.setup.values))
            self._preset_values = dict(self._values)

    def _change_seat(self, number: int, key: str, value: str) -> None:
        if key == "colour":  # A seat that is not in play may hold it, and must not clash later.
            old = self._seats[number].colour
            self._seats = [_with(s, colour=old) if s.colour == value else s for s in self._seats]
        self._seats[number] = _with(self._seats[number], **{key: value})

    def _chosen(self) -> Match | None:
        seed = self._seed.strip()
        if seed and not (seed.isascii() and seed.removeprefix("-").isdigit()):
            self.app.ask(Dialog("Check the seed", "A seed is a whole number, or empty for any."))
            return None
        count = self._seat_count
        defaults = seat_table(self._ruleset, count)
        seats = [
            _with(seat, name=" ".join(seat.name.split()) or default.name)
            for seat, default in zip(self._seats, defaults, strict=False)
        ]
        changed = {k: v for k, v in self._values.items() if v != self._preset_values.get(k)}
        options = MatchOptions(
            self._game.id,
            seed=int(seed) if seed else None,
            preset=self._preset or None,
            settings=[f"{key}={msgspec.json.encode(v).decode()}" for key, v in changed.items()],
            players=self._players,
            seats=seats,
            mods=self._mods,
            scenario=self._scenario or None,
        )
        return self._try(options)

    def _try(self, options: MatchOptions) -> Match | None:
        try:
            return start_match(self._catalog, options)
        except InputError as error:
            self.app.ask(Dialog("That game cannot start", str(error)))
            return None

    def _start(self) -> None:
        if match := self._chosen():
            self._go.play(match, plain=not self._scenario)

    def _show_rules(self) -> None:
        if match := self._chosen():
            self._go.rulebook(match, self.gallery, self.theme)

    def _teach(self) -> None:
        self._go.tutorial(self._game.id)


def _with(seat: Seat, **changes: str) -> Seat:
    return msgspec.structs.replace(seat, **changes)
