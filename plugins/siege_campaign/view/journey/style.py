"""The journey's colours and sprites, and the order in which things lie on the board."""

from ecs import Reader
from game.toolkit import Theme
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Stop
from plugins.siege_campaign.journey.values import SIZE, terms

THEME = Theme(
    background="#0b0f14",
    glow="#1b2530",
    panel="#111820",
    card="#1a242f",
    control="#263545",
    line="#324356",
    text="#eef3f8",
    muted="#9aabbf",
    accent="#3fd8ee",
    good="#62e08c",
    bad="#ff6f6b",
    hint="#ffd166",
)

GROUND, TERRAIN, WASH, MARKS, PIECES, ARROWS, BADGES, HARMS = 0, 1, 2, 4, 6, 7, 8, 9
MIDDLE = (SIZE - 1) / 2, (SIZE - 1) / 2
GOLD, SHIELD = "siege/points", "siege-campaign/shield-wall"


def role_sprite(world: Reader, name: str) -> str:
    role = terms(world).roles[name]
    return role.sprite or siege.sprite(world, "red", role.kind)


def stop_sprite(world: Reader, stop: Stop) -> str:
    if stop.kind == "boss":
        return role_sprite(world, stop.leader) if stop.leader else "siege-campaign/stop-elite"
    return f"siege-campaign/stop-{stop.kind}"


def goal_sprite(world: Reader, stop: Stop) -> str:
    """What sets one fight apart from others of its kind, if anything does."""
    if stop.leader:
        return role_sprite(world, stop.leader)
    return terms(world).objectives[stop.objective].sprite if stop.kind == "battle" else ""
