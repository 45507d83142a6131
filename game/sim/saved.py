"""People's saved games and tables: finding them, telling them apart, and counting them."""

import contextlib
import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ecs import Challenge, InputError, Match, counted
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.ruleset import Ruleset
from ecs.formats.saves import Save, decode_save
from ecs.matches.replay import Replay
from ecs.matches.seats import HUMAN, seat_table
from ecs.reading.files import parse_mapping, read_text
from game.launch import open_save
from game.mods.catalog import Catalog
from game.sim.figures import tally_of
from game.sim.games import Game, GameResult, game_of
from game.sim.holdings import Watcher, kinds_named, kinds_of
from game.sim.report import Report
from game.sim.summary import Count
from game.storage.folders import saves_folder
from game.storage.tables import is_stored, table_file
from game.table.notes import Notes

# docs/simulator.md states it.
MOST_FILES = 20_000
_MOST_CHANGES_SHOWN = 6


class Reading(NamedTuple):
    #: One for each game and set of rules, the most played first.
    reports: list[Report]
    #: Why each file that could not be read was left out.
    left_out: dict[str, str]
    #: The files that hold a game which another holds too.
    repeats: list[str]


def read_games(
    catalog: Catalog, files: Mapping[Path, bool], by: Sequence[str], *, pool: bool
) -> Reading:
    """With `pool`, games count together whatever their rule values."""
    left_out: dict[str, str] = {}
    copies: dict[tuple[str, int], list[_Copy]] = {}
    for file, named in files.items():
        with _leaving_out(file, left_out):
            text = read_text(file)
            # A folder has settings and records too.
            if named or "snapshot" in parse_mapping(text, file.name):
                save = decode_save(text, file.name)
                copies.setdefault((save.ruleset, save.snapshot.seed), []).append(_copy(file, save))
    groups: dict[object, _Group] = {}
    repeats = []
    for same_seed in copies.values():
        kept: list[_Copy] = []
        for copy in sorted(same_seed, key=lambda one: (one.ended, one.worth), reverse=True):
            if any(copy.is_part_of(other) for other in kept):
                repeats.append(str(copy.file))
                continue
            with _leaving_out(copy.file, left_out):
                _count(catalog, copy.file, groups, pool)
                kept.append(copy)
    if not groups:
        raise InputError(next(iter(left_out.values()), "there is no saved game there"))
    largest = sorted(groups.values(), key=lambda group: -len(group.games))
    kinds = kinds_named(by, [group.ruleset for group in largest])
    return Reading([group.report(kinds) for group in largest], left_out, sorted(repeats))


@contextlib.contextmanager
def _leaving_out(file: Path, left_out: dict[str, str]) -> Iterator[None]:
    try:
        yield
    except PLUGIN_FAILURES as error:
        left_out[str(file)] = str(error) if file.name in str(error) else f"{file.name}: {error}"


def files_in(paths: Sequence[Path]) -> dict[Path, bool]:
    """Each file, and whether it was asked for by name."""
    files: dict[Path, bool] = {}
    for path in paths:
        folders = [path] if path.is_dir() else []
        if not path.exists() and is_stored(table := str(path)):
            files[table_file(table)] = True
            folders = sorted(saves_folder().glob(f"match-{table}-game-*"))
        elif not folders:
            files[path] = True
        for folder, _, names in (found for top in folders for found in os.walk(top)):
            for file in (Path(folder, name) for name in names if name.lower().endswith(".json")):
                if file.is_file() and not file.name.startswith("."):
                    files.setdefault(file, False)
            if len(files) > MOST_FILES:
                raise InputError(f"{path} holds more than the limit of {MOST_FILES:,} JSON files")
    return dict(sorted(files.items()))


class _Copy(NamedTuple):
    """Enough of a save to tell whether another is the same game, at the same or a later moment."""

    file: Path
    #: Its match's id and mods, or nothing if it has no id.
    match: str
    #: Of its rules and starting position.
    start: bytes
    log: str
    ended: bool
    #: Of two copies, the greater is kept.
    worth: tuple[int, bool]

    def is_part_of(self, other: "_Copy") -> bool:
        # An autosave may hold moves that were taken back. Two hosts may give a table the same id.
        same_match = bool(self.match) and self.match == other.match and not self.ended
        return same_match or (self.start == other.start and other.log.startswith(self.log))


def _copy(file: Path, save: Save) -> _Copy:
    notes, summary = Notes.read(save.notes, ()), save.notes.get("summary")
    match_id = notes.match_id or (summary.get("match_id", "") if isinstance(summary, dict) else "")
    start = msgspec.json.encode([save.mods, save.values, save.start], order="sorted")
    ended = any(entity.get("progress", {}).get("result") for entity in save.snapshot.entities)
    log = "".join(f"{line}\n" for line in save.log)
    match = f"{match_id} {save.mods}" if match_id else ""
    worth = save.snapshot.steps, bool(notes.thinking)
    return _Copy(file, match, hashlib.sha256(start).digest(), log, ended, worth)


@dataclass
class _Group:
    """Games under the same rules."""

    ruleset: Ruleset
    #: Such as a tutorial or a challenge.
    occasion: str
    #: Each set of rule values that they were played under, as its preset and changes.
    rules: dict[bytes, tuple[str, list[str]]] = field(default_factory=dict)
    games: list[Game] = field(default_factory=list)

    def report(self, kinds: Sequence[str]) -> Report:
        ruleset, games = self.ruleset, self.games
        count = Count(kind for kind in kinds if kind in kinds_of(ruleset))
        unfinished = sum(game.row.outcome == "unfinished" for game in games)
        for game in games:
            to_finish = game.row.outcome == "unfinished" and unfinished < len(games)
            (count.set_aside if to_finish else count.add)(game)
        preset, changes = ("", []) if len(self.rules) > 1 else min(self.rules.values())
        sizes = Counter(len(game.seats) for game in games)
        unseen = len(changes) - _MOST_CHANGES_SHOWN
        conditions = [
            counted(len(games), "saved game"),
            f"{min(sizes)} to " * (len(sizes) > 1) + counted(max(sizes), "seat"),
            self.occasion,
            f"{len(self.rules)} sets of rule values" if len(self.rules) > 1 else "",
            preset and f"preset {preset}",
            *(f"mod {mod.id}" for mod in ruleset.mods),
            *changes[:_MOST_CHANGES_SHOWN],
            counted(unseen, "more change") if unseen > 0 else "",
        ]
        return Report(
            ruleset.id,
            [mod.id for mod in ruleset.mods],
            ruleset.title,
            ruleset.table.round_name,
            list(filter(None, conditions)),
            [count.summary(preset, changes, 0)],
            [games],
            saved=True,
            notices=list(self._notices(unfinished)),
        )

    def _notices(self, unfinished: int) -> Iterator[str]:
        if unfinished == len(self.games):
            yield "No game is finished, so each counts as far as it went."
        elif unfinished:
            games = counted(unfinished, "unfinished game counts", "unfinished games count")
            yield f"{games} only in action shares and thinking time."
        if lost := sum(game.tally is None for game in self.games):
            yield (
                f"{counted(lost, 'game')} cannot be replayed from the start under the present "
                "rules, so only the last position counts, and no figures."
            )


def _count(catalog: Catalog, file: Path, groups: dict[object, _Group], pool: bool) -> None:
    save = decode_save(read_text(file), file.name)
    match, notes = open_save(catalog, save), Notes.read(save.notes, ())
    game, ruleset = _game_in(match, save, file), match.ruleset
    timed = {n: time for n, time in notes.thinking.items() if n in range(len(game.seats))}
    challenges = (f"challenge {goal.title}".strip() for goal in match.world.all(Challenge))
    occasion = "the tutorial" if notes.lesson is not None else next(challenges, "")
    preset, values = match.setup.preset, match.setup.values
    rules = msgspec.json.encode([ruleset.book.resolve(preset), values], order="sorted")
    key = ruleset.id, tuple(mod.id for mod in ruleset.mods), occasion, None if pool else rules
    group = groups.setdefault(key, _Group(ruleset, occasion))
    group.rules[rules] = preset, list(_changes(*msgspec.json.decode(rules)))
    group.games.append(game._replace(thinking=timed))


def _game_in(match: Match, save: Save, file: Path) -> Game:
    """Its result is the saved position's, even if its log no longer leads there."""
    kinds, progress = kinds_of(match.ruleset), match.world.progress
    first, tally, watcher = 0, None, Watcher(match.world, kinds)
    with contextlib.suppress(InputError):
        replay = Replay(match.ruleset, match.setup, match.log)
        following = Watcher(replay.match.world, kinds)
        first = 0 if match.log.start.steps else replay.match.world.progress.active
        for outcome in iter(replay.step, None):
            following.look(outcome)
        if replay.verify(save.snapshot) and not match.log.start.steps:
            tally, watcher = tally_of(replay.match, match.log.start.figures), following
    row = GameResult(save.snapshot.seed, "unfinished", progress.round, 0, len(match), (), ())
    row = msgspec.structs.replace(row, bots=_players(match), first=first, file=str(file))
    return game_of(match, row)._replace(tally=tally, holdings=watcher.holdings())


def _players(match: Match) -> tuple[str, ...]:
    """A person who chose a name goes by it. One who gave up is not the bot that took over."""
    seats, gave_up = match.setup.seats, match.world.progress.resigned or ()
    usual = {seat.name for seat in seat_table(match.ruleset, len(seats))}
    people = (HUMAN if seat.name in usual else f"{HUMAN}:{seat.name}" for seat in seats)
    return tuple(
        person if seat.player == HUMAN or n in gave_up else seat.player
        for n, (seat, person) in enumerate(zip(seats, people, strict=True))
    )


def _changes(usual: Mapping[str, Any], played: Mapping[str, Any], path: str = "") -> Iterator[str]:
    """How rule values differ from those that the game has now. A whole card is one change."""
    for key in sorted(usual.keys() | played.keys()):
        was, now = usual.get(key), played.get(key)
        if key not in played:
            yield f"without {path}{key}"
        elif isinstance(now, dict):
            yield from (
                _changes(was, now, f"{path}{key}.")
                if isinstance(was, dict)
                else [f"with {path}{key}"]
            )
        elif now != was:
            text = now if isinstance(now, str) else msgspec.json.encode(now).decode()
            yield f"{path}{key}={text}"
