"""The tactician between battles: what each road and each deal is worth to the army as it is."""

import functools

from ecs import Reader
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Journey, Stop
from plugins.siege_campaign.journey.rules import deals, maps
from plugins.siege_campaign.journey.rules.army import Unit, army
from plugins.siege_campaign.journey.rules.road import Pick, Travel
from plugins.siege_campaign.journey.values import Deal, Perk, Relic, terms

#: Everything is weighed in gold.
_PIECES = {"pawn": 16, "knight": 40, "bishop": 38, "rook": 52, "queen": 75}
_EFFECTS = {
    "shoot": 24, "heavy": 22, "cleave": 22, "quake": 14, "daze": 26, "again": 14, "rally": 30,
    "free": 34, "vault": 8, "wade": 10, "steady": 6, "cover": 14, "thorns": 16, "shield": 26,
    "reach": 20, "hearts": 22, "mend": 24, "orders": 130, "drills": 30, "income": 6,
}  # fmt: skip


def best_road(world: Reader, prefers: str = "") -> Travel:
    """The first step of the best way to the boss. Nearer stops count for more.

    A kind of stop that it `prefers` is taken whenever it can be, which measures the balance.
    """
    journey, hurt = world.one(Journey), sum(_healing(one, 9) for one in army(world).values())
    gold = world.one(siege.Tally).points
    now: dict[str, float] = {
        "battle": 22 - hurt / 5,
        "elite": 75 - 0.8 * hurt,
        "event": 20,
        "camp": max(24, hurt),
        "shop": min(gold, 120) / 2 - 8,
        "boss": 0,
    }
    later: dict[str, float] = {
        "battle": 18,
        "elite": 48,
        "event": 20,
        "camp": 32,
        "shop": 12 + gold / 5,
        "boss": 0,
    }

    if prefers:
        now[prefers] = later[prefers] = 1000

    @functools.cache
    def beyond(stop: Stop) -> float:
        return 0.7 * max((later[s.kind] + beyond(s) for s in maps.after(journey, stop)), default=0)

    worths = [now[stop.kind] + beyond(stop) for stop in maps.ahead(journey)]
    return Travel(worths.index(max(worths)) + 1)


def best_pick(world: Reader) -> Pick:
    offer = world.one(Journey).offers[0]
    picks = [pick for pick in world.legal(Pick) if isinstance(pick, Pick)]
    return max(picks, key=lambda pick: worth(world, offer.deals[pick.choice - 1]))


def worth(world: Reader, deal: Deal) -> float:
    rules, journey, ours = terms(world), world.one(Journey), army(world)
    rows_left = len(rules.rows) + 1 - len(journey.path)
    # Gold is of no use once the last shop is behind.
    is_late = journey.act == len(rules.acts) and rows_left < 3
    total = deal.gold * (0.1 if is_late else 0.7) - deal.menace * rows_left / 3
    each = [_to_one(world, deal, one) for one in deals.subjects(world, deal).values()]
    total += max(each, default=0) if deal.who == "chosen" else sum(each)
    if deal.recruit:
        total += _PIECES.get(deal.recruit, 40) * min(1.6, 6 / len(ours)) + 12 * bool(deal.trait)
    if relic := rules.relics.get(deal.relic):
        total += _relic(relic, list(ours.values()))
    if deal.fight:
        total += 40 - sum(_healing(one, 9) for one in ours.values())
    return total


def _to_one(world: Reader, deal: Deal, unit: Unit) -> float:
    own = _PIECES.get(unit.kind, 40)
    if deal.leaves:
        return -own - 15 * len(unit.traits)
    total = _healing(unit, deal.hearts) + 2.5 * deal.captures
    if deal.becomes:
        total += _PIECES.get(deal.becomes, 40) - own + 3 * len(unit.traits)
    if deal.trait:
        trait = terms(world).traits.get(deal.trait)
        total += (_perk(trait) if trait else 26) * (0.6 + own / 100)
    return total


def _healing(unit: Unit, hearts: int) -> float:
    """A heart counts for more the fewer there are, and a King's for most."""
    low, high = sorted((unit.hearts, min(unit.gifts.most_hearts, unit.hearts + hearts)))
    each = 50 if unit.kind == siege.KING else 6 + _PIECES.get(unit.kind, 40) / 5
    return sum(each / n for n in range(max(1, low), high)) * (1 if hearts > 0 else -1)


def _perk(perk: Perk) -> float:
    return _EFFECTS.get(perk.effect, 0) * perk.amount


def _relic(relic: Relic, ours: list[Unit]) -> float:
    bearers = [
        one for one in ours if relic.piece in ("", one.kind) and (one.name or not relic.veterans)
    ]
    share = sum(0.5 if one.kind == "pawn" else 0.9 for one in bearers)
    if relic.on or relic.effect in ("orders", "drills", "income"):
        share = 1
    return _perk(relic) * share - 2 * relic.menace + 10
