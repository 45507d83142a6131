"""What each action gives, in the few words that fit on its button."""

from ecs import Reader, rule
from plugins.borderlines.components import selected
from plugins.borderlines.rules.borders import expansion_target, recruits
from plugins.borderlines.rules.treasury import Goods, number
from plugins.borderlines.values import Values


def each_turn(goods: Goods) -> str:
    gains = ", ".join(f"{number(amount, signed=True)} {name}" for name, amount in goods.items())
    return f"{gains or 'Nothing'} a turn"


@rule
def gives(world: Reader, action: str) -> str:
    """For the selected land, by the action's name under `costs` in rules.toml."""
    rates, land = world.values(Values).income, selected(world)
    match action:
        case "farm":
            return each_turn(Goods(rates.gold_per_farm, rates.food_per_farm))
        case "mine":
            return each_turn(Goods(iron=rates.iron_per_mine))
        case "create_route" | "link":
            return each_turn(Goods(rates.gold_per_route))
        case "recruit":
            return f"+{recruits(world)} army"
        case "expand":
            claim = expansion_target(world, land) if land.friendly else None
            return f"Claims {claim.name}" if claim else "Claims a neighbour"
    return "Marks the land"
