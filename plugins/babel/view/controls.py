"""The controls of each step."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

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
    PAYS,
    Continue,
    Heaven,
    Turn,
    card_face,
    suggested_hits,
    tile_text,
    title,
)
from plugins.babel.terms import counted
from plugins.babel.view import actions
from plugins.babel.view.dialogs import finish_attack, show_hand
from plugins.babel.view.host_aims import HitAim
from plugins.babel.view.land_aims import TileAim
from plugins.babel.view.land_art import river_art, terrain_art
from plugins.babel.view.situation import PAUSES
from plugins.babel.view.style import art, die
from plugins.babel.view.tips import due_text, faces_text
from plugins.babel.view.wording import DOING

if TYPE_CHECKING:
    from plugins.babel.view.game_view import BabelView

#: The key of the button that moves a step on.
ONWARD = "Onward"

_TILE = 80


def scheme_key(seat: int) -> str:
    return f"Schemes {seat}"


def controls(view: "BabelView") -> Widget | None:
    if not view.deciding:
        return _watching(view)
    steps: dict[str, Callable[[BabelView], Widget]] = {
        "place": _placing,
        "action": _acting,
        "hits": _hits,
        **dict.fromkeys(PAUSES, _pause),
    }
    return steps.get(view.now.step, _choosing)(view)


def _acting(view: "BabelView") -> Widget:
    return Column([*_schemes(view), actions.buttons(view)], gap=5)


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
    about = "New Hosts arrive at Beacons. Each number is how many steps they would have to march."
    words = [
        Text("Site a Beacon" if beacon else "One more Wall segment", "heading"),
        Text(about if beacon else actions.ABOUT["wall"], "small", "muted"),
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
    if river and view.deciding and not view.on_phone:
        tip = "A right click on the board rotates it too."
        words.append(Button("Rotate", view.special, shortcut=Action.SPECIAL, tip=tip))
    return Card(
        Row([Stack(layers), Column(words, gap=3, align="start", grow=1)], gap=12), padding=8
    )


# Giving out dice


def _hits(view: "BabelView") -> Widget:
    world, aim = view.world, view.aim
    assert isinstance(aim, HitAim)
    easiest, plan = min(one.needed for one in view.now.threats), suggested_hits(world)
    faces = sorted(world.one(Turn).dice, reverse=True)
    dice = [
        Button(
            "",
            partial(view.pick_up, face),
            icon=die(face),
            icon_size=32,
            selected=view.face == face and faces.index(face) == n,
            reason=None if face >= easiest else f"A {face} hits no Host.",
            tip=f"Pick up this {face}",
            key=f"Die {face}",
        )
        for n, face in enumerate(faces)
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
    waste = f"wastes {counted(len(plan), 'hit')}" if plan else ""
    done = Button("Done", partial(finish_attack, view), detail=waste, tip="Spend no more dice.")
    ends = Row([accept, done], gap=4, align=None)
    return Column([Flow(dice, gap=4), ends, Grid(targets, gap=4)], gap=5)


# Pauses


def _pause(view: "BabelView") -> Widget:
    now = view.now
    if view.prophet is not None:
        return Button("Keep the Scheme", view.cancel, icon="ui/close", shortcut=Action.CANCEL)
    heaven = now.step == "heaven"
    onward = Button(
        "Let Heaven move" if heaven else "Continue",
        view.end_turn,
        reason=view.refusal(Heaven() if heaven else Continue()),
        style="primary",
        icon=art("ophanim" if heaven else "pass"),
        icon_size=26,
        detail="Ties go towards Walls and Towers" if now.ties else "",
        shortcut=Action.END_TURN,
        key=ONWARD,
    )
    return Column([onward, *_schemes(view)], gap=5)


def _schemes(view: "BabelView") -> list[Widget]:
    """Alone, the cards that can be played. In company, only the way to look at them."""
    now = view.now
    if now.alone or len(now.here) == 1:
        return [_scheme(view, seat, card) for seat, card in now.plays]
    hands = [
        Button(
            view.liveries[seat].name,
            partial(show_hand, view, seat),
            icon=art("card-back"),
            icon_size=26,
            detail="Look at my Schemes",
            key=scheme_key(seat),
        )
        for seat in now.holders
    ]
    return [Grid(hands, gap=4)] if hands else []


def _scheme(view: "BabelView", seat: int, card: str) -> Widget:
    face = card_face(view.world, card)
    whose = f"{view.liveries[seat].name}'s " if len(view.now.here) > 1 else ""
    return Button(
        f"Play {whose}{title(card)}",
        partial(view.play_scheme, seat, card),
        icon=face.sprite,
        icon_size=36,
        detail=face.text,
        tip=face.joke,
        key=scheme_key(seat),
    )
