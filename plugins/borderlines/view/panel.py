"""The command table, and the chips over the map."""

from typing import TYPE_CHECKING

from ecs import Command, Reader
from game.toolkit import (
    Action,
    Button,
    Card,
    Column,
    Field,
    Flow,
    Grid,
    Row,
    Text,
    Widget,
    chip,
    section,
)
from plugins.borderlines.components import Lands, selected
from plugins.borderlines.rules.borders import Expand, Recruit
from plugins.borderlines.rules.building import BUILDINGS, Build
from plugins.borderlines.rules.economy import End, income
from plugins.borderlines.rules.land import Reshape, capitals
from plugins.borderlines.rules.offers import gives
from plugins.borderlines.rules.outlook import dead_end, must_unite
from plugins.borderlines.rules.trade import CreateRoute, route_target
from plugins.borderlines.rules.treasury import RESOURCES, cost, holdings, number

if TYPE_CHECKING:
    from plugins.borderlines.view.game_view import BorderlinesView

_OWNERS = {"player": "Your territory", "neutral": "Neutral land", "enemy": "Enemy territory"}
_LONGEST_CODE = 100_000
_LABELS: dict[type[Command], str] = {
    End: "End turn",
    Expand: "Expand border",
    CreateRoute: "Create route",
    Recruit: "Recruit army",
}


def label_of(command: Command) -> str:
    """The button that plays `command`, or "" if it is played on the map."""
    return f"Build {command.kind}" if isinstance(command, Build) else _LABELS.get(type(command), "")


def chips(view: "BorderlinesView") -> Widget:
    world = view.world
    held, gain = holdings(world), income(world)
    stores = [
        chip(
            "" if view.on_phone else name.capitalize(),
            getattr(held, name),
            icon=f"borderlines/{name}",
            note="" if name == "army" else number(getattr(gain, name), signed=True),
            note_colour="bad" if getattr(gain, name) < 0 else "good",
            tip="" if name == "army" else f"{name.capitalize()} held, and its change at End turn",
        )
        for name in RESOURCES
    ]
    turn = chip("Turn", world.progress.round, icon="" if view.narrow else "borderlines/turn")
    return Flow([None if view.on_phone else chip("Borderlines"), *stores, turn], gap=5)


def command_table(view: "BorderlinesView") -> Widget:
    subtitle = "Shape your realm, connect markets, and push the frontier."
    heading = Column([Text("Command table", "title"), Text(subtitle, "small", "muted")], gap=0)
    land, realm = _selected_card(view.world), _realm_controls(view)
    orders = _develop(view), _border(view)
    rest = section("Command log", view.log(104)), _codes(view) if view.has_codes else None
    if view.on_phone:
        return Column([_way_out(view), *orders, land, realm, *rest], gap=8)
    parts = [land, realm, *orders, *rest]
    if view.narrow:
        return Column([heading, Grid(parts, least_width=300, gap=14)], gap=8)
    return Column([heading, *parts], gap=10)


def footer(view: "BorderlinesView") -> Widget | None:
    """On a phone the panel shows so little that End turn stays out of it."""
    return _end_turn(view) if view.on_phone else _way_out(view)


def _end_turn(view: "BorderlinesView") -> Widget:
    return view.button(
        label_of(End()), End(), style="primary", icon="ui/end-turn", shortcut=Action.END_TURN
    )


def _way_out(view: "BorderlinesView") -> Widget | None:
    reason = None if view.world.progress.result else dead_end(view.world)
    if reason is None or not view.can_act or not must_unite(view.world):
        return None
    ways_out = Grid([view.undo_button(), Button("New campaign", view.new_game, style="primary")])
    words = Text("The realm can no longer be united", "strong", "bad"), Text(reason, "small")
    return Card(Column([*words, ways_out], gap=6), border="bad")


def _selected_card(world: Reader) -> Widget:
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


def _realm_controls(view: "BorderlinesView") -> Widget:
    modes = [
        Button(
            "Map studio",
            lambda: view.switch_mode("studio"),
            icon="borderlines/studio",
            reason=view.refusal(Reshape(selected(view.world).name)),
            selected=view.mode == "studio",
            tip="Click any territory to change its terrain.",
        ),
        Button(
            "Trade routes",
            lambda: view.switch_mode("routes"),
            icon="borderlines/route",
            reason=view.refusal(),
            selected=view.mode == "routes",
            tip=f"Join two of your territories, for {cost(view.world, 'link')}: "
            f"{gives(view.world, 'link')}.",
        ),
    ]
    end = None if view.on_phone else _end_turn(view)
    return section("Realm controls", end, Grid(modes, gap=6))


def _develop(view: "BorderlinesView") -> Widget:
    buttons = [_priced(view, Build(kind), kind, icon=f"borderlines/{kind}") for kind in BUILDINGS]
    return section("Develop selected land", Grid(buttons, gap=6))


def _border(view: "BorderlinesView") -> Widget:
    world, start = view.world, selected(view.world)
    partner = route_target(world, start)
    route_tip = f"Joins {start.name} to {partner.name}." if partner else ""
    others = [
        _priced(view, CreateRoute(), "create_route", style="good", tip=route_tip),
        _priced(view, Recruit(), "recruit"),
    ]
    expand = _priced(view, Expand(), "expand", style="danger")
    return section("Border & diplomacy", expand, Grid(others, gap=6))


def _priced(view: "BorderlinesView", command: Command, action: str, **more: str) -> Widget:
    price = [(f"borderlines/{name}", number(n)) for name, n in cost(view.world, action).items()]
    gain = gives(view.world, action)
    return view.button(label_of(command), command, detail=price, gives=gain, **more)


def _codes(view: "BorderlinesView") -> Widget:
    about = "A code holds your whole campaign. Generate one to keep or share, or paste one to load."
    field = Field(
        "Save code",
        view.code,
        view.set_code,
        placeholder="Paste a code here",
        most=_LONGEST_CODE,
        submit=view.load,
        grow=1,
    )
    buttons = [
        Button("Generate code", view.generate),
        Button("Copy code", view.copy),
        Button("Load code", view.load),
    ]
    return section(
        "Map save codes",
        Text(about, "small", "muted"),
        Row([field, Button("Paste", view.paste, icon="ui/paste")], gap=6),
        Flow(buttons, gap=6),
    )
