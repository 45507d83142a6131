"""The parts of the panel and the tooltips: the objective, the army, its relics and its dead."""

from collections.abc import Callable, Iterator
from functools import partial

from ecs import Reader, Square, counted
from game.toolkit import (
    Card,
    Column,
    Flow,
    Grid,
    Meter,
    Picture,
    PlayingCard,
    Row,
    Text,
    Widget,
    amount,
    section,
)
from plugins.siege import api as siege
from plugins.siege_campaign.journey import words
from plugins.siege_campaign.journey.components import Journey, act_of
from plugins.siege_campaign.journey.rules.army import Unit, army, called, capital, sprite_of
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.verdict import verdict
from plugins.siege_campaign.journey.values import terms
from plugins.siege_campaign.values import Values as Ranks
from plugins.siege_campaign.view.journey.style import GOLD, role_sprite
from plugins.siege_campaign.view.style import LIFE

Tell = Callable[[str], None]


def heading(world: Reader, tell: Tell) -> Widget:
    journey, gold = world.one(Journey), world.one(siege.Tally).points
    title = Row([Text(act_of(world).name, "title", grow=1), amount(GOLD, gold, "hint", "heading")])
    rank = world.values(Ranks).campaign.rank
    facts = f"Rank {rank}  ·  Act {journey.act}  ·  Score {siege.score(world):,}"
    menace = f"  ·  Enemies {journey.menace:+}%" if journey.menace else ""
    line = Row([Text(facts + menace, "small", "muted", grow=1), *_bosses(world, tell)], gap=3)
    return Column([title, line], gap=0)


def _bosses(world: Reader, tell: Tell) -> Iterator[Widget]:
    """One for each act. Which of an act's bosses waits there is known once its map is."""
    journey, rules = world.one(Journey), terms(world)
    known = [stop.leader for stop in journey.stops if stop.kind == "boss" and stop.leader]
    for number, act in enumerate(rules.acts.values(), start=1):
        names = known if known and number == journey.act else act.bosses
        tip = f"{act.name}: {' or '.join(rules.roles[name].name for name in names)}."
        if number < journey.act or world.progress.result == "won":
            picture, tip = Picture("ui/check", 24, "good"), f"{act.name} is free."
        elif len(names) == 1:
            picture = Picture(role_sprite(world, names[0]), 24)
            tip += f" {rules.roles[names[0]].about}"
        else:
            picture = Picture("siege-campaign/stop-elite", 24)
        yield _token(picture, f"Boss {number}", tip, tell, "accent" * (number == journey.act))


def _token(face: Widget, key: str, tip: str, tell: Tell, border: str = "") -> Widget:
    """Pressable, so that the focus and a finger can reach its tip."""
    press = partial(tell, tip)
    return Card(face, border=border, padding=3, radius=8, press=press, key=key, tip=tip)


def objective(world: Reader, battle: Battle) -> Widget:
    goal, cards = battle.objective, list[Widget]()
    price = f"Fail, and your King loses {counted(battle.rules.retreat, 'heart')}."
    stake = None if goal.to_the_death else Text(price, "small", "muted")
    title = Row([Text(goal.name, "strong", "hint", grow=1), Text(words.standing(battle), "small")])
    lines = Column([title, Text(goal.about, "small"), stake], gap=1, grow=1)
    cards.append(Card(Row([Picture(goal.sprite, 40), lines]), border="hint", padding=8))
    for unit in battle.units.values():
        if (role := unit.gifts.role) and role.leader:
            name = Row([Text(role.name, "strong", "bad", grow=1), amount(LIFE, unit.hearts)])
            health = Meter(unit.hearts / unit.gifts.most_hearts, "bad", 5)
            lines = Column([name, health, Text(role.about, "small")], gap=3, grow=1)
            face = Row([Picture(sprite_of(world, unit), 56), lines])
            cards.append(Card(face, fill="#2a1520", border="bad", padding=8))
    return Column(cards, gap=6)


def roster(world: Reader, tell: Tell) -> Widget:
    cards = [_soldier(world, unit, tell) for unit in army(world).values()]
    return section("Army", Grid(cards, columns=4, least_width=140, gap=4))


def _soldier(world: Reader, unit: Unit, tell: Tell) -> Widget:
    traits = terms(world).traits
    tip = " ".join((f"{capital(called(unit))}.", *_record(world, unit)))
    hearts = [
        Picture(LIFE, 13, "" if n < unit.hearts else "#585858")
        for n in range(unit.gifts.most_hearts)
    ]
    badges = [Picture(traits[name].sprite, 18) for name in unit.traits]
    name = Text(
        unit.name or unit.kind.capitalize(), "section", "hint" if unit.name else "text", grow=1
    )
    lines = [
        Row([name, amount("siege/skull", unit.captures, "muted", "tiny")], gap=2),
        Flow([*hearts, *badges], gap=1),
    ]
    face = Row([Picture(sprite_of(world, unit), 34), Column(lines, gap=1, grow=1)], gap=3)
    return _token(face, f"Soldier {unit.number}", tip, tell)


def _record(world: Reader, unit: Unit) -> Iterator[str]:
    rules, role = terms(world), unit.gifts.role
    if role:
        yield role.about or f"Moves as a {unit.kind} does."
    yield from (f"{rules.traits[name].name}: {rules.traits[name].about}" for name in unit.traits)
    due = [kills - unit.captures for kills in rules.honours if kills > unit.captures]
    if unit.side == "white" and not role and due and len(unit.traits) < rules.most_traits:
        yield f"{counted(due[0], 'more kill')} will earn a trait."


def relics(world: Reader) -> Widget | None:
    cards = [PlayingCard(name, width=40, height=40) for name in world.one(Journey).relics]
    return Flow(cards, gap=3) if cards else None


def square_tip(world: Reader, battle: Battle, at: Square, start: Square | None) -> Widget | None:
    """What is on a square; or with a piece from `start` about to go there, what would follow."""
    lines: list[Widget] = []
    if start:
        after = battle.trial()
        after.order(start, at)
        harms = words.harms(after.news)
        if verdict(after):
            lines.append(Text("This wins the battle", "strong", "good"))
        else:
            harms += [
                one for one in words.forecast(after) if one.number == battle.units[start].number
            ]
        lines += [
            Text(one.describe(world), "small", "bad" if one.side == "white" else "good")
            for one in harms
        ]
    elif unit := battle.standing(at):
        lines.append(Text(capital(called(unit).removeprefix("the ")), "strong"))
        lines += [Text(line, "small", "muted") for line in _record(world, unit)]
        harms = [one for one in words.forecast(battle) if one.number == unit.number]
        lines += [Text(f"If you end now: {one.describe(world)}", "small", "hint") for one in harms]
    if at in battle.landings:
        name = battle.rules.roles[battle.landings[at]].name
        lines.append(
            Text(f"{name} lands here. Standing here stops it, for a heart.", "small", "hint")
        )
    if terrain := battle.rules.terrain.get(battle.ground.get(at, "")):
        lines.append(Text(f"{terrain.name}. {terrain.about}", "small", "muted"))
    return Column(lines, gap=2) if lines else None


def chronicle(world: Reader) -> Widget:
    """For the end screen: the score, who came home and who did not."""
    score = [
        Row(
            [
                Text(f"{part.label}: {part.amount}", colour="muted", grow=1),
                Text(f"+{part.points:,}", "strong", "hint"),
            ]
        )
        for part in siege.score_parts(world)
    ]

    def line(kind: str, name: str, fate: str) -> Widget:
        who = Text(name or kind.capitalize(), "strong", grow=1)
        return Row(
            [Picture(siege.sprite(world, "white", kind), 22), who, Text(fate, "small", "muted")]
        )

    roll = [line(one.kind, one.name, counted(one.captures, "kill")) for one in army(world).values()]
    for one in world.one(Journey).fallen:
        roll.append(
            line(one.kind, one.name, f"{counted(one.captures, 'kill')}, fell in act {one.act}")
        )
    return Grid(
        [Card(Column(lines, gap=5), padding=12) for lines in (score, roll)], least_width=270, gap=16
    )
