"""A scenario being edited: its text, its history, and what the game makes of it."""

import contextlib
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ecs import InputError, Match, PluginFault
from ecs.challenges.section import KEY as CHALLENGE
from ecs.challenges.section import ChallengeSection
from ecs.opening import new_match
from ecs.reading.decoding import convert, key_form
from ecs.reading.files import parse_mapping, read_text
from ecs.reading.shapes import field_named
from game.editor import shapes
from game.editor.toml_text import Route, child, value_at, with_value
from game.mods.catalog import Catalog
from game.storage.atomic import write_atomically
from game.storage.drafts import StoredDraft, keep_draft
from game.storage.scenarios import free_file

UNTITLED = "Untitled"
MOST_UNDONE = 500
# All that a new draft's `[challenge]` holds. Without a goal, these are for test play alone.
_SEATING = "seed", "players", "bots"


class Draft:
    def __init__(
        self,
        catalog: Catalog,
        plugins: Sequence[str],
        text: str,
        file: Path | None = None,
        saved: str = "",
        name: str = "",
    ) -> None:
        """`saved` is what `file` held when it was last read or written."""
        self.ruleset = catalog.build(plugins[0], plugins[1:])
        self.plugins = [source.id for source in self.ruleset.sources]
        self.shape = shapes.scenario_shape(self.ruleset)
        self.file, self.saved, self.name = file, saved, name or secrets.token_hex(6)
        self._past: list[str] = []
        self._future: list[str] = []
        self._gesture: object = None
        self._show(new_match(self.ruleset))
        self._take(text.replace("\u00a0", " "))
        self._kept, self._text_when_saved = self.text, self.text if text == saved else None

    # Reading

    @property
    def title(self) -> str:
        return " ".join(str(child(self.written, "title") or "").split())[:60] or UNTITLED

    @property
    def has_goal(self) -> bool:
        terms = child(self.written, CHALLENGE)
        return isinstance(terms, dict) and any(
            value for key, value in terms.items() if key_form(key) not in _SEATING
        )

    @property
    def terms(self) -> ChallengeSection:
        """As much of `[challenge]` as can be read."""
        terms, sound = child(self.written, CHALLENGE), {}
        for key, value in terms.items() if isinstance(terms, dict) else ():
            with contextlib.suppress(InputError):
                convert({key: value}, ChallengeSection, CHALLENGE)
                sound[key_form(key)] = value
        return convert(sound, ChallengeSection, CHALLENGE)

    @property
    def finished_text(self) -> str:
        """What is saved and shared."""
        return self.text if self.has_goal else with_value(self.text, (CHALLENGE,), None)

    @property
    def unsaved(self) -> bool:
        return self.text != self._text_when_saved

    def value(self, route: Route) -> Any:
        """What it says there, or else what the game takes for granted."""
        written: Any = self.written
        granted: Any = self.granted
        for step in route:
            written, granted = child(written, step), _twin(granted, step, child(written, step))
            if written is None and isinstance(granted, list):
                written = granted
        if written is None and granted is None:
            field = field_named(shapes.shape_at(self.shape, route[:-1]), str(route[-1]))
            return field and shapes.default_of(field)
        return granted if written is None else written

    def start(self, bots: Sequence[str] = (), seed: int | None = None) -> Match:
        """A match of it, under its own seed or another."""
        terms, scenario = self.terms, self._position()
        if self.has_goal:
            written = child(self.written, CHALLENGE).items()
            scenario[CHALLENGE] = {
                k: v for k, v in written if seed is None or key_form(k) != "seed"
            }
        return new_match(
            self.ruleset,
            seed=self._seed if seed is None else seed,
            players=terms.table_size,
            bots=bots or terms.bots,
            scenario=scenario,
        )

    # Changing

    def put(self, route: Route, value: Any, gesture: object = None) -> None:
        """None removes what is there. Changes with the same `gesture` are undone as one."""
        text = self.text
        for depth in range(1, len(route)):
            part, granted = route[:depth], self.value(route[:depth])
            # Rule values are laid over the game's key by key. All else is replaced whole.
            merges = route[0] == "rules" and isinstance(granted, dict)
            if value_at(self.written, part) in (None, "none") and granted and not merges:
                whole = shapes.without_defaults(granted, shapes.shape_at(self.shape, part))
                text = with_value(text, part, whole)
                break
        if (text := with_value(text, route, value)) == self.text:
            return
        if gesture is None or gesture != self._gesture:
            self._past = [*self._past[1 - MOST_UNDONE :], self.text]
        self._gesture, self._future = gesture, []
        self._take(text)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    # Keeping

    def keep(self) -> None:
        """Store whatever is unsaved, so that it outlasts a kill."""
        if self._kept != self.text:
            self._kept = self.text
            file = str(self.file or "")
            stored = StoredDraft(self.title, self.plugins, self.text, file, self.saved)
            keep_draft(self.name, stored if self.unsaved else None)

    @property
    def changed_on_disk(self) -> bool:
        return self.file is not None and self.file.is_file() and read_text(self.file) != self.saved

    def save(self, *, as_new: bool = False) -> Path:
        file = free_file(self.plugins, self.title) if as_new or not self.file else self.file
        write_atomically(file, self.finished_text.encode())
        self.file, self.saved, self._text_when_saved = file, self.finished_text, self.text
        self._kept = self.text
        with contextlib.suppress(InputError):  # It is saved, even if its draft stays listed.
            keep_draft(self.name, None)
        return file

    @property
    def _seed(self) -> int:
        seed = self.terms.seed
        return 1 if seed is None else seed

    def _position(self) -> dict[str, Any]:
        return {key: value for key, value in self.written.items() if key_form(key) != CHALLENGE}

    def _travel(self, towards: list[str], behind: list[str]) -> None:
        if towards:
            behind.append(self.text)
            self._gesture = None
            self._take(towards.pop())

    def _take(self, text: str) -> None:
        self.written = parse_mapping(text, self.file.name if self.file else "the scenario")
        self.text = text
        #: Why it cannot be played, in the words of the rules.
        self.complaint: str | None = None
        players, position = self.terms.table_size, self._position()
        try:
            self._show(new_match(self.ruleset, seed=self._seed, players=players, scenario=position))
            if self.has_goal and (result := self.start().world.progress.result):
                self.complaint = f"{CHALLENGE}: it is {result} before anything is played"
        except (InputError, PluginFault) as error:
            self.complaint = str(error)

    def _show(self, match: Match) -> None:
        #: The last position that was possible.
        self.preview, setup = match, match.setup
        self.granted = match.state() | {"rules": setup.values, "preset": setup.preset}


def _twin(granted: Any, step: str | int, written: Any) -> Any:
    """The game may list things in another order, so an entry is known by its place or name."""
    for key in ("at", "name"):
        if isinstance(step, int) and isinstance(granted, list) and child(written, key) is not None:
            wanted = key_form(str(child(written, key)))
            return next((e for e in granted if key_form(str(child(e, key))) == wanted), None)
    return child(granted, step)
