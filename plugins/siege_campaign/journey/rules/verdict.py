"""Who has won a battle, and what losing one costs."""

from msgspec.structs import replace

from plugins.siege.api import KING
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.onslaught import onslaught


def foresee(battle: Battle) -> None:
    """All that ending the turn brings, a retreat included."""
    onslaught(battle)
    if verdict(battle, time_passed=True) is False:
        retreat(battle)


def retreat(battle: Battle) -> None:
    """Falling back hurts the King, whatever its shield."""
    for at in sorted(at for at, one in battle.units.items() if one.kind == KING)[:1]:
        battle.units[at] = replace(battle.units[at], shield=False)
        battle.hurt(at, battle.rules.retreat, "the retreat")


def verdict(battle: Battle, *, time_passed: bool = False) -> bool | None:
    """Whether the objective is won or lost, or None while it is open."""
    objective, everyone = battle.objective, battle.units.values()
    if objective.wards:
        wards = sum(one.side == "white" and bool(one.role) for one in everyone)
        if wards < max(1, objective.count):
            return False
    match objective.goal:
        case "clear":
            left = sum(one.side == "red" for one in everyone)
            won = not battle.landings and left <= objective.count
        case "slay":
            won = not any(one.gifts.role and one.gifts.role.leader for one in everyone)
        case "reach":
            there = (battle.units[at] for at in battle.marks if at in battle.units)
            won = any((one.role or one.kind) == objective.who for one in there)
        case "hold":
            won = battle.held >= objective.count
        case "gather":
            won = not battle.marks
        case "last":
            won = time_passed and battle.turn >= objective.turns
    is_late = time_passed and battle.turn >= objective.turns and not objective.to_the_death
    return won or (False if is_late else None)
