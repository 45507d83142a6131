"""How much the Hosts threaten, and what an Attack would do about it."""

from typing import NamedTuple

from ecs import Reader
from plugins.babel.components import Babel, leader
from plugins.babel.indexes.invaders import Invader, hosts
from plugins.babel.rules.hosts import pieces_felled
from plugins.babel.rules.marching import rounds_to_strike
from plugins.babel.rules.outlook import hit_chance
from plugins.babel.rules.towers import tower_shots

# How much killing a Host is worth, by the rounds until it strikes.
_URGENCY = (3.0, 1.7, 1.0, 0.55, 0.35, 0.2)
_FAR_OFF = 0.1
# A Host that no piece would stop threatens the game itself.
_MORTAL = 2.5
_MOST_THREATS = 12


class Threat(NamedTuple):
    rounds: int
    invader: Invader


def threats(view: Reader) -> list[Threat]:
    """The Hosts that have a route, soonest first. Of a horde, only the oldest are counted."""
    found = [
        Threat(rounds, invader)
        for invader in hosts(view)[:_MOST_THREATS]
        if (rounds := rounds_to_strike(view, invader)) is not None
    ]
    return sorted(found, key=lambda threat: threat.rounds)


def attack_worth(view: Reader, coming: list[Threat]) -> float:
    """Roughly, the pieces that an Attack would save."""
    dice, height = float(leader(view).army), len(view.one(Babel).pieces)
    covered = [shot.target for shot in tower_shots(view)]
    worth = 0.0
    for place, (rounds, invader) in enumerate(coming):
        chance = hit_chance(view, invader)
        needed = invader.hits_left + invader.traits.leaves
        from_tower = chance if invader in covered else 0
        from_army = min(dice * chance, needed - from_tower)
        # A die too low for this Host may still do for the next.
        dice -= from_army
        urgency = _URGENCY[rounds] if rounds < len(_URGENCY) else _FAR_OFF
        at_stake = pieces_felled(view, invader) * (_MORTAL if place >= height else 1)
        worth += (from_tower + from_army) / needed * urgency * at_stake
    return worth
