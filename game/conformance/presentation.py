"""What players are shown can be shown: events, boards, the rulebook and art."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

import msgspec

from ecs import Entry, Event, Look, Match, Tone, unknown
from ecs.basics.errors import within
from ecs.challenges.conditions import parse_condition
from ecs.challenges.judging import measured_state
from ecs.core.events import seen_by
from ecs.core.faces import ICON, Face, faces_of
from ecs.core.ruleset import Ruleset
from ecs.core.standings import standings
from ecs.reading.files import read_text
from game.conformance.report import Promise, Violation, upholding
from game.mods.art import sound_files, sprite_files
from game.mods.mod import Mod, files_in
from game.ui.theme import is_hex_colour


class Showings:
    """Checks what is shown, and gathers the names of the art that it calls for."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        #: Who first asked for each name.
        self._sprites = {a.sprite: f"The achievement {a.id!r}" for a in ruleset.achievements}
        self._sounds: dict[str, str] = {}

    @upholding(Promise.EVENTS)
    def check_events(self, match: Match, events: Sequence[Event]) -> None:
        for event in events:
            name = type(event).__name__
            if event.tone not in get_args(Tone):
                raise Violation(f"{name}: {unknown('tone', str(event.tone), get_args(Tone))}")
            self._sounds.setdefault(event.sound, f"The event {name}")
            msgspec.json.encode(list(event.figures()))
            for achievement in self._ruleset.achievements:
                achievement.earned(match.world, event)
        for seat in _eyes(match):
            view = match.view(seat)
            for event in seen_by(events, seat):
                facts = event.as_json(view)
                _expect_text(facts["text"], f"{type(event).__name__}.describe")
                msgspec.json.encode(facts)

    @upholding(Promise.SHOWN)
    def check_boards(self, match: Match) -> None:
        for seat in _eyes(match):
            _expect_text(self._ruleset.text(match.view(seat)), "The function given to plugin.text")
            if type(score := match.state(seat)["score"]) is not int:
                raise Violation(f"The score must be a whole number, not {score!r}.")
            match.legal(seat)
        for standing in standings(match.world):
            if type(standing.score) is not int:
                raise Violation(f"A seat's score must be a whole number, not {standing.score!r}.")
        for seat in range(len(match.setup.seats)):
            for in_sight in self._ruleset.explainers:
                self._check_entries(in_sight(match.view(seat)), "plugin.explain")
        for look in match.world.all(Look):
            self._sprites.setdefault(look.sprite, "A Look")

    @upholding(Promise.RULEBOOK)
    def check_rulebook(self, match: Match) -> None:
        for chapters in self._ruleset.rulebook:
            for chapter in chapters(match.world):
                _expect_text(chapter.title, "A chapter's title")
                self._check_entries(chapter.entries, repr(chapter.title))
        for card, face in faces_of(match.world).items():
            self._check_face(face, f"The face of {card!r}")
        for token in self._ruleset.tokens.values():
            self._sprites.setdefault(token.sprite, f"The token {token.id!r}")
            if token.colour and not is_hex_colour(token.colour):
                raise Violation(f"The token {token.id!r}: write its colour like #c98a3b.")

    def _check_face(self, face: Face, whose: str) -> None:
        tokens, icons = self._ruleset.tokens, ICON.findall(face.text)
        self.note_sprites([face.art, *(icon for icon in icons if "/" in icon)], whose)
        for name in (*face.cost, *icons):
            if name not in tokens and "/" not in str(name):
                raise Violation(f"{whose}: {unknown('token', str(name), tokens)}")
        if face.colour and face.colour not in tokens and not is_hex_colour(face.colour):
            raise Violation(f"{whose}: write its colour like #3b7dd8, or as a token's id.")

    def _check_entries(self, entries: Iterable[Entry], place: str) -> None:
        for entry in entries:
            _expect_text(entry.title, f"A title in {place}")
            _expect_text(entry.text, f"The text of {entry.title!r}")
            self._sprites.setdefault(entry.sprite, f"The rulebook's {entry.title!r}")

    @upholding(Promise.SHOWN)
    def check_goals(self, match: Match) -> None:
        for goal in (goal for goals in self._ruleset.goals for goal in goals(match.world)):
            self._sprites.setdefault(goal.sprite, f"The goal {goal.words!r}")
            if not goal.on_square:
                with within(f"The goal {goal.words!r}"):
                    parse_condition(goal.when).check(measured_state(match.world))

    def note_sprites(self, names: Iterable[str], asker: str) -> None:
        for name in sorted(names):
            self._sprites.setdefault(name, asker)

    def missing_art(self) -> Iterator[str]:
        folders = [(s.id, s.folder) for s in self._ruleset.sources if s.folder]
        for what, wanted, files in (
            ("sprite", self._sprites, sprite_files(folders)),
            ("sound", self._sounds, sound_files(folders)),
        ):
            for name, asker in wanted.items():
                if name and name.lower() not in files:
                    yield f"{asker} names an {unknown(what, name, files):.200}"


@upholding(Promise.WINDOW)
def check_window_code(ruleset: Ruleset, mod: Mod) -> None:
    """A misnamed view raises in no file of the mod's, so it gets a message of its own."""
    prefix = f"{mod.package}."
    for target in (ruleset.view, *ruleset.layers):
        if not target.startswith(prefix):
            continue
        module, _, name = target.removeprefix(prefix).partition(":")
        place = module.lower().replace(".", "/")
        folder, _, stem = place.rpartition("/")
        file = files_in(mod.folder, folder, (".py",)).get(stem)
        file = file or files_in(mod.folder, place, (".py",)).get("__init__")
        path = f"{mod.id}/{place}.py"
        if file is None:
            raise Violation(f"There is no {path}.")
        if name not in re.findall(r"\w+", read_text(file)):
            raise Violation(f'{path} has no class {name!r}. Name one as "module:Class".')


def _eyes(match: Match) -> list[int | None]:
    return [None, *range(len(match.setup.seats))]


def _expect_text(value: Any, source: str) -> None:
    if not isinstance(value, str):
        raise Violation(f"{source} must give text, not {value!r:.80}.")
