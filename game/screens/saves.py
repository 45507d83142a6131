"""The list of saved games."""

from collections.abc import Callable
from functools import partial

from ecs.formats.saves import Save
from game.screens.page import Page, card_sprite
from game.shell.shell import Shell
from game.storage.library import SaveEntry, delete_save, list_saves, read_save
from game.ui.containers import Card, Column, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Text

_AT_A_TIME = 30


class Saves(Page):
    title = "Saved games"
    _listed = _AT_A_TIME

    def __init__(
        self, app: Shell, resume: Callable[[SaveEntry], None], watch: Callable[[Save], None]
    ) -> None:
        super().__init__(app)
        self._resume, self._watch = resume, watch

    def shown(self) -> None:
        self._entries = list_saves()

    def body(self) -> Widget:
        rows = [self._row(entry) for entry in self._entries[: self._listed]]
        if len(self._entries) > self._listed:
            more = partial(setattr, self, "_listed", self._listed + _AT_A_TIME)
            rows.append(Button("Show older", more))
        return Column(rows or [Text("Nothing is saved yet. Every game saves itself as you play.")])

    def _row(self, entry: SaveEntry) -> Widget:
        name = f"{entry.title} (autosave)" if entry.auto and entry.title else entry.name
        facts = [
            "" if entry.auto else entry.title,
            f"{entry.round_name} {entry.round}",
            entry.result or "",
            f"{entry.saved_at.astimezone():%d %b %Y, %H:%M}",
        ]
        words = [
            Text(name, "strong"),
            Text(" · ".join(filter(None, facts)), "small", "muted"),
            Text(entry.problem, "small", "bad") if entry.problem else None,
        ]
        cover = None if self.app.narrow else Pin(Cover(card_sprite(self, entry.ruleset)), width=76)
        parts = [
            cover,
            Column(words, gap=0, grow=1),
            Button("Load", partial(self._resume, entry), style="primary"),
            Button("Replay", partial(self._replay, entry)),
            Button("", partial(self._confirm_delete, entry, name), icon="ui/trash", tip="Delete"),
        ]
        return Card(Row(parts), border="line")

    def _replay(self, entry: SaveEntry) -> None:
        with self.app.explaining("Cannot open that save"):
            self._watch(read_save(entry)[0])

    def _confirm_delete(self, entry: SaveEntry, name: str) -> None:
        def delete() -> None:
            with self.app.explaining("Not deleted"):
                delete_save(entry)
            self.shown()

        answers = Answer("Keep it"), Answer("Delete", delete, "danger")
        self.app.ask(Dialog("Delete this save?", f"{name} will be gone for good.", answers))
