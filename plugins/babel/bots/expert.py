"""The expert rival: what BABEL lends to the `search` bot."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from ecs import Command, Plugin, Reader, SeatView, Stream, World
from plugins.babel.bots.acting import Deliberation
from plugins.babel.bots.budget import Budget
from plugins.babel.bots.characters import CHARACTERS
from plugins.babel.bots.danger import threats
from plugins.babel.components import (
    Babel,
    ConfusionDeck,
    Hand,
    Leader,
    Round,
    SchemeDeck,
    Turn,
    hand,
)
from plugins.babel.indexes.board import Board
from plugins.babel.position.checks import confusion_cards, scheme_cards
from plugins.babel.rules.ascent import full_height
from plugins.babel.rules.schemes import DrawScheme, FrenziedWorks
from plugins.babel.rules.turns import Continue
from plugins.babel.terms import HIDDEN, Resource
from plugins.babel.values import Values

_ARCHITECT = CHARACTERS[0]
_WITHOUT_THE_GLORY = 0.5
# The Prestige that each of these went on to earn, fitted to 500 games among the characters.
# The first three are for a whole game, and dwindle as the tower rises.
_DIE, _TOWER, _HARVESTER = 1.8, 2.3, 1.4
_RESOURCE, _SCHEME = 0.3, 0.5


def lend_to_search(plugin: Plugin) -> None:
    plugin.resample(deal_unseen_cards)
    plugin.guide_search(
        evaluate=prospects,
        playout=_ARCHITECT.name,
        rounds=1,
        shortlist=worth_weighing,
        shared_win=_WITHOUT_THE_GLORY,
        strengths={"Quick rival": 8, "Expert rival": 48, "Master rival": 200},
    )


def worth_weighing(view: SeatView) -> Iterator[Command]:
    """The best of each kind of action. Tiles, dice and Hosts are left to the architect's habits."""
    step = view.one(Turn).step
    if step == "action":
        deliberation = Deliberation(view, _ARCHITECT)
        if not (view.values(Values).barter.free and deliberation.barter()):
            yield from (command for _, command in deliberation.wishes())
            yield DrawScheme()
    elif step == "bonus":
        yield from (FrenziedWorks(), Continue())


def prospects(world: Reader, seat: int) -> float:
    """The tower must stand first, and then the glory is worth as much again."""
    left, budget = 1 - len(world.one(Babel).pieces) / full_height(world), Budget(world)
    glory = _chance_of_glory(world, seat, left, budget.share)
    # Patience wears thin, so that nobody holds up the tower for ever to catch up.
    patience = max(8, 30 - world.progress.round / 2)
    safety = math.exp(-_rounds_to_go(world, left, budget) / patience)
    return safety * (_WITHOUT_THE_GLORY + (1 - _WITHOUT_THE_GLORY) * glory)


def _rounds_to_go(world: Reader, left: float, budget: Budget) -> float:
    """As the same games went: Hosts slow the work, and goods, Armies and harvesters speed it."""
    coming, leaders = threats(world), world.all(Leader)
    buildings = world.index(Board).buildings.values()
    means = 2 * sum(one.army for one in leaders) + 2.5 * sum(b.kind != "tower" for b in buildings)
    whole_tower = max(10, 27 - means / len(leaders)) - 3 * budget.readiness()
    whole_tower += sum(threat.invader.hits_left for threat in coming)
    return left * whole_tower + sum(2 / (threat.rounds + 1) for threat in coming)


def _chance_of_glory(
    world: Reader, seat: int, left: float, share: Mapping[Resource, float]
) -> float:
    promise = []
    for one in world.all(Leader):
        useful = sum(min(held, 2 * share[name]) for name, held in one.goods.items())
        in_hand = _RESOURCE * useful + _SCHEME * len(hand(world, one.seat))
        promise.append(one.prestige + in_hand + _DIE * one.army * left)
    for building in world.index(Board).buildings.values():
        promise[building.owner] += (_TOWER if building.kind == "tower" else _HARVESTER) * left
    doubt = 1.5 + 2 * min(1, 3 * left)
    weights = [math.exp((points - max(promise)) / doubt) for points in promise]
    return weights[seat] / sum(weights)


def deal_unseen_cards(world: World, _seat: int, dice: Stream) -> None:
    """A pile has no order, so only the others' hands are left to chance."""
    confusion, schemes, hands = world.one(ConfusionDeck), world.one(SchemeDeck), world.all(Hand)
    face_up = Counter([world.one(Round).confusion or "", *confusion.discards])
    confusion.pile = list((confusion_cards(world) - face_up).elements())
    known = Counter([*schemes.discards, *(card for held in hands for card in held.cards)])
    schemes.pile = list((scheme_cards(world) - known).elements())
    for held in hands:
        held.cards = [
            schemes.pile.pop(dice.below(len(schemes.pile))) if card == HIDDEN else card
            for card in held.cards
        ]
