"""The Export screen: a game as a program of its own, as a web page, or on paper."""

import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import platformdirs

from game import __version__
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from game.screens.export_run import ExportRun
from game.screens.file_manager import open_folder
from game.screens.mods import mod_switch
from game.screens.page import Page, card_sprite, setting
from game.shell.shell import Shell
from game.storage.atomic import attempt, files_in
from game.storage.folders import exports_folder
from game.ui.containers import Card, Column, Grid, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Choice, Switch
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Meter, Picture, Text

_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_LINES = 30
_SYSTEMS = {"linux": "Linux", "windows": "Windows", "macos": "macOS"}
_PAPERS = {"a4": "A4", "letter": "Letter", "tts": "Tabletop Simulator"}
_NO_RELEASE = (
    f"This needs a release's archive, tilewright-{__version__}-PLATFORM. "
    "Download one, or put it in the exports folder."
)


class Export(Page):
    title = "Export"
    first_focus = "Game"
    width = 980.0

    def __init__(self, app: Shell, catalog: Catalog) -> None:
        super().__init__(app)
        self._catalog = catalog
        mods = [mod for mod in catalog.mods.values() if not mod.error]
        mods.sort(key=lambda mod: (mod.origin == "built-in", not mod.is_game, mod.title))
        self._titles = {mod.id: mod.title for mod in mods}
        self._game = next(iter(self._titles), "")
        self._releases = _releases()
        self._release = next(iter(self._releases), "")
        self._size, self._saves_ink = "a4", False
        self._run: ExportRun | None = None
        self._dialog = Dialog("", "")
        self._seconds = self._next_look = 0.0

    def body(self) -> Widget:
        if not self._game:
            return Text("There is no game that works, so there is nothing to export.")
        ways = [self._program(), self._web_page(), self._paper()]
        parts = [
            Card(
                Column([self._subject(), *map(self._permission, self._barred())], gap=12),
                border="line",
                padding=14,
                radius=14,
            ),
            Grid(ways, columns=len(ways), least_width=240, gap=12),
            Text(f"Exports go to {exports_folder()}", "small", "muted"),
        ]
        return Column(parts, gap=12)

    def footer(self) -> Widget:
        return Button("Open folder", self._open_folder, icon="ui/folder")

    def update(self, seconds: float) -> bool:
        if self._run is None:
            return False
        self._seconds += seconds
        if self._dialog not in self.app.dialogs or self._dialog.closed:
            self.close()
            self.app.toast("The export was stopped.", "ui/close", "muted")
        elif self._seconds >= self._next_look:
            self._next_look = self._seconds + _SECONDS_BETWEEN_LOOKS
            if (status := self._run.poll()) is not None:
                self._report(status, self._run.said)
            self.app.refresh()
        return True

    def close(self) -> None:
        if self._run:
            self._run.close()
            # Windows gives a process that is stopped no time to remove its draft.
            for draft in list(exports_folder().rglob(".export-*")):
                shutil.rmtree(draft, ignore_errors=True)
        self._run = None

    def _subject(self) -> Widget:
        choice = Choice("Game", self._titles, self._game, partial(setattr, self, "_game"))
        if self.app.narrow:
            return setting("Game", choice)
        mod, *needed = self._catalog.with_needs(self._game)[::-1]
        along = f", with {' and '.join(other.title for other in needed)}" * bool(needed)
        words = [
            Text(mod.title, "title"),
            Text(mod.manifest.about, colour="muted"),
            Text(f"Version {mod.manifest.version}{along}. It is checked first.", "small", "muted"),
        ]
        cover = Cover(card_sprite(self, mod.id, *(other.id for other in needed)), grow=1)
        return Row([cover, Column(words, gap=2, grow=2.5), Pin(choice, width=200)], gap=16)

    def _barred(self) -> list[Mod]:
        needed = self._catalog.with_needs(self._game)
        return [mod for mod in needed if not self._catalog.may_run(mod)]

    def _permission(self, mod: Mod) -> Widget:
        switch = mod_switch(self.app, self._catalog, mod, self.app.refresh)
        return Row([Text(_why_barred(mod), colour="hint", grow=1), switch], gap=12)

    def _program(self) -> Widget:
        about = "An archive to send to players. It opens on the game's own title screen."
        source = ["--from", self._release] if self._release else []
        choose = partial(setattr, self, "_release")
        options = [
            Choice("Platform", self._releases, self._release, choose)
            if self._releases
            else Text(_NO_RELEASE, "small", "hint")
        ]
        arguments = ["--exe", str(exports_folder()), *source]
        reason = None if self._releases else _NO_RELEASE
        return self._way("Program", "ui/gamepad", about, arguments, options, reason)

    def _web_page(self) -> Widget:
        about = "A folder for any file host. It plays in a browser, with no server."
        arguments = ["--web", str(exports_folder() / f"{self._game}-web")]
        return self._way("Web page", "ui/people", about, arguments)

    def _paper(self) -> Widget:
        about = "Cards, tokens, the board and the rules as a PDF, or decks for Tabletop Simulator."
        stem = exports_folder() / self._game
        options: list[Widget] = [
            Choice("Paper", _PAPERS, self._size, partial(setattr, self, "_size"))
        ]
        if self._size == "tts":
            return self._way("Paper", "ui/book", about, ["--tts", f"{stem}-decks"], options)
        ink = Switch("Save ink", self._saves_ink, partial(setattr, self, "_saves_ink"))
        arguments = ["--print", f"{stem}.pdf", "--paper", self._size]
        arguments += ["--save-ink"] * self._saves_ink
        return self._way("Paper", "ui/book", about, arguments, [*options, setting("Save ink", ink)])

    def _way(
        self,
        name: str,
        icon: str,
        about: str,
        arguments: list[str],
        options: Sequence[Widget] = (),
        reason: str | None = None,
    ) -> Widget:
        reason = next(map(_why_barred, self._barred()), reason)
        start = partial(self._start, arguments)
        parts = [
            Row([Picture(icon, 28, "accent"), Text(name, "title")], gap=10),
            Text(about, colour="muted", grow=1),
            *options,
            Button("Export", start, style="primary", reason=reason, key=f"Export {name.lower()}"),
        ]
        return Card(Column(parts, gap=10), border="line", padding=14, radius=14)

    def _start(self, arguments: list[str]) -> None:
        with self.app.explaining("Not exported"), attempt("start the export"):
            run = self._run = ExportRun([*arguments, "--", self._game])
            self._seconds = self._next_look = 0

            def body() -> Widget:
                clock = "{}:{:02}".format(*divmod(int(self._seconds), 60))
                words = Row([Text(run.step, grow=1), Text(clock, colour="muted")])
                return Column([words, Meter(run.share)])

            self._dialog = Dialog(f"Exporting {self._titles[self._game]}", body, [Answer("Stop")])
            self.app.ask(self._dialog)

    def _report(self, status: int, said: list[str]) -> None:
        self.close()
        self._dialog.close()
        words = "\n".join(said[-_MOST_LINES:]) or f"The export ended with status {status}."
        answers = [Answer("OK")]
        if status == 0:
            answers.append(Answer("Open folder", self._open_folder, "primary"))
        self.app.ask(Dialog("Not exported" if status else "Exported", words, answers, width=620))

    def _open_folder(self) -> None:
        open_folder(self.app, exports_folder())


def _why_barred(mod: Mod) -> str:
    return f"Exporting runs the code of {mod.title}, so switch that on first."


def _releases() -> dict[str, str]:
    """What a program can be copied from: this one, as "", and the archives that are at hand."""
    found = {"This computer": ""} if hasattr(sys, "frozen") else {}
    for folder in (exports_folder(), platformdirs.user_downloads_path()):
        for file in files_in(folder):
            if platform := _platform_of(file):
                found.setdefault(platform, str(file))
    return {file: platform for platform, file in found.items()}


def _platform_of(file: Path) -> str | None:
    stem = file.name.removesuffix(".zip").removesuffix(".tar.gz")
    system, _, processor = stem.removeprefix(f"tilewright-{__version__}-").partition("-")
    is_release = stem != file.name and stem.startswith("tilewright-") and system in _SYSTEMS
    return f"{_SYSTEMS[system]} {processor}" if is_release else None
