"""What ending your turn brings: the charges and barrages that were aimed, fire and landings."""

from msgspec.structs import replace

from ecs import Square
from plugins.siege.api import KING
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.rules.army import SQUARES, Unit
from plugins.siege_campaign.journey.rules.battle import Battle, body, plus


def onslaught(battle: Battle) -> None:
    """Each enemy strikes as it aimed. Then fire burns, and landings hit whoever blocks them."""
    for number, at in sorted([(one.number, at) for at, one in battle.units.items() if one.aim]):
        unit = battle.units.get(at)
        if unit is None or unit.number != number:
            moved = ((at, one) for at, one in battle.units.items() if one.number == number)
            at, unit = next(moved, (at, None))
        if unit and unit.aim and "meek" not in battle.effects(at, unit):
            _attack(battle, at, unit)
    for at in battle.burning:
        if at in battle.units and "wade" not in battle.units[at].gifts.effects:
            battle.hurt(at, 1, battle.rules.terrain[battle.ground[at]].name.lower())
    if blocked := [at for at in battle.landings if at in battle.units or at in battle.limbs]:
        battle.landings = {at: role for at, role in battle.landings.items() if at not in blocked}
        for at in filter(battle.units.__contains__, blocked):
            battle.hurt(at, 1, "a landing")
    if battle.objective.to_the_death and battle.turn > battle.objective.turns:
        for at in [at for at, one in battle.units.items() if one.kind == KING]:
            battle.hurt(at, 1, "despair")
    if battle.objective.goal == "hold":
        sides = [battle.units[at].side for at in battle.marks if at in battle.units]
        battle.held += sides.count("white") > sides.count("red")


def _attack(battle: Battle, at: Square, unit: Unit) -> None:
    barrage = unit.gifts.role and unit.gifts.role.barrage
    battle.units[at] = replace(unit, aim=(), moved=not barrage)
    if barrage:
        _bombard(battle, at, unit, barrage.leaves)
    elif (end := end_of_charge(battle, at, unit)) != at:
        if battle.standing(end):
            battle.strike(at, end)
            return
        battle.tell(news.Charged(unit.number, at, end))
        if not battle.effects(at, unit) & {"shoot", "rooted"}:
            battle.carry(at, end)
            battle.sink(end)


def end_of_charge(battle: Battle, at: Square, unit: Unit) -> Square:
    """It goes on until it meets a piece of either side, or can go no further."""
    first, end = plus(at, unit.aim[0]), at
    for line, _, may_strike in unit.gifts.lines[at]:
        for to in line if may_strike and line[0] == first else ():
            if other := battle.standing(to):
                return end if battle.is_covered(to, other, at) else to
            if to in battle.barred["red"]:
                break
            end = to
            if to in battle.halting and "wade" not in unit.gifts.effects:
                break
    return end


def _bombard(battle: Battle, at: Square, unit: Unit, leaves: str) -> None:
    own = body(at, unit)
    squares = [to for way in unit.aim if (to := plus(at, way)) in SQUARES and to not in own]
    battle.tell(news.Blasted(unit.number, tuple(squares)))
    if leaves:
        # What the last barrage left is gone, so that the field never fills.
        kept = {to: name for to, name in battle.ground.items() if name != leaves}
        bare = [to for to in squares if to not in kept and not battle.standing(to)]
        battle.lay(kept | dict.fromkeys((to for to in bare if to not in battle.landings), leaves))
    for to in dict.fromkeys(battle.limbs.get(to, to) for to in squares):
        if to in battle.units:
            battle.hurt(to, 1, unit)
