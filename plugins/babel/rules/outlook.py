"""Answers for whoever is deciding: previews, odds, and why an action is closed."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ecs import Reader, Square
from plugins.babel.components import Babel, Turn, leader
from plugins.babel.indexes.invaders import Invader, hosts
from plugins.babel.rules.actions import Action, Muster, Pass
from plugins.babel.rules.ascent import RaiseBabel, full_height
from plugins.babel.rules.attack import Attack, Hit, present_defence, targets
from plugins.babel.rules.barter import Barter, barter_offers, barter_terms
from plugins.babel.rules.building import Build, building_sites
from plugins.babel.rules.confusion import forbidden
from plugins.babel.rules.marching import rounds_to_strike
from plugins.babel.rules.payouts import Payout, payout
from plugins.babel.rules.prestige import scores
from plugins.babel.rules.river import river_prestige
from plugins.babel.rules.schemes import DrawScheme
from plugins.babel.rules.steps import not_now
from plugins.babel.rules.tiles import drawn_tile
from plugins.babel.rules.walls import BuildWall, wall_sites
from plugins.babel.rules.wounds import SIDES_OF_DIE, face_needed
from plugins.babel.terms import BUILDINGS, HARVESTERS
from plugins.babel.values import Values

#: Each action by name, with its command.
ACTIONS: Mapping[str, type[Action]] = {
    **dict.fromkeys(BUILDINGS, Build),
    "wall": BuildWall,
    "babel": RaiseBabel,
    "attack": Attack,
    "muster": Muster,
    "scheme": DrawScheme,
    "barter": Barter,
    "pass": Pass,
}


def actions_of(world: Reader) -> dict[str, type[Action]]:
    """`ACTIONS`, and then those that mods add."""
    kinds = (kind for kind in world.ruleset.commands if issubclass(kind, Action))
    added = {kind.keyword(): kind for kind in kinds if kind not in ACTIONS.values()}
    return {**ACTIONS, **added, **ACTIONS}


class Preview(NamedTuple):
    payout: Payout
    river_prestige: int


def preview(world: Reader, at: Square, river: str = "") -> Preview:
    """What placing the drawn tile would bring."""
    return Preview(payout(world, at, drawn_tile(world).terrain), river_prestige(world, at, river))


def unavailable(world: Reader, action: str) -> str | None:
    """Why the active Leader cannot take an action on any square, or None if they can."""
    step = world.one(Turn).step
    if step != "action":
        return not_now(step)
    if reason := actions_of(world)[action].closed(world, action):
        return reason
    if action in HARVESTERS and not building_sites(world, action):
        return f"There is no free {HARVESTERS[action]} in a feature where you have no harvester."
    if action == "tower" and not building_sites(world, action):
        return "There is no free land in a feature without a Tower."
    if action == "wall" and not wall_sites(world):
        return "There is no unwalled edge between two land tiles."
    if action == "barter" and not barter_offers(world):
        return f"You have too little to barter {barter_terms(world)}."
    return None


def forbidden_actions(world: Reader) -> list[str]:
    """The actions that this round's Confusion closes to the active Leader."""
    return [action for action in actions_of(world) if forbidden(world, action)]


def glory_if_finished(world: Reader) -> list[int]:
    """Who would win if the active Leader added a piece: nobody, unless it is the last."""
    babel, totals = world.one(Babel), scores(world)
    if len(babel.pieces) + 1 != full_height(world):
        return []
    totals[world.progress.active] += world.values(Values).prestige.piece[babel.stage - 1]
    return [seat for seat, total in enumerate(totals) if total == max(totals)]


def hit_chance(world: Reader, invader: Invader) -> float:
    """The chance that one die hits this Host."""
    needed = face_needed(world, present_defence(world, invader))
    return (SIDES_OF_DIE + 1 - needed) / SIDES_OF_DIE


def kill_chance(world: Reader, invader: Invader) -> float:
    """The chance that the active Leader's Army, with no Tower's help, rolls enough to kill it."""
    dice, chance = leader(world).army, hit_chance(world, invader)
    return sum(
        math.comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits)
        for hits in range(invader.hits_left, dice + 1)
    )


def suggested_hits(world: Reader) -> list[Hit]:
    """A good way to give out the rolled dice, to be played in order. Some may be best unspent."""
    due = {invader.id: rounds_to_strike(world, invader) for invader in hosts(world)}
    # Ophanim let loose at the gate would take three pieces, where their Swarm takes one.
    wanted = [one for one in hosts(world) if not (one.traits.leaves and due[one.id] in (1, 2))]
    wanted.sort(key=lambda one: math.inf if (rounds := due[one.id]) is None else rounds)
    return share_dice(world, wanted)


def share_dice(world: Reader, wanted: Sequence[Invader]) -> list[Hit]:
    """Kill these Hosts in order, each with the lowest dice that will; then wound the rest."""
    dice, needs = sorted(world.one(Turn).dice), targets(world)
    living = [invader for invader in wanted if invader.id in needs]
    hits = []
    for only_to_kill in (True, False):
        for invader in list(living):
            faces = [face for face in dice if face >= needs[invader.id]][: invader.hits_left]
            if len(faces) == invader.hits_left or not only_to_kill:
                living.remove(invader)
                for face in faces:
                    dice.remove(face)
                    hits.append(Hit(face, invader.id))
    return hits
