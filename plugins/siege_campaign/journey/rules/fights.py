"""The course of a battle in the world: it begins, the sides take turns, and it is settled."""

from collections.abc import Callable

from msgspec.structs import replace

from ecs import Reader, Square, World
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import (
    Fallen,
    Fight,
    Ground,
    Journey,
    Patch,
    Stop,
)
from plugins.siege_campaign.journey.rules import enemy, fields, news, offers
from plugins.siege_campaign.journey.rules.army import army, bonus, muster, post, units
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.onslaught import onslaught
from plugins.siege_campaign.journey.rules.verdict import retreat, verdict
from plugins.siege_campaign.journey.values import terms
from plugins.siege_campaign.rules.waves import CampaignWon
from plugins.siege_campaign.values import Values as Ranks


def begin(world: World, stop: Stop) -> None:
    world.one(Journey).fight = Fight(stop.objective, stop.kind, stop.field)
    battle, dice = Battle(world), world.stream("battles")
    battle.lay(fields.deal_ground(world, stop.field, dice))
    fields.deploy(world, battle, stop.leader or battle.objective.quarry, dice)
    fields.sight_landings(world, battle, dice)
    enemy.Advance(battle, dice).carry_out()
    world.emit(news.BattleBegan(stop.objective, stop.field, stop.leader))
    _record(world, battle)


def no_battle(world: Reader, _command: object = None) -> str | None:
    journey = world.one(Journey)
    if journey.fight:
        return None
    return f"There is no battle now. {'Pick a choice' if journey.offers else 'Travel on'} first."


def not_ready(
    plain: Callable[[Reader, Square], str | None], world: Reader, at: Square
) -> str | None:
    if siege.side_to_move(world) == "red":
        return "The enemy moves by itself."
    if reason := no_battle(world) or plain(world, at):
        return reason
    battle = Battle(world)
    if not battle.is_ready(at):
        return "You have no orders left in this turn."
    unit = battle.units[at]
    if not unit.stepped or battle.moves(at):
        return None
    why = "cannot strike there" if "meek" in battle.effects(at, unit) else "has nobody to strike"
    return f"It has moved, and {why}."


def moves(_plain: object, world: Reader, at: Square) -> list[Square]:
    if no_battle(world) or siege.side_to_move(world) == "red":
        return []
    return Battle(world).moves(at)


def move(world: World, command: siege.Move) -> None:
    battle = Battle(world)
    battle.order(command.start, command.to)
    _record(world, battle)
    _settle(world, battle, verdict(battle))


def suffer(world: World, _end: siege.End) -> None:
    """When you end your turn, the enemy strikes."""
    if siege.side_to_move(world) == "white":
        battle = Battle(world)
        onslaught(battle)
        _record(world, battle)
        _settle(world, battle, None)


def regroup(world: World, _end: siege.End) -> None:
    """In its own turn it lands, moves and aims, unless the battle is over."""
    if siege.side_to_move(world) == "white":
        return
    battle = Battle(world)
    if (won := verdict(battle, time_passed=True)) is None:
        dice, landed, battle.landings = world.stream("battles"), battle.landings, {}
        for at, role in landed.items():
            battle.units[at] = muster(world, "red", role=role)
        battle.new_turn()
        enemy.Advance(battle, dice).carry_out()
        fields.sight_landings(world, battle, dice)
        if landed:
            world.emit(news.Landed(tuple(landed)))
        _record(world, battle)
    _settle(world, battle, won)


def _record(world: World, battle: Battle) -> None:
    """Write a battle back to the world, and tell what happened in it."""
    journey, before = world.one(Journey), battle.recorded
    battle.recorded = battle.units.copy()
    assert journey.fight is not None
    squares = before.keys() | battle.units.keys()
    post(
        world,
        {at: battle.units.get(at) for at in squares if battle.units.get(at) != before.get(at)},
    )
    world.one(Ground).patches = _patches(battle.ground)
    world.one(siege.Tally).defeated += battle.slain
    kept = {key: getattr(battle, key) for key in ("turn", "ordered", "drilled", "held", "marks")}
    journey.fight = replace(journey.fight, landings=_patches(battle.landings), **kept)
    alive = {one.number for one in battle.units.values()}
    for one in before.values():
        if one.number not in alive and one.side == "white" and not one.role:
            journey.fallen += (Fallen(one.name, one.kind, one.captures, journey.act),)
    for event in battle.news or ():
        world.emit(event)


def _patches(kinds: dict[Square, str]) -> tuple[Patch, ...]:
    return tuple(Patch(kind, at) for at, kind in sorted(kinds.items()))


def _settle(world: World, battle: Battle, won: bool | None) -> None:
    journey, kings = world.one(Journey), world.index(siege.Board).kings
    fight = journey.fight
    assert fight is not None
    if won is False and kings:
        battle.news, battle.slain = [news.BattleLost(fight.objective)], 0
        retreat(battle)
        _record(world, battle)
    if not kings:
        world.progress.finish("lost")
        world.emit(news.JourneyEnded(journey.act, fight.stakes))
    elif won is not None:
        _stand_down(world)
        if won:
            _triumph(world, fight)
        if not world.progress.over:
            offers.go_on(world)


def _stand_down(world: World) -> None:
    """The enemy and any wards leave the field, and those who can mend themselves do."""
    world.one(Journey).fight, ours = None, army(world)
    post(world, {at: None for at in units(world) if at not in ours})
    for at, one in ours.items():
        hearts = min(one.gifts.most_hearts, one.hearts + one.gifts.mends)
        post(world, {at: replace(one, hearts=hearts, moved=False, stepped=False, shield=False)})


def _triumph(world: World, fight: Fight) -> None:
    journey, rules = world.one(Journey), terms(world)
    gold = max(0, rules.pay.get(fight.stakes, 0) + bonus(world, "income"))
    world.one(siege.Tally).points += gold
    journey.victories += 1
    world.emit(news.BattleWon(fight.objective, fight.stakes, fight.turn, gold))
    if fight.stakes == "boss" and journey.act == len(rules.acts):
        world.progress.finish("won")
        rank = world.values(Ranks).campaign.rank
        world.emit(CampaignWon(rank, world.progress.round, siege.score(world)))
    else:
        offers.offer_spoils(world, fight.stakes)


def score_parts(_plain: object, world: Reader) -> list[siege.ScorePart]:
    journey, campaign = world.one(Journey), world.values(Ranks).campaign
    parts = [
        ("Battles won", journey.victories, campaign.score.wave),
        ("Enemies defeated", world.one(siege.Tally).defeated, campaign.score.enemy),
    ]
    if world.progress.result == "won":
        parts.append(("Victory at rank", campaign.rank, campaign.score.victory))
        parts.append(("Pieces brought home", len(army(world)), campaign.score.wave))
    return [siege.ScorePart(label, amount, amount * rate) for label, amount, rate in parts]
