"""Positions for the journey's tests."""

from plugins.siege_campaign.journey.components import Journey
from plugins.siege_campaign.journey.rules.army import units
from tests.plugins.siege_campaign.runs import run

KINDS = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
#: A King out of the way, and an enemy that keeps the battle going.
CORNERS = {(0, 0): "K", (7, 7): "p"}


def journey(seed=1, values=None, **options):
    return run(seed=seed, values={"road": "map", **(values or {})}, **options)


def position(layout, terrain=None, gold=0, **state):
    """Capitals are yours. A pair is a letter, or "" for a role alone, and its soldier's fields."""
    pairs = {at: (one, {}) if isinstance(one, str) else one for at, one in layout.items()}
    return {
        "rules": {"road": "map"},
        "points": gold,
        "pieces": [
            {
                "side": "white" if letter.isupper() else "red",
                "kind": KINDS[letter.lower()],
                "at": at,
            }
            for at, (letter, _) in pairs.items()
            if letter
        ],
        "soldiers": [{"at": at, **more} for at, (_, more) in pairs.items() if more],
        "terrain": [{"at": at, "kind": kind} for at, kind in (terrain or {}).items()],
        "journey": state,
    }


def battle(layout, terrain=None, relics=(), **fight):
    return run(scenario=position(CORNERS | layout, terrain, relics=list(relics), fight=fight))


def offered(layout, *deals, gold=0, **offer):
    offer = {"title": "A trade", "text": "", "sprite": "ui/star", "deals": list(deals), **offer}
    return run(scenario=position({(0, 0): "K"} | layout, gold=gold, offers=[offer]))


def hearts(match):
    return {at: one.hearts for at, one in units(match.world).items() if at not in CORNERS}


def progress(match):
    return match.world.one(Journey)
