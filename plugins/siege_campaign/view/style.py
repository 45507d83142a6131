"""The Campaign's sprites, and where they lie among Siege's."""

from ecs import Reader
from plugins.siege_campaign.values import Values

GROUND, GHOSTS, TARGETS, BADGES = 3.5, 5, 6, 8.5
LIFE, LANDING, SHELL, HELD = (f"siege-campaign/{n}" for n in ("life", "landing", "shell", "held"))


def relic_sprite(world: Reader, name: str) -> str:
    return f"{world.values(Values).relics[name].art}/{name}"
