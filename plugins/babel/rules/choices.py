"""Listing the game's own actions in one pass, which is most of the work of random play."""

from operator import itemgetter

from ecs import Command, Reader, from_values
from plugins.babel.components import Babel, Round, WrathOmens, leader
from plugins.babel.rules.actions import Action
from plugins.babel.rules.confusion import forbidden
from plugins.babel.rules.outlook import ACTIONS
from plugins.babel.rules.stores import cost
from plugins.babel.terms import BUILDINGS, RESOURCES

# As their commands are registered.
_IN_ORDER = (*BUILDINGS, "wall", "babel", "muster", "barter", "pass", "attack", "scheme")
KINDS = tuple(dict.fromkeys(ACTIONS[name] for name in _IN_ORDER))

#: The actions that Confusion leaves open, each with its command and its price.
Menu = list[tuple[str, type[Action], tuple[int, ...]]]
_amounts = itemgetter(*RESOURCES)


def legal_actions(world: Reader) -> list[Command]:
    """What `options` gives for each of `KINDS`."""
    food, wood, brick, metal = _amounts(leader(world).goods)
    legal: list[Command] = []
    for name, kind, (f, w, b, m) in _menu(world):
        if w <= wood and f <= food and b <= brick and m <= metal and not kind.obstacle(world):
            legal += kind.aimed(world, name)
    return legal


def _menu(world: Reader) -> Menu:
    """Unless an Omen or a mod has a say, it is the same whenever these terms are."""
    this_round, wrapped = world.one(Round), world.ruleset.wrapped
    if cost in wrapped or forbidden in wrapped or world.each(WrathOmens):
        return _written_out(world)
    terms: tuple[object, ...] = this_round.confusion, world.one(Babel).stage
    if this_round.confusion == "fractured-command":
        active = world.progress.active
        terms += tuple(kind for kind, taker in this_round.taken.items() if taker != active)
    menus = _menus(world)
    if terms not in menus:
        menus[terms] = _written_out(world)
    return menus[terms]


def _written_out(world: Reader) -> Menu:
    nothing = dict.fromkeys(RESOURCES, 0)
    return [
        (name, ACTIONS[name], _amounts({**nothing, **cost(world, name)}))
        for name in _IN_ORDER
        if not forbidden(world, name)
    ]


@from_values
def _menus(_world: Reader) -> dict[tuple[object, ...], Menu]:
    return {}
