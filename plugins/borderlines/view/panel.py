"""The command table, and the chips over the map."""

from collections.abc import Callable

from ecs import Command, Reader
from game.toolkit import Action, Button, Card, Column, Flow, Grid, Row, Text, Widget, chip, section
from plugins.borderlines.components import Lands, selected
from plugins.borderlines.rules.borders import Expand, Recruit
from plugins.borderlines.rules.building import BUILDINGS, Build
from plugins.borderlines.rules.economy import End, income
from plugins.borderlines.rules.land import capitals
from plugins.borderlines.rules.offers import gives
from plugins.borderlines.rules.outlook import dead_end, must_unite
from plugins.borderlines.rules.trade import CreateRoute, route_target
from plugins.borderlines.rules.treasury import RESOURCES, cost, holdings, number

#: `Layer.button`.
MakeButton = Callable[..., Widget]

_OWNERS = {"player": "Your territory", "neutral": "Neutral land", "enemy": "Enemy territory"}
_LABELS: dict[type[Command], str] = {
    End: "End turn",
    Expand: "Expand border",
    CreateRoute: "Create route",
    Recruit: "Recruit army",
}


def label_of(command: Command) -> str:
    """The button that plays `command`, or "" if it is played on the map."""
    return f"Build {command.kind}" if isinstance(command, Build) else _LABELS.get(type(command), "")


def chips(world: Reader, *, narrow: bool, on_phone: bool) -> Widget:
    held, gain = holdings(world), income(world)
    stores = [
        chip(
            "" if on_phone else name.capitalize(),
            getattr(held, name),
            icon=f"borderlines/{name}",
            note="" if name == "army" else number(getattr(gain, name), signed=True),
            note_colour="bad" if getattr(gain, name) < 0 else "good",
            tip="" if name == "army" else f"{name.capitalize()} held, and its change at End turn",
        )
        for name in RESOURCES
    ]
    turn = chip("Turn", world.progress.round, icon="" if narrow else "borderlines/turn")
    return Flow([None if on_phone else chip("Borderlines"), *stores, turn], gap=5)


def end_turn(button: MakeButton) -> Widget:
    return button(
        label_of(End()), End(), style="primary", icon="ui/end-turn", shortcut=Action.END_TURN
    )


def way_out(world: Reader, undo: Widget, new_game: Callable[[], None]) -> Widget | None:
    reason = dead_end(world)
    if reason is None or world.progress.result or not must_unite(world):
        return None
    ways_out = Grid([undo, Button("New campaign", new_game, style="primary")])
    words = Text("The realm can no longer be united", "strong", "bad"), Text(reason, "small")
    return Card(Column([*words, ways_out], gap=6), border="bad")


def selected_card(world: Reader) -> Widget:
    land = selected(world)
    built = world.index(Lands).buildings[land.number]
    at_home = land.friendly and land.number == capitals(world)[0]
    kind = "Your capital" if at_home else _OWNERS[land.owner]
    colour = {"player": "accent", "neutral": "muted", "enemy": "bad"}[land.owner]
    # Two lines whatever the figures, so that the buttons below never move.
    facts = (
        f"{land.terrain} · population {land.population}",
        f"farms {built.farms} · mines {built.mines} · barracks {built.barracks} · "
        f"fort {built.forts}",
    )
    title = Row([Text(land.name, "heading", grow=1), Text(kind, "small", colour)])
    lines = [Text(line, "small", "muted") for line in facts]
    return Card(Column([title, *lines], gap=0), border="line", padding=8)


def develop(world: Reader, button: MakeButton) -> Widget:
    buttons = [_priced(world, button, Build(k), k, icon=f"borderlines/{k}") for k in BUILDINGS]
    return section("Develop selected land", Grid(buttons, gap=6))


def border(world: Reader, button: MakeButton) -> Widget:
    start = selected(world)
    partner = route_target(world, start)
    route_tip = f"Joins {start.name} to {partner.name}." if partner else ""
    others = [
        _priced(world, button, CreateRoute(), "create_route", style="good", tip=route_tip),
        _priced(world, button, Recruit(), "recruit"),
    ]
    expand = _priced(world, button, Expand(), "expand", style="danger")
    return section("Border & diplomacy", expand, Grid(others, gap=6))


def _priced(
    world: Reader, button: MakeButton, command: Command, action: str, **more: str
) -> Widget:
    price = [(f"borderlines/{name}", number(n)) for name, n in cost(world, action).items()]
    return button(label_of(command), command, detail=price, gives=gives(world, action), **more)
