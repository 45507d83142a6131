"""A game's ladder: the challenges that it and its mods ship, by file name, then one's own."""

import contextlib
import secrets
from pathlib import Path
from typing import Any, NamedTuple

from ecs import InputError, Match
from ecs.challenges.judging import challenge_of
from ecs.core.values import overlay
from ecs.opening import new_match
from ecs.reading.files import read_mapping
from game.mods.catalog import Catalog
from game.mods.mod import Mod, has_a_goal
from game.storage.scenarios import own_scenarios


class Rung(NamedTuple):
    #: "PLUGIN/FILE", which its medal is stored under.
    id: str
    title: str
    #: The idea that it teaches, or else its goal.
    about: str
    #: The game, and then the mod that ships it after those that the mod needs.
    plugins: list[str]
    scenario: dict[str, Any]

    def start(self, catalog: Catalog) -> Match:
        game, *mods = self.plugins
        ruleset = catalog.build(game, mods)
        return new_match(ruleset, seed=secrets.randbits(63), scenario=self.scenario)


def ladder(catalog: Catalog, game: str) -> list[Rung]:
    mods = [m for m in catalog.mods_for(game) if m.needs_no_switch or catalog.is_enabled(m.id)]
    shipped = [rung for mod in (catalog.named(game), *mods) for rung in _rungs(catalog, mod)]
    own = [one for one in own_scenarios() if one.plugins[0] == game and has_a_goal(one.file)]
    return [*shipped, *(_rung(f"own:{file.parent.name}", plugins, file) for plugins, file in own)]


def rung_titled(catalog: Catalog, match: Match) -> Rung | None:
    """The rung that a match says it is, however it has been changed since."""
    challenge = challenge_of(match.world)
    if challenge is None or challenge.daily:
        return None
    rungs = ladder(catalog, match.ruleset.id)
    return next((rung for rung in rungs if rung.title == challenge.title), None)


def rung_of(catalog: Catalog, match: Match) -> Rung | None:
    """The rung that a match really is: played from its start, under its rules, by people."""
    if (rung := rung_titled(catalog, match)) is not None:
        with contextlib.suppress(InputError):
            opening = rung.start(catalog)
            if "seed" not in rung.scenario["challenge"]:
                opening = new_match(opening.ruleset, seed=match.world.seed, scenario=rung.scenario)
            return rung if began_as(match, opening) else None
    return None


def began_as(match: Match, opening: Match) -> bool:
    def terms(of: Match) -> object:
        plugins = [source.id for source in of.ruleset.sources]
        return plugins, of.setup.values, [seat.player for seat in of.seats], of.log.start

    return terms(match) == terms(opening)


def _rungs(catalog: Catalog, mod: Mod) -> list[Rung]:
    plugins = [plugin.id for plugin in catalog.with_needs(mod.id)]
    return [_rung(mod.id, plugins, file) for file in mod.challenges().values()]


def _rung(maker: str, plugins: list[str], file: Path) -> Rung:
    name = file.stem.lower()
    scenario = overlay({"title": name, "about": "", "challenge": {}}, read_mapping(file))
    title = str(scenario["challenge"].get("title", scenario["title"])).strip()
    about = scenario["about"] or scenario["challenge"].get("goal", "")
    return Rung(f"{maker}/{name}", title, str(about), plugins, scenario)
