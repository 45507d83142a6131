"""The `campaign` key of a state: setting it up, checking it and writing it out."""

import copy
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec import Struct

from ecs import InputError, Reader, SetUp, Validate, World, unknown
from plugins.siege import api as siege
from plugins.siege_campaign.journey.values import on_the_map
from plugins.siege_campaign.rules.bosses import lives_of
from plugins.siege_campaign.rules.waves import sight_wave
from plugins.siege_campaign.run import Run, boss_of, boss_square, is_boss, last_wave
from plugins.siege_campaign.values import Army, Values


class Scenario(Struct):
    campaign: Run | None = None


def army(world: Reader) -> Army:
    values = world.values(Values)
    return values.armies[values.starting_army]


def formation(_plain: object, world: Reader) -> Sequence[Sequence[str]]:
    _check_values(world)
    return army(world).rows


def set_up(world: World, signal: SetUp) -> None:
    """Whatever a scenario leaves out is drawn, or follows from its pieces."""
    values, given = world.values(Values), signal.scenario(Scenario).campaign
    if on_the_map(world):
        if given:
            raise InputError('campaign: it needs the rule road = "short"')
        return
    run = copy.deepcopy(given) if given else Run(relics=list(army(world).relics))
    world.spawn(run)
    wanted = last_wave(world) // values.campaign.boss_every
    if len(run.bosses) < wanted:
        others = [name for name in values.bosses if name not in run.bosses]
        world.stream("bosses").shuffle(others)
        run.bosses = (run.bosses + others)[:wanted]
    _check_values(world)
    _check_names(world)
    if boss_square(world) and boss_of(world, run.wave):
        run.age, run.lives = max(1, run.age), run.lives or lives_of(world, run.wave)
    if world.progress.over:
        return
    if not run.age and not run.landings:
        sight_wave(world)
    run.company = run.company or next(iter(values.companies))
    if run.wave == last_wave(world) and run.age and not world.index(siege.Board).armies["red"]:
        world.progress.finish("won")


def validate(world: World, _signal: Validate) -> None:
    if len(world.each(Run)) != (not on_the_map(world)):
        raise InputError("campaign: there is exactly one, and only on the short road")
    if on_the_map(world):
        return
    _check_names(world)
    run, board, over = world.one(Run), world.index(siege.Board), world.progress.over
    boss = boss_of(world, run.wave)
    on_field = [piece.kind for piece in board.pieces.values() if is_boss(world, piece.kind)]
    if on_field != [boss] * bool(run.lives) or (run.lives and not (run.age and boss_square(world))):
        raise InputError("campaign: a boss is red, has lives, and stands only in its own wave")
    coming = [one.kind for one in run.landings if is_boss(world, one.kind)]
    if coming != [boss] * bool(boss and not run.age):
        raise InputError("campaign.landings: a boss lands with its own wave, and no other")
    if not run.company and not over:
        raise InputError("campaign.company: a wave needs one")
    if run.offer and siege.side_to_move(world) == "red":
        raise InputError("campaign.offer: relics are chosen in white's turn")


def _check_names(world: Reader) -> None:
    run, values = world.one(Run), world.values(Values)
    if run.wave > last_wave(world):
        raise InputError(f"campaign.wave: the last is {last_wave(world)}")
    if len(run.bosses) < last_wave(world) // values.campaign.boss_every:
        raise InputError("campaign.bosses: a wave is left without its boss")
    enemies = world.values(siege.Values).pieces.keys() - {siege.KING}
    check_known("campaign.bosses", "boss", run.bosses, values.bosses)
    check_known("campaign.relics", "relic", run.relics, values.relics)
    check_known("campaign.offer", "relic", run.offer, values.relics.keys() - set(run.relics))
    check_known("campaign.company", "company", filter(None, [run.company]), values.companies)
    check_known("campaign.landings", "enemy", (one.kind for one in run.landings), enemies)
    for key, listed in (("relics", run.relics), ("offer", run.offer)):
        if len(set(listed)) < len(listed):
            raise InputError(f"campaign.{key}: a relic is given twice")


def _check_values(world: Reader) -> None:
    """The kinds that the Campaign's values name are in Siege's, which they cannot see alone."""
    values, kinds = world.values(Values), world.values(siege.Values).pieces
    check_known("bosses", "piece", values.bosses, kinds)
    check_known(
        "armies", "piece", (kind for row in army(world).rows for kind in row if kind), kinds
    )
    for name, relic in values.relics.items():
        check_known(f"relics.{name}", "piece", filter(None, (relic.piece, *relic.against)), kinds)


def check_known(key: str, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{key}: {unknown(what, name, sorted(known))}")


def state(world: Reader) -> dict[str, Any]:
    return {"campaign": world.one(Run)}
