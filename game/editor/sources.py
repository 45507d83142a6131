"""Where a draft comes from: a match, a file, or work that was left unsaved."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from ecs import InputError, Match, PluginFault
from ecs.challenges.judging import challenge_of, own_state
from ecs.core.values import difference, leaves
from ecs.matches.seats import HUMAN
from ecs.opening import new_match
from ecs.reading.files import parse_mapping, read_mapping, read_text
from ecs.reading.shapes import field_named
from game.editor import shapes
from game.editor.draft import Draft
from game.editor.sharing import scenario_in
from game.editor.toml_text import Route, child, text_of
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.storage.drafts import StoredDraft
from game.storage.scenarios import own_scenarios

_GOAL_KEYS = "goal", "when", "by_round", "after_round", "silver", "gold", "hint"


def new_draft(catalog: Catalog, options: MatchOptions) -> Draft:
    """The opening of a game. Where it takes rivals, they are the ones that it suggests."""
    if options.daily:
        return draft_of(catalog, start_match(catalog, options))
    if options.ruleset and not (options.load or options.code or options.bots or options.players):
        ruleset = catalog.build(options.ruleset, options.mods)
        if len(ruleset.suggestion.bots) == ruleset.table.players[0] > 1:
            options = replace(options, bots=ruleset.suggestion.bots)
    if options.seed is None and not (options.load or options.code or options.scenario):
        options = replace(options, seed=1)
    return draft_of(catalog, start_match(catalog, options))


def draft_of(catalog: Catalog, match: Match) -> Draft:
    """As much of a position as its game's scenarios can say."""
    ruleset, setup = match.ruleset, match.setup
    scenario = shapes.without_defaults(own_state(match.world), shapes.scenario_shape(ruleset))
    if setup.preset != ruleset.book.preset_named(None):
        scenario["preset"] = setup.preset
    if rules := difference(ruleset.book.resolve(setup.preset), setup.values):
        scenario["rules"] = rules
    painted = {brush.key for palette in ruleset.palettes for brush in palette(match.world)}
    scenario = {"title": "", **_pruned(match, scenario, painted), "challenge": _terms(match)}
    return Draft(catalog, [source.id for source in ruleset.sources], text_of(scenario))


def draft_from_file(catalog: Catalog, file: Path, plugins: Sequence[str]) -> Draft:
    """It is saved back to its file, unless that is JSON or came with the game."""
    text, folders = scenario_text(file), file.resolve().parents
    others = (mod for mod in catalog.mods.values() if mod.origin != "user" or mod.path.is_file())
    in_place = text == read_text(file) and all(m.folder.resolve() not in folders for m in others)
    return Draft(catalog, plugins, text, file.resolve() if in_place else None, text * in_place)


def draft_from_code(catalog: Catalog, pasted: str) -> Draft | None:
    """None unless there is a challenge's code in it."""
    if (shared := scenario_in(pasted)) is None:
        return None
    if missing := [name for name in shared.plugins if name not in catalog.mods]:
        raise InputError(f"It needs {', '.join(missing)}, which is not installed.")
    return Draft(catalog, *shared)


def apply_options(draft: Draft, options: MatchOptions) -> None:
    """As changes, which can be undone."""
    changes: dict[Route, Any] = {
        ("preset",): options.preset and draft.ruleset.book.preset_named(options.preset),
        ("challenge", "seed"): options.seed,
        ("challenge", "players"): options.players,
        ("challenge", "bots"): list(options.bots) or None,
    }
    book = draft.ruleset.book
    settings = book.read_settings(options.settings)
    # A scenario holds another sheet as its differences from the game's own.
    sheets = {
        key: value for key, value in book.resolve(None, settings).items() if key in book.sheets
    }
    settings = {key: value for key, value in settings.items() if key not in sheets}
    for key, value in leaves(settings | difference(book.resolve(), sheets)):
        changes["rules", *key.split(".")] = value
    for route, value in changes.items():
        if value is not None:
            draft.put(route, value)


def is_a_save(file: Path) -> bool:
    return file.is_file() and child(read_mapping(file), "snapshot") is not None


def resumed_draft(catalog: Catalog, name: str, stored: StoredDraft) -> Draft:
    file = Path(stored.file) if stored.file else None
    return Draft(catalog, stored.plugins, stored.text, file, stored.saved, name)


def scenario_text(file: Path) -> str:
    if not (text := read_text(file)).strip():
        raise InputError(f"{file.name} is empty")
    scenario = parse_mapping(text, file.name)
    return text_of(scenario) if text.lstrip().startswith("{") else text


def games_for(catalog: Catalog, file: Path) -> list[list[str]]:
    """A scenario names no game, so these are the ones that fit it best, each with its mods."""
    for own in own_scenarios():
        if own.file.resolve() == file.resolve():
            return [own.plugins]
    for mod in catalog.mods.values():
        if not mod.error and file.resolve().is_relative_to(mod.folder.resolve() / "scenarios"):
            return [[each.id for each in catalog.with_needs(mod.id)]]
    scenario = parse_mapping(scenario_text(file), file.name)
    fits = list(_fits(catalog, scenario))
    best = max((fit for fit, _ in fits), default=None)
    if best is None or best[:2] == (False, 0):
        raise InputError(f"{file.name} is not a scenario of any game that is installed")
    return [plugins for fit, plugins in fits if fit == best]


def _fits(
    catalog: Catalog, scenario: Mapping[str, Any]
) -> Iterator[tuple[tuple[bool, int, int], list[str]]]:
    """Whether it can be played, how many of its keys are known, and how few mods that takes."""
    for game in catalog.games():
        for mod in filter(catalog.may_run, [game, *catalog.mods_for(game.id)]):
            plugins, known, playable = [each.id for each in catalog.with_needs(mod.id)], 0, False
            with contextlib.suppress(InputError, PluginFault):
                ruleset = catalog.build(game.id, plugins[1:])
                shape = shapes.scenario_shape(ruleset)
                known = sum(field_named(shape, key) is not None for key in scenario)
                playable = bool(new_match(ruleset, scenario=scenario))
            yield (playable, known, -len(plugins)), plugins


def _pruned(match: Match, scenario: dict[str, Any], painted: set[str]) -> dict[str, Any]:
    """Without the keys that go without saying, which then follow whatever else is changed."""

    def states(tried: Mapping[str, Any]) -> object:
        with contextlib.suppress(InputError, PluginFault):
            players, seeds = match.setup.players, (match.world.seed, 2, 3)
            return [
                new_match(match.ruleset, seed=seed, players=players, scenario=tried).state()
                for seed in seeds
            ]
        return None

    if (whole := states(scenario)) is not None:
        for key in [key for key in scenario if key not in painted]:
            shorter = {other: value for other, value in scenario.items() if other != key}
            scenario = shorter if states(shorter) == whole else scenario
    return scenario


def _terms(match: Match) -> dict[str, Any]:
    terms: dict[str, Any] = {}
    if (challenge := challenge_of(match.world)) and challenge.when:
        held = msgspec.to_builtins(challenge)
        terms = {key: held[key] for key in _GOAL_KEYS if held.get(key)}
    terms["seed"] = match.world.seed
    if match.setup.players != match.ruleset.table.players[0]:
        terms["players"] = match.setup.players
    if match.people() and len(match.people()) < len(match.setup.seats):
        terms["bots"] = [seat.player for seat in match.setup.seats]
    elif not match.people() and match.setup.players > 1:
        terms["bots"] = [HUMAN, *(seat.player for seat in match.setup.seats[1:])]
    return terms
