"""Where a siege is fought: on the endless board, unless a mode brings battlefields of its own."""

from ecs import Reader, rule
from plugins.siege.values import Values


@rule
def open_country(world: Reader) -> bool:
    """Whether play is on the endless board. If not, Siege has no fog, text board or rulebook."""
    return True


@rule
def own_view(world: Reader) -> str:
    """The `GameView` that shows this match in place of Siege's, as "package.module:Class"."""
    return ""


def foggy(world: Reader) -> bool:
    return world.values(Values).fog and open_country(world)
