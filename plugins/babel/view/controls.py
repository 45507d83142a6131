"""The controls of each step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ecs import Reader
from game.toolkit import (
    Action,
    Button,
    Card,
    Column,
    Flow,
    Grid,
    Picture,
    Row,
    Stack,
    Text,
    Widget,
    amount,
)
from plugins.babel.api import (
    BUILDINGS,
    HARVESTERS,
    PAYS,
    RESOURCES,
    Babel,
    Continue,
    Done,
    Heaven,
    Turn,
    Values,
    card_text,
    cost,
    goods_text,
    hit_chance,
    kill_chance,
    leader,
    suggested_hits,
    tile_text,
    title,
    tower_shots,
)
from plugins.babel.terms import counted
from plugins.babel.view.dialogs import show_hand
from plugins.babel.view.host_aims import HitAim
from plugins.babel.view.land_aims import TileAim
from plugins.babel.view.land_art import river_art, terrain_art
from plugins.babel.view.situation import SCHEMES, Threat
from plugins.babel.view.style import art, die, percent
from plugins.babel.view.tips import due_text, faces_text
from plugins.babel.view.wording import DOING

if TYPE_CHECKING:
    from plugins.babel.view.table import BabelView

#: The key of the button that moves a step on.
ONWARD = "Onward"

_MOST_ODDS = 8
_TILE = 80
_ABOUT = {
    "babel": "Add one piece to the tower.",
    "attack": "Towers fire, and then your Army rolls.",
    "tower": "In any Attack, it fires at a Host in its feature.",
    "wall": "Two segments. A Host spends a step to break one.",
    "muster": "One more Army die.",
    "scheme": "Draw a card that only you may see.",
    "barter": "Trade several resources for one.",
    "pass": "End your turn without an action.",
}


def controls(view: "BabelView") -> Widget | None:
    if not view.deciding:
        return _watching(view)
    steps: dict[str, Callable[[BabelView], Widget]] = {
        "place": _placing,
        "action": _actions,
        "hits": _hits,
        **dict.fromkeys(SCHEMES, _pause),
    }
    return steps.get(view.now.step, _choosing)(view)


def _watching(view: "BabelView") -> Widget | None:
    """What a bot, or the Leader in a replay, has in hand. One height keeps the log still."""
    turn, progress = view.world.one(Turn), view.world.progress
    if turn.drawn:
        return _placing(view)
    if progress.over:
        return None
    picture = art("ophanim" if progress.shared else "attack" if turn.dice else "babel")
    dice = Flow([Picture(die(face), 32) for face in turn.dice], gap=4)
    words = Column([Text(DOING[turn.step], "heading"), dice], gap=3, grow=1)
    return Card(Row([Picture(picture, _TILE), words], gap=12), padding=8)


def _choosing(view: "BabelView") -> Widget:
    beacon = view.now.step == "beacon"
    about = "New Hosts arrive at Beacons. Each number is a bank's steps from Babel."
    words = [
        Text("Site a Beacon" if beacon else "One more Wall segment", "heading"),
        Text(about if beacon else _ABOUT["wall"], "small", "muted"),
    ]
    picture = Picture(art("beacon" if beacon else "wall"), 56)
    return Card(Row([picture, Column(words, gap=1, grow=1)]), padding=8)


def _placing(view: "BabelView") -> Widget:
    aim = view.aim if isinstance(view.aim, TileAim) else TileAim(view.now, view.liveries)
    river, resource = aim.river(view.cursor), PAYS.get(aim.drawn.terrain)
    layers = [Picture(terrain_art(aim.drawn.terrain), _TILE)]
    if river:
        sprite, angle = river_art(river)
        layers.append(Picture(sprite, _TILE, angle=angle))
    pays = f"Pays {resource}: more beside other {aim.drawn.terrain}" if resource else "Pays nothing"
    words = [
        Text(tile_text(aim.drawn).capitalize(), "heading"),
        amount(art(resource), pays, "muted") if resource else Text(pays, "small", "muted"),
    ]
    if river and view.deciding:
        tip = "A right click on the board rotates it too."
        words.append(Button("Rotate", view.special, shortcut=Action.SPECIAL, tip=tip))
    return Card(
        Row([Stack(layers), Column(words, gap=3, align="start", grow=1)], gap=12), padding=8
    )


# Actions


def _actions(view: "BabelView") -> Widget:
    def grid(*names: str) -> Widget:
        return Grid([_action(view, name) for name in names], columns=3, least_width=110, gap=4)

    works = [*BUILDINGS, *(["wall"] if view.world.values(Values).walls else [])]
    main = [_action(view, "babel", 2.05), _action(view, "attack", 1.2), _action(view, "pass", 0.85)]
    earned = " or ".join(map(str, sorted({_prestige(view.world, name) for name in works})))
    heading = Text(f"Build, for {earned} Prestige", "section", "muted")
    rows = [Row(main, gap=4, align=None), grid("muster", "scheme", "barter"), heading, grid(*works)]
    return Column([*rows, _odds(view)], gap=3)


def _action(view: "BabelView", name: str, grow: float = 0) -> Widget:
    world, key = view.world, "Walls" if name == "wall" else title(name)
    price, prestige = cost(world, name), _prestige(world, name)
    about = [
        _ABOUT.get(name) or f"Pays you when another Leader adds to its {HARVESTERS[name]}.",
        f"Costs {goods_text(price)}." if price else "",
        f"Earns {prestige} Prestige{' a kill' if name == 'attack' else ''}." if prestige else "",
    ]
    return Button(
        f"Babel: +{prestige} Prestige" if name == "babel" else key,
        partial(view.take, name),
        icon="" if name == "pass" else art(name),
        icon_size=20,
        style="primary" if name == "babel" else "danger" if name == "attack" else "plain",
        detail=_price(world, name),
        reason=view.now.reasons[name],
        tip=" ".join(filter(None, about)),
        selected=view.building == name,
        shortcut=Action.END_TURN if name == "pass" else None,
        key=key,
        grow=grow,
    )


def _price(world: Reader, name: str) -> str | Sequence[tuple[str, object]]:
    terms, price = world.values(Values).barter, cost(world, name)
    if name == "barter":
        return f"{'free: ' if terms.free else ''}{terms.give} for 1"
    return [(art(resource), price[resource]) for resource in RESOURCES if price.get(resource)]


def _prestige(world: Reader, name: str) -> int:
    awards = world.values(Values).prestige
    return {
        **dict.fromkeys(HARVESTERS, awards.harvester),
        "tower": awards.tower,
        "wall": awards.walls,
        "attack": awards.kill,
        "babel": awards.piece[world.one(Babel).stage - 1],
    }.get(name, 0)


def _odds(view: "BabelView") -> Widget | None:
    world, threats = view.world, view.now.threats
    if not threats:
        return None
    dice, towers = counted(leader(world).army, "die", "dice"), len(tower_shots(world))
    heading = f"Attack odds with {dice}" + (f", after {counted(towers, 'Tower')}" if towers else "")
    if len(threats) > _MOST_ODDS:
        heading += f" (nearest {_MOST_ODDS} of {len(threats)})"
    cards = [_odds_card(view, threat) for threat in threats[:_MOST_ODDS]]
    return Column([Text(heading, "section", "muted"), Grid(cards, columns=4, gap=3)], gap=3)


def _odds_card(view: "BabelView", threat: Threat) -> Widget:
    invader = threat.invader
    hit, kill = (percent(chance(view.world, invader)) for chance in (hit_chance, kill_chance))
    too_few = leader(view.world).army < invader.hits_left
    outcome = f"takes {invader.hits_left} hits" if too_few else f"{kill} to kill"
    words = [Text(f"{hit} a die", "section"), Text(outcome, "tiny", "muted")]
    return Card(
        Row([Picture(art(invader.kind), 20), Column(words, gap=0)], gap=3),
        border="bad" if threat.due in (0, 1) else "",
        padding=3,
        radius=7,
        press=partial(view.point_at, invader.at),
        key=invader.name,
        tip=f"{invader.name}. {due_text(threat)}. A die hits on {faces_text(threat)}. Your "
        f"Army alone kills it {kill} of the time if it gets every hit.",
    )


# Giving out dice


def _hits(view: "BabelView") -> Widget:
    world, aim = view.world, view.aim
    assert isinstance(aim, HitAim)
    easiest, plan = min(one.needed for one in view.now.threats), suggested_hits(world)
    dice = [
        Button(
            "",
            partial(view.pick_up, face),
            icon=die(face),
            icon_size=32,
            selected=view.face == face,
            reason=None if face >= easiest else f"A {face} hits no Host.",
            tip=f"Pick up this {face}",
            key=f"Die {face}",
        )
        for face in sorted(world.one(Turn).dice, reverse=True)
    ]
    targets = [
        view.button(
            threat.invader.name,
            aim.hit_on(threat),
            icon=art(threat.invader.kind),
            icon_size=26,
            detail=f"hit on {faces_text(threat)} · {counted(threat.invader.hits_left, 'hit')} left",
            tip=due_text(threat),
        )
        for threat in view.now.threats
    ]
    names = {threat.invader.id: threat.invader.name for threat in view.now.threats}
    accept = Button(
        "Accept suggestion",
        view.end_turn,
        style="primary",
        detail=[(die(hit.face), names[hit.host]) for hit in plan] or "Spend no more dice",
        shortcut=Action.END_TURN,
        key=ONWARD,
        grow=1,
    )
    done = view.button("Done", Done(), tip="Leave the other dice unspent.")
    ends = Row([accept, done], gap=4, align=None)
    return Column([Flow(dice, gap=4), ends, Grid(targets, gap=4)], gap=5)


# Pauses


def _pause(view: "BabelView") -> Widget:
    now = view.now
    if view.prophet is not None:
        return Button("Keep the Scheme", view.cancel, icon="ui/close", shortcut=Action.CANCEL)
    heaven = now.step == "heaven"
    onward = view.button(
        "Let Heaven move" if heaven else "Continue",
        Heaven() if heaven else Continue(),
        style="primary",
        icon=art("ophanim" if heaven else "pass"),
        icon_size=26,
        detail="Chance settles any tie that is left" if now.ties else "",
        shortcut=Action.END_TURN,
        key=ONWARD,
    )
    if now.alone:
        return Column([onward, *(_scheme(view, seat) for seat in now.plays)], gap=5)
    hands = [
        Button(
            view.liveries[seat].name,
            partial(show_hand, view, seat),
            icon=art("card-back"),
            icon_size=26,
            detail="Look at my Schemes",
            key=f"Schemes {seat}",
        )
        for seat in now.holders
    ]
    return Column([onward, Grid(hands, gap=4) if hands else None], gap=5)


def _scheme(view: "BabelView", seat: int) -> Widget:
    card = SCHEMES[view.now.step].card
    whose = f"{view.liveries[seat].name}'s " if len(view.now.people) > 1 else ""
    return Button(
        f"Play {whose}{title(card)}",
        partial(view.play_scheme, seat),
        icon=art(card),
        icon_size=36,
        detail=card_text(view.world, card),
    )
