"""The editor's first page: start something new, or go on with something of one's own."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Protocol

from ecs import InputError
from ecs.reading.files import read_mapping
from game.editor import sources
from game.editor.draft import Draft
from game.editor.toml_text import child
from game.launch import MatchOptions
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from game.screens.page import Page, card_sprite, group
from game.shell.shell import Shell
from game.storage.atomic import attempt
from game.storage.drafts import DRAFTS, StoredDraft, keep_draft
from game.storage.scenarios import OwnScenario, own_scenarios
from game.ui.containers import Card, Column, Grid, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Text


class Destinations(Protocol):
    def edit(self, draft: Draft) -> None: ...
    def start(self, options: MatchOptions) -> None: ...
    def paste_code(self) -> None: ...


class Workshop(Page):
    title = "Editor"
    width = 900.0

    def __init__(self, app: Shell, catalog: Catalog, go: Destinations) -> None:
        super().__init__(app)
        self._catalog, self._go = catalog, go

    def shown(self) -> None:
        stored, notice = DRAFTS.load()
        self._drafts = dict(reversed(stored.drafts.items()))
        self._saved = [(_title(own), own) for own in own_scenarios()]
        if notice:
            self.app.toast(notice, "ui/warning", "hint")

    def pasted(self) -> None:
        self._go.paste_code()

    def body(self) -> Widget:
        catalog = self._catalog
        modes = [mode for game in catalog.games() for mode in catalog.modes_of(game.id)]
        cards = Grid(list(map(self._card, modes)), columns=5, least_width=130, gap=10)
        things = "A scenario or a save" if self.app.web_page else "A scenario, a save or a mod"
        advice = f"{things} opens when you drop it on this window."
        parts = [
            group("Not saved yet", *(self._unsaved(*each) for each in self._drafts.items())),
            group("Make a challenge", cards),
            group("Yours", *(self._own(*each) for each in self._saved)),
            None if self.app.devices.fingers else Text(advice, "small", "muted"),
        ]
        return Column(parts, gap=12)

    def _edit(self, draft: Callable[[], Draft]) -> None:
        with self.app.explaining("That cannot be edited"):
            self._go.edit(draft())

    def _card(self, mode: Mod) -> Widget:
        catalog, game = self._catalog, self._catalog.game_of(mode.id)

        def draft() -> Draft:
            enabled = catalog.enabled_for(game)
            extras = [mod.id for mod in catalog.extras_for(mode.id) if mod.id in enabled]
            mods = [*[mode.id] * mode.is_mode, *extras]
            # A mode opens on the map or the road that its page suggests.
            values = catalog.build(game, mods).suggestion.values if mode.is_mode else {}
            return sources.new_draft(catalog, MatchOptions(game, mods=mods, values=values))

        face = Column([Cover(card_sprite(self, mode.id, game)), Text(mode.title, "strong")], gap=6)
        return Card(face, fill="panel", padding=8, press=partial(self._edit, draft), key=mode.title)

    def _unsaved(self, name: str, stored: StoredDraft) -> Widget:
        go_on = partial(self._edit, partial(sources.resumed_draft, self._catalog, name, stored))
        button = Button("Go on", go_on, icon="ui/pencil", style="primary", key=f"Go on {name}")
        return self._row(
            stored.title, stored.plugins, name, partial(keep_draft, name, None), button
        )

    def _own(self, title: str, own: OwnScenario) -> Widget:
        name, (game, *mods) = f"{own.file.parent.name}/{own.file.stem}", own.plugins
        play = partial(self._go.start, MatchOptions(game, mods=mods, scenario=own.file))
        draft = partial(sources.draft_from_file, self._catalog, own.file, own.plugins)
        buttons = [
            Button("Play", play, icon="ui/play", key=f"Play {name}"),
            Button("Edit", partial(self._edit, draft), icon="ui/pencil", key=f"Edit {name}"),
        ]
        return self._row(title, own.plugins, name, own.file.unlink, *buttons)

    def _row(
        self, title: str, plugins: list[str], key: str, delete: Callable[[], object], *ways: Widget
    ) -> Widget:
        def confirmed() -> None:
            with self.app.explaining("Not deleted"), attempt(f"delete {title}"):
                delete()
            self.shown()

        def ask() -> None:
            answers = Answer("Keep it"), Answer("Delete", confirmed, "danger")
            self.app.ask(Dialog("Delete it?", f"{title} will be gone for good.", answers))

        known = self._catalog.mods
        games = " with ".join(known[name].title if name in known else name for name in plugins)
        words = Column([Text(title, "strong"), Text(games, "tiny", "muted")], gap=0, grow=1)
        trash = Button("", ask, icon="ui/trash", style="quiet", tip="Delete", key=f"Delete {key}")
        return Row([words, *ways, trash], gap=6)


def _title(own: OwnScenario) -> str:
    with contextlib.suppress(InputError):
        return str(child(read_mapping(own.file), "title") or own.file.stem)[:60]
    return own.file.name
