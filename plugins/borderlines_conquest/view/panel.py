"""The chips over the map, and the cards of the panel: a land, the marches and the rivals."""

from collections.abc import Callable
from functools import partial

from ecs import Command, Reader, counted
from game.toolkit import Card, Column, Flow, Grid, Picture, Row, Text, Widget, amount, chip
from plugins.borderlines.api import End, Realm, Recruit, income, recruits
from plugins.borderlines_conquest.continent import words
from plugins.borderlines_conquest.continent.battles import (
    Attack,
    Battle,
    approach,
    defence,
    defenders,
    fallen,
    plunder,
)
from plugins.borderlines_conquest.continent.components import Building, Land, Map, Rival
from plugins.borderlines_conquest.continent.crowns import crowns, crowns_to_win
from plugins.borderlines_conquest.continent.diplomacy import Tribute, Truce, deal_price
from plugins.borderlines_conquest.continent.economy import (
    RAISE,
    Trade,
    building_price,
    caravan_gold,
    caravan_price,
    displaced,
    market_gold,
    recruit_price,
    tax,
)
from plugins.borderlines_conquest.continent.orders import who
from plugins.borderlines_conquest.continent.rivals import ABOUT
from plugins.borderlines_conquest.continent.values import rates
from plugins.borderlines_conquest.continent.words import sprite

#: Like `Layer.button`, with the label that `label_of` gives.
MakeButton = Callable[..., Widget]

GOLD, ARMY = "borderlines/gold", "borderlines/army"


def label_of(command: Command) -> str:
    names: dict[type[Command], str] = {End: "End turn", Trade: "Caravan"}
    return names.get(type(command), command.keyword().title())


def key_of(command: Command) -> str:
    return str(command).capitalize() if isinstance(command, Truce | Tribute) else label_of(command)


def chips(world: Reader, *, brief: bool) -> Widget:
    realm, gain = world.one(Realm), income(world)
    held = f"{crowns(world, 'player')}/{crowns_to_win(world)}"
    gold, army, crown = ("", "", "") if brief else ("Gold", "Army", "Crowns")
    gaining = partial(chip, note_colour="good")
    stores = [
        gaining(
            gold, realm.gold, icon=GOLD, note=f"+{gain.gold}", tip="Gold, and what End turn brings"
        ),
        gaining(
            army,
            realm.army,
            icon=ARMY,
            note=f"+{gain.army}",
            tip="Soldiers at home, to attack or defend",
        ),
        chip(crown, held, icon=sprite("crown"), tip="Crown lands held, and how many win the war"),
        chip("" if brief else "Turn", world.progress.round, icon="borderlines/turn"),
    ]
    return Flow(stores, gap=5)


def recruit_button(world: Reader, button: MakeButton) -> Widget:
    return button(Recruit(), detail=[(GOLD, recruit_price(world)), (ARMY, f"+{recruits(world)}")])


def facts(world: Reader, land: Land) -> list[Widget]:
    """Its name and owner, how its number is made up, and what it gives."""
    owner = {"player": "Yours", "free": "Free"}.get(land.owner, who(land.owner))
    colour = {"player": "accent", "free": "muted"}.get(land.owner, "bad")
    parts = defenders(world, land, approach(world, land))
    sums = " ".join(f"{'+' if n > 0 else '-'} {abs(n)} {name}" for name, n in parts.items() if n)
    title = [
        Text(world.index(Map).name(land), "heading"),
        Text(owner, "small", colour, grow=1),
        amount(GOLD, f"+{tax(world, land)}"),
        amount(sprite("shield"), sum(parts.values())),
    ]
    lines: list[Widget] = [
        Row(title),
        Text(f"Defence: {sums.removeprefix('+ ')}", "small", "muted"),
    ]
    if land.site:
        lines.append(Text(f"{land.site.title()}: {words.boon(world, land.site)}", "small", "hint"))
    if land.owner != "free" and land.number not in world.index(Map).reach(land.owner):
        lines.append(Text("Cut off: it yields nothing, and no army helps it.", "small", "bad"))
    return lines


def land_card(world: Reader, land: Land, button: MakeButton) -> Widget:
    title, *more = facts(world, land)
    trades = land.site is not None and land is not world.index(Map).capital("player")
    if land.owner == "player":
        orders = [_building(world, land, kind, button, brief=trades) for kind in RAISE]
    else:
        orders = [_attack(world, land, button)]
    if trades:
        orders.append(_trade(world, land, button))
    grid = Grid(orders, columns=len(orders), gap=4)
    return Card(Column([title, grid, *more], gap=4), border="line", padding=7, key="Land")


def _building(
    world: Reader, land: Land, kind: Building, button: MakeButton, *, brief: bool
) -> Widget:
    values, often = rates(world), "" if brief else " a turn"
    gives = {
        "market": f"+{market_gold(world, land)} gold{often}",
        "barracks": f"+{values.soldiers.barracks} army{often}",
        "fort": f"+{values.defence.fort} {'walls' if brief else 'defence'}",
    }
    tips = {
        "market": "1 gold a turn for each terrain here and in your lands beside it, and a caravan.",
        "barracks": "A soldier every turn.",
        "fort": f"Your lands beside it gain {values.defence.beside_fort}, and attackers who die "
        f"here bring {values.defence.ransom} gold each.",
    }
    replaces = f" It replaces the {land.building}." if land.building not in (None, kind) else ""
    return button(
        RAISE[kind](world.index(Map).name(land)),
        icon="" if brief else sprite(kind),
        detail="Built"
        if land.building == kind
        else [(GOLD, building_price(world, "player", kind))],
        gives=gives[kind],
        tip=tips[kind] + replaces,
    )


def _attack(world: Reader, land: Land, button: MakeButton) -> Widget:
    sent = defence(world, land, approach(world, land))
    command, gives = Attack(world.index(Map).name(land)), f"{fallen(sent)} will die"
    gives += f", +{loot} gold" if (loot := plunder(world, land)) else ""
    return button(command, style="danger", detail=[(ARMY, sent)], gives=gives)


def _trade(world: Reader, land: Land, button: MakeButton) -> Widget:
    chart, poorest = world.index(Map), displaced(world)
    return button(
        Trade(chart.name(land)),
        tip=f"It replaces the one to {chart.name(poorest[0])}, which brings {poorest[1]}."
        if poorest
        else "It brings that much every turn, while its road is open.",
        style="good",
        detail="Sent" if land.caravan else [(GOLD, caravan_price(world))],
        gives=f"+{caravan_gold(world, land)} gold{'' if land.owner == 'player' else ' a turn'}",
    )


def march_card(world: Reader, battle: Battle, show: Callable[[Land], object]) -> Widget:
    name = world.index(Map).name(battle.target)
    title = Text(f"{who(battle.attacker)} marches on {name}", "strong", grow=1)
    odds = amount(ARMY, battle.strength, "bad"), amount(sprite("shield"), battle.defence)
    outlook = Text(words.outlook(world, battle), "small", "bad" if battle.falls else "good")
    return Card(
        Column([Row([title, *odds]), outlook], gap=0),
        border="bad" if battle.falls else "line",
        padding=7,
        press=partial(show, battle.target),
        key=f"March on {name}",
    )


def prize_card(world: Reader, land: Land, colour: str, show: Callable[[Land], object]) -> Widget:
    assert land.site is not None
    name = world.index(Map).name(land)
    line = [
        Picture(sprite(land.site), 22),
        Text(name, "strong"),
        Text(words.boon(world, land.site), "small", "muted", grow=1),
        None if land.owner == "free" else Picture(sprite(land.owner), 20),
    ]
    return Card(Row(line), border=colour, padding=5, press=partial(show, land), key=name)


def rival_card(world: Reader, rival: Rival, colour: str, button: MakeButton) -> Widget:
    turns = counted(rates(world).turns_of_a_deal, "turn")
    tips = {
        Truce: f"For {turns} neither of you attacks the other, and its towns take your caravans.",
        Tribute: f"For {turns} it names its marches against your other rival, not you.",
    }
    deals = [
        button(kind(rival.name), tip=tip, detail=[(GOLD, deal_price(world, rival, kind.kind))])
        for kind, tip in tips.items()
        if kind is Truce or len(world.each(Rival)) > 1
    ]
    name = Text(f"{rival.name} the {rival.plan}", "strong")
    standing = Text(
        words.standing(rival), "small", "good" if rival.truce or rival.tribute else "muted"
    )
    title = [
        Picture(sprite(rival.plan), 34),
        Column([name, standing], gap=0, grow=1),
        amount(ARMY, rival.army),
        amount(sprite("crown"), crowns(world, rival.plan)),
    ]
    about = Text(ABOUT[rival.plan], "small", "muted")
    return Card(
        Column([Row(title), about, Grid(deals, columns=len(deals), gap=5)], gap=4),
        border=colour,
        padding=8,
    )
