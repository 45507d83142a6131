"""The list of saved games."""

from collections.abc import Callable
from functools import partial

from ecs import InputError
from ecs.formats.saves import Save, encode_save
from game.screens.page import Page, card_sprite
from game.shell.front_end import WebPage
from game.shell.shell import Shell
from game.storage.dailies import DAILIES
from game.storage.library import SaveEntry, list_saves, read_save
from game.storage.scenarios import file_stem
from game.storage.tables import friends_invitations, is_stored
from game.ui.containers import Card, Column, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Text

_AT_A_TIME = 30


def download_save(app: Shell, page: WebPage, entry: SaveEntry) -> None:
    """As it is now, which for an autosave may be later than `entry`."""
    with app.explaining("Cannot open that save"):
        name = file_stem(entry.game if entry.auto else entry.name)
        page.download(f"{name}.json", encode_save(read_save(entry)[0]))


class Saves(Page):
    title = "Saved games"
    _listed = _AT_A_TIME

    def __init__(
        self,
        app: Shell,
        resume: Callable[[SaveEntry], None],
        watch: Callable[[Save], None],
        delete: Callable[[SaveEntry], None],
    ) -> None:
        super().__init__(app)
        self._resume, self._watch, self._delete = resume, watch, delete

    def shown(self) -> None:
        self._entries = list_saves()

    def body(self) -> Widget:
        rows = [self._row(entry) for entry in self._entries[: self._listed]]
        if len(self._entries) > self._listed:
            more = partial(setattr, self, "_listed", self._listed + _AT_A_TIME)
            rows.append(Button("Show older", more))
        return Column(rows or [Text("Nothing is saved yet. Every game saves itself as you play.")])

    def footer(self) -> Widget | None:
        page = self.app.web_page
        return Button("Open a file", page.choose_file, icon="ui/folder") if page else None

    def _row(self, entry: SaveEntry) -> Widget:
        name = f"{entry.game} (autosave)" if entry.auto and entry.title else entry.name
        facts = [
            "" if entry.auto else entry.game,
            ", ".join(entry.players),
            f"{entry.round_name} {entry.round}",
            entry.result or "",
            f"{entry.saved_at.astimezone():%d %b %Y, %H:%M}",
        ]
        words = [
            Text(name, "strong"),
            Text(" · ".join(filter(None, facts)), "small", "muted"),
            Text(entry.problem, "small", "bad") if entry.problem else None,
        ]
        page = self.app.web_page
        download = page and partial(download_save, self.app, page, entry)
        buttons = [
            Button("Load", partial(self._resume, entry), style="primary", grow=self.app.narrow),
            Button("Replay", partial(self._replay, entry)),
            Button("", download, icon="ui/save", tip="Download") if download else None,
            Button("", partial(self._confirm_delete, entry, name), icon="ui/trash", tip="Delete"),
        ]
        about = Column(words, gap=0, grow=1)
        if self.app.narrow:
            return Card(Column([about, Row(buttons)]), border="line")
        cover = Pin(Cover(card_sprite(self, entry.ruleset)), width=76)
        return Card(Row([cover, about, *buttons]), border="line")

    def _replay(self, entry: SaveEntry) -> None:
        with self.app.explaining("Cannot open that save"):
            if entry.auto and not entry.over and friends_invitations(entry.match_id):
                raise InputError("A replay shows every hand, and friends are still playing this.")
            self._watch(read_save(entry)[0])

    def _confirm_delete(self, entry: SaveEntry, name: str) -> None:
        def delete() -> None:
            with self.app.explaining("Not deleted"):
                self._delete(entry)
            self.shown()

        answers = Answer("Keep it"), Answer("Delete", delete, "danger")
        words = f"{name} will be gone for good."
        attempt = DAILIES.load()[0].attempt_in(entry.match_id) if entry.auto else None
        if attempt and not attempt.line:
            words += " It is your one attempt at that day's game, which then has no result."
        if entry.auto and is_stored(entry.match_id):
            words += " Any links to it end."
        self.app.ask(Dialog("Delete this save?", words, answers))
