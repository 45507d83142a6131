"""The Mods screen: switches, errors, the folder, and the way to export."""

from collections.abc import Callable
from functools import partial

from ecs import InputError
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from game.screens.file_manager import open_folder
from game.screens.page import Page, group, menu_art
from game.shell.shell import Shell
from game.storage.folders import mods_folder
from game.ui.containers import Column, Grid, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Switch
from game.ui.layout import Widget
from game.ui.widgets import Button, Text


def mod_switch(app: Shell, catalog: Catalog, mod: Mod, flipped: Callable[[], None]) -> Widget:
    """Turns a mod on or off. One that brings its own Python is only turned on after a warning."""

    def flip(on: bool) -> None:
        try:
            catalog.set_enabled(mod.id, on)
        except InputError as error:
            app.toast(str(error), "ui/warning", "bad")
        if on and (problem := catalog.probe(mod.id)):
            app.toast(problem, "ui/warning", "bad")
        app.read_art(menu_art(catalog))
        flipped()

    def ask_first(on: bool) -> None:
        if not (on and mod.has_code and mod.origin != "built-in"):
            flip(on)
            return
        warning = (
            f"{mod.title} contains Python, which runs with all your rights: it can read, change "
            "and send any of your files. Enable it only if you trust whoever wrote it."
        )
        answers = Answer("Leave it off"), Answer("Enable", lambda: flip(True), "danger")
        app.ask(Dialog("Run this mod's code?", warning, answers))

    return Switch(mod.title, catalog.is_enabled(mod.id), ask_first)


class Mods(Page):
    title = "Mods"

    def __init__(self, app: Shell, catalog: Catalog, export: Callable[[], None]) -> None:
        super().__init__(app)
        self._catalog, self._export = catalog, export

    def shown(self) -> None:
        catalog = self._catalog
        for name in filter(catalog.is_enabled, list(catalog.mods)):
            catalog.probe(name)
        self._clashes = [clash for game in catalog.games() for clash in catalog.clashes(game.id)]

    def body(self) -> Widget:
        catalog = self._catalog
        mods = [m for m in catalog.mods.values() if not m.needs_no_switch]
        # `play` on the command line adds a mode that is on, so it must be possible to turn it off.
        mods += [m for m in catalog.mods.values() if m.needs_no_switch and _left_on(catalog, m)]
        mods += [m for m in catalog.mods.values() if m.error and m not in mods]
        own = [self._row(mod) for mod in mods if mod.origin != "built-in"]
        empty = "Started with --safe, so these are left out." if catalog.safe else "None yet."
        advice = f"Put a mod's folder or zip in {mods_folder()} and press Reload."
        return Column(
            [
                group("Clashes", *(Text(clash, colour="hint") for clash in self._clashes)),
                group("Bundled", *(self._row(mod) for mod in mods if mod.origin == "built-in")),
                group("Yours", *own or [Text(empty)], Text(advice, "small", "muted")),
                Text("Switches apply to new games. A save keeps its own mods.", "small", "muted"),
            ],
            gap=12,
        )

    def footer(self) -> Widget:
        show = partial(open_folder, self.app, mods_folder())
        return Grid(
            [
                Button("Open folder", show, icon="ui/folder"),
                Button("Reload", self._reload, icon="ui/undo"),
                Button("Export", self._export, icon="ui/save"),
            ],
            columns=3,
        )

    def _row(self, mod: Mod) -> Widget:
        manifest = mod.manifest
        kind = "A new game" if mod.is_game else "Code" if mod.has_code else "Data"
        kind = f"{kind}, a mode" if mod.is_mode else kind
        needs = f" · needs {', '.join(map(str, manifest.needs))}" if manifest.needs else ""
        words = [
            Text(mod.title, "strong"),
            Text(f"{kind} · version {manifest.version}{needs}", "tiny", "muted"),
            Text(manifest.about, "small") if manifest.about else None,
            Text(mod.error, "small", "bad") if mod.error else None,
        ]
        switch = mod_switch(self.app, self._catalog, mod, self.shown)
        return Row([Column(words, gap=1, grow=1), switch], gap=12)

    def _reload(self) -> None:
        self._catalog.reload()
        self.app.forget_art()
        self.app.read_art(menu_art(self._catalog))
        self.shown()
        self.app.toast("Mods reloaded.")


def _left_on(catalog: Catalog, mod: Mod) -> bool:
    return mod.is_mode and catalog.is_enabled(mod.id)
