"""From the match options of the command line or the new-game screen to a match."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs import InputError, Match, Outcome, PluginFault, let_bots_play
from ecs.formats.codes import decode_code
from ecs.formats.files import read_table, read_text
from ecs.formats.saves import Save, decode_save, load_save
from ecs.opening import new_match
from ecs.ruleset import Ruleset
from ecs.seats import Seat
from ecs.values import overlay
from game.mods.catalog import Catalog


@dataclass(frozen=True)
class MatchOptions:
    ruleset: str | None = None
    #: None draws a fresh one.
    seed: int | None = None
    preset: str | None = None
    #: `KEY=VALUE` texts, laid over `values`.
    settings: Sequence[str] = ()
    values: Mapping[str, Any] = field(default_factory=dict)
    players: int | None = None
    bots: Sequence[str] = ()
    seats: Sequence[Seat] = ()
    mods: Sequence[str] = ()
    #: A file, the name of one that a plugin ships, or the state object itself.
    scenario: Path | str | Mapping[str, Any] | None = None
    load: Path | None = None
    code: str | None = None


def start_match(catalog: Catalog, options: MatchOptions) -> Match:
    if options.load is not None:
        return open_save(catalog, decode_save(read_text(options.load), options.load.name))
    if options.code is not None:
        return open_save(catalog, decode_code(options.code, options.ruleset))
    if options.ruleset is None:
        raise InputError(f"name a game: {', '.join(game.id for game in catalog.games())}")
    ruleset = catalog.build(options.ruleset, options.mods)
    return new_match(
        ruleset,
        seed=secrets.randbelow(1_000_000) if options.seed is None else options.seed,
        preset=options.preset,
        values=overlay(options.values, ruleset.book.read_settings(options.settings)),
        players=options.players,
        bots=options.bots,
        seats=options.seats,
        scenario=_read_scenario(catalog, ruleset, options.scenario),
    )


def open_save(catalog: Catalog, save: Save) -> Match:
    """Go on from a save or a decoded code."""
    return load_save(catalog.build(save.ruleset, [mod.id for mod in save.mods]), save)


def command_in(line: str) -> str:
    """A line of a script without its comment, its byte-order mark and the spaces around it."""
    return re.split(r"(?:^|\s)#", line.replace("\ufeff", ""), maxsplit=1)[0].strip()


def play_line(match: Match, line: str, max_rounds: int | None = None) -> list[Outcome]:
    """The outcome of a command or of `undo`, and then those of the bots' replies."""
    if line.lower() == "undo":
        return [match.undo()]
    outcome = match.play(line)
    return [outcome, *let_bots_play(match, max_rounds)] if outcome.ok else [outcome]


def run_script(match: Match, path: Path) -> None:
    """Play a file of commands as `tilewright run` would, but stop at the first that is refused."""
    lines = read_text(path).split("\n")
    let_bots_play(match)
    for number, command in enumerate(map(command_in, lines), start=1):
        if command.lower() in ("", "code"):
            continue
        try:
            error = play_line(match, command)[0].error
        except PluginFault as fault:
            error = str(fault)
        if error:
            raise InputError(f"{path.name}, line {number}: {command[:60]!r} was refused: {error}")


def _read_scenario(
    catalog: Catalog, ruleset: Ruleset, scenario: Path | str | Mapping[str, Any] | None
) -> Mapping[str, Any] | None:
    if scenario is None or isinstance(scenario, Mapping):
        return scenario
    shipped: dict[str, Path] = {}
    for source in ruleset.sources:
        shipped |= catalog.mods[source.id].scenarios()
    file = Path(scenario)
    return read_table(file if file.exists() else shipped.get(str(scenario).lower(), file))
