"""What comes from outside: a pasted code, or a file that is dropped on the window."""

import contextlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from ecs import InputError
from ecs.reading.files import parse_mapping, read_text
from game.editor import sources
from game.editor.draft import Draft
from game.launch import MatchOptions
from game.mods import archives
from game.mods.catalog import Catalog
from game.mods.discovery import read_mod
from game.mods.install import install
from game.mods.manifest import MANIFEST
from game.mods.mod import Mod
from game.screens.page import menu_art
from game.shell.shell import Shell
from game.storage.scenarios import own_scenarios
from game.ui.dialog import Answer, Dialog


class Destinations(Protocol):
    def edit(self, draft: Draft) -> None: ...
    def start(self, options: MatchOptions) -> None: ...
    def mods(self) -> None: ...


class Arrivals:
    """Nothing that arrives is run. It opens under the games and mods that may run already."""

    def __init__(self, app: Shell, catalog: Catalog, go: Destinations) -> None:
        self._app, self._catalog, self._go = app, catalog, go

    def code(self, text: str) -> None:
        with self._app.explaining("That code does not open"):
            if not text.strip():
                raise InputError("Nothing was pasted. Copy a code, and then paste it here.")
            if not self.challenge_code(text):
                self._go.start(MatchOptions(code=text))

    def challenge_code(self, text: str) -> bool:
        """Returns whether `text` holds one."""
        if draft := sources.draft_from_code(self._catalog, text):
            self._offer(draft)
        return draft is not None

    def file(self, path: Path) -> None:
        with self._app.explaining(f"{path.name[:40]} does not open"):
            if path.name.lower() == MANIFEST:
                self._offer_mod(path.parent)
            elif path.is_dir() or path.suffix.lower() == ".zip":
                self._offer_mod(path)
            elif path.suffix.lower() in (".toml", ".json") or _holds_keys(path):
                self._open_written(path)
            elif path.suffix.lower() == ".txt":
                self.code(read_text(path))
            else:
                raise InputError("Drop a save, a scenario, or a mod's folder or zip.")

    def _open_written(self, path: Path) -> None:
        if sources.is_a_save(path):
            self._go.start(MatchOptions(load=path))
            return

        def offer(plugins: Sequence[str]) -> None:
            with self._app.explaining(f"{path.name[:40]} does not open"):
                self._offer(sources.draft_from_file(self._catalog, path, plugins))

        fitting = sources.games_for(self._catalog, path)
        if len(fitting) == 1:
            offer(fitting[0])
            return
        answers = [Answer(self._catalog.named(f[-1]).title, partial(offer, f)) for f in fitting]
        words = f"{path.name} fits more than one."
        self._app.ask(Dialog("Which game is it for?", words, [*answers, Answer("Cancel")]))

    def _offer(self, draft: Draft) -> None:
        game, *mods = draft.plugins
        play = partial(self._go.start, MatchOptions(game, mods=mods, scenario=draft.written))
        edit = Answer("Edit", partial(self._go.edit, draft))

        def add() -> None:
            with self._app.explaining("Not added"):
                if not _is_kept(draft):
                    draft.save(as_new=True)
                play()

        kind = "challenge" if draft.has_goal else "position"
        about = [str(draft.value(("about",)) or "")[:300], draft.terms.goal]
        words = "\n\n".join(filter(None, [f"A {kind} for {draft.ruleset.title}.", *about]))
        answers = [Answer("Keep and play", add, "primary"), Answer("Play once", play), edit]
        if draft.complaint:
            words, answers = f"It cannot be played as it is: {draft.complaint}", [edit]
        self._app.ask(Dialog(draft.title, words, [*answers, Answer("Cancel")], width=620))

    def _offer_mod(self, path: Path) -> None:
        if self._app.web_page:
            raise InputError("A web page installs no mods. It opens saves, scenarios and codes.")
        if any(mod.path.resolve() == path.resolve() for mod in self._catalog.mods.values()):
            self._go.mods()
            return
        mod = read_mod(path, "user")
        archives.forget_copy(path)
        if mod.error:
            raise InputError(mod.error)
        old = self._catalog.mods.get(mod.id)
        words = [
            f"{mod.title}, version {mod.manifest.version}. {mod.manifest.about}".strip(),
            f"It takes the place of your version {old.manifest.version}." if old else "",
            "It contains Python. None of that runs until you switch it on under Mods."
            if mod.has_code
            else "It holds no code, and is switched on at once.",
        ]
        answers = Answer("Install", partial(self._install, path), "primary"), Answer("Cancel")
        self._app.ask(Dialog("Install this mod?", "\n\n".join(filter(None, words)), answers))

    def _install(self, path: Path) -> None:
        with self._app.explaining("Not installed"):
            mod = install(self._catalog, path, replace=True)
            if mod.has_code or mod.error:
                self._go.mods()
                return
            self._catalog.set_enabled(mod.id, True)
            self._app.read_art(menu_art(self._catalog))
            self._welcome(mod)

    def _welcome(self, mod: Mod) -> None:
        game, *mods = (each.id for each in self._catalog.with_needs(mod.id))
        title, answers = self._catalog.named(game).title, [Answer("OK")]
        words = f"It applies to new games of {title}."
        for file in list(mod.challenges().values())[:1]:
            words = f"You will find it among {title}'s challenges."
            play = partial(self._go.start, MatchOptions(game, mods=mods, scenario=file))
            answers.insert(0, Answer("Play it now", play, "primary"))
        self._app.ask(Dialog(f"{mod.title} is installed", words, answers))


def _holds_keys(path: Path) -> bool:
    """Notepad adds .txt to the name of whatever it saves."""
    with contextlib.suppress(InputError):
        return path.suffix.lower() == ".txt" and bool(parse_mapping(read_text(path), path.name))
    return False


def _is_kept(draft: Draft) -> bool:
    files = [own.file for own in own_scenarios() if own.plugins == draft.plugins]
    return any(read_text(file) == draft.finished_text for file in files)
