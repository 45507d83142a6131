"""What is chosen on a game's page.

Each pick is kept apart from the defaults, and counts wherever it applies, so that changing one
thing never resets another.
"""

import contextlib
from typing import Any

import msgspec

from ecs import Achievement, InputError, Match, Option
from ecs.core.ruleset import Ruleset
from ecs.core.values import leaves
from ecs.matches.seats import Seat, can_sit, seat_table
from ecs.reading.files import read_mapping
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.storage.records import Records

PRESET = "preset"


class MatchChoices:
    def __init__(self, catalog: Catalog, mode: str, records: Records) -> None:
        self.catalog, self.records = catalog, records
        self.game = catalog.game_of(mode)
        self.seed = ""
        #: By option key, or `PRESET`.
        self._picked: dict[str, Any] = {}
        self._picked_players: int | None = None
        self._picked_scenario = ""
        self._picked_for_seats: dict[tuple[int, str], str] = {}
        self.choose_mode(mode)

    # The mode and its mods

    def choose_mode(self, mode: str) -> None:
        """Also call this after a mod's switch is flipped."""
        catalog = self.catalog
        own = [] if mode == self.game else [mode]
        enabled = catalog.enabled_for(self.game)
        extras = [mod.id for mod in catalog.extras_for(mode) if mod.id in enabled]
        #: Why the mods that are switched on were left out, if they were.
        self.clash: str | None = None
        try:
            self.ruleset: Ruleset = catalog.build(self.game, [*own, *extras])
        except InputError as clash:
            self.ruleset, self.clash = catalog.build(self.game, own), str(clash)
        self.mode = mode
        self.scenarios: dict[str, dict[str, Any]] = {}
        for source in self.ruleset.sources:
            for name, file in catalog.named(source.id).scenarios().items():
                with contextlib.suppress(InputError):  # `mods check` explains a broken one.
                    self.scenarios[name] = read_mapping(file)
        self.choose_scenario(self._picked_scenario)

    # The scenario, which brings its own table size and rule values

    @property
    def scenario(self) -> str:
        return self._picked_scenario if self._picked_scenario in self.scenarios else ""

    def choose_scenario(self, name: str) -> None:
        self._picked_scenario, self._opening = name, None
        if self.scenario:
            with contextlib.suppress(InputError):  # Start says what is wrong with it.
                options = MatchOptions(self.game, seed=1, mods=self._mods, scenario=self.scenario)
                self._opening = start_match(self.catalog, options).setup

    # The preset and the options

    @property
    def options(self) -> list[Option]:
        """The preset first. A mode that has presets of its own does not offer its game's."""
        book, mode = self.ruleset.book, self.ruleset.mode
        names = list(book.presets)
        if mode.id in book.preset_authors.values():
            names = [name for name in names if book.preset_authors[name] not in mode.needs]
        presets = Option(PRESET, "Preset", choices=names, notes=list(map(book.about, names)))
        return [*[presets] * (len(names) > 1), *self.ruleset.options]

    def pick(self, key: str, value: Any) -> None:
        self._picked[key] = value

    def value(self, option: Option) -> Any:
        if option.key == PRESET:
            return self._preset
        return self._changes.get(option.key, self._unchanged.get(option.key))

    def lock(self, option: Option, choice: Any) -> Achievement | None:
        """What must still be earned before this can be chosen."""
        needed = self.ruleset.locks.get((option.key, choice))
        if f"{self.game}/{needed}" in self.records.achievements:
            return None
        return next((each for each in self.ruleset.achievements if each.id == needed), None)

    @property
    def _picks(self) -> dict[str, Any]:
        return {
            option.key: choice
            for option in self.options
            for choice in option.choices
            if option.key in self._picked
            and choice == self._picked[option.key]
            and not self.lock(option, choice)
        }

    @property
    def _preset(self) -> str:
        usual = self._opening.preset if self._opening else self.ruleset.book.preset_named(None)
        return str(self._picks.get(PRESET, usual))

    @property
    def _unchanged(self) -> dict[str, Any]:
        if self._opening and self._opening.preset == self._preset:
            return dict(leaves(self._opening.values))
        return dict(leaves(self.ruleset.book.resolve(self._preset)))

    @property
    def _changes(self) -> dict[str, Any]:
        suggested = {} if self.scenario else dict(leaves(self.ruleset.suggestion.values))
        return suggested | {key: value for key, value in self._picks.items() if key != PRESET}

    # The table

    @property
    def players(self) -> int:
        if self._opening:
            return self._opening.players
        sizes = self.ruleset.table.players
        wanted = self._picked_players, len(self.ruleset.suggestion.bots)
        return next((size for size in wanted if size is not None and size in sizes), sizes[0])

    def choose_players(self, players: int) -> None:
        self._picked_players = players

    @property
    def seats(self) -> list[Seat]:
        ruleset, picked = self.ruleset, self._picked_for_seats
        count = max(self.players, ruleset.table.least_seats)
        # A larger table than the one suggested is filled with more of its last seat.
        bots = ruleset.suggestion.bots if count == self.players else ()
        seats: list[Seat] = []
        for number, seat in enumerate(seat_table(ruleset, count)):
            usual = bots[min(number, len(bots) - 1)] if bots else seat.player
            player = picked.get((number, "player"))
            free = [name for name in ruleset.table.colours if all(name != s.colour for s in seats)]
            colours = picked.get((number, "colour")), seat.colour, *free
            seats.append(
                Seat(
                    picked.get((number, "name"), seat.name),
                    player if player and can_sit(ruleset, player) else usual,
                    next((colour for colour in colours if colour and colour in free), ""),
                )
            )
        return seats

    def change_seat(self, number: int, key: str, value: str) -> None:
        """`key` is "name", "player" or "colour"."""
        self._picked_for_seats[number, key] = value

    # The match

    @property
    def _mods(self) -> list[str]:
        return [mod.id for mod in self.ruleset.mods]

    def start(self) -> Match:
        seed = self.seed.strip()
        if seed and not (seed.isascii() and seed.removeprefix("-").isdigit()):
            raise InputError("A seed is a whole number, or empty for any.")
        changes = self._changes.items()
        options = MatchOptions(
            self.game,
            seed=int(seed) if seed else None,
            preset=self._preset or None,
            settings=[f"{key}={msgspec.json.encode(value).decode()}" for key, value in changes],
            players=self.players,
            seats=self.seats,
            mods=self._mods,
            scenario=self.scenario or None,
        )
        return start_match(self.catalog, options)
