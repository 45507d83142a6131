"""The controls of each step."""

from collections.abc import Callable
from functools import partial

from ecs import Command, Square, counted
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
from plugins.babel import api
from plugins.babel.view import actions
from plugins.babel.view.host_aims import HitAim
from plugins.babel.view.land_aims import TileAim
from plugins.babel.view.land_art import river_art, terrain_art
from plugins.babel.view.situation import Situation
from plugins.babel.view.style import art, die
from plugins.babel.view.tips import due_text, faces_text

#: The key of the button that moves a step on.
ONWARD = "Onward"

_TILE, _SMALL_TILE = 80, 52


def scheme_key(seat: int) -> str:
    return f"Schemes {seat}"


def watching(now: Situation, doing: str) -> Widget | None:
    """What a bot, or the Leader in a replay, is doing. One height keeps the log still."""
    turn, progress = now.world.one(api.Turn), now.world.progress
    if progress.over:
        return None
    picture = art("ophanim" if progress.shared else "attack" if turn.dice else "babel")
    dice = Flow([Picture(die(face), 32) for face in turn.dice], gap=4)
    words = Column([Text(doing, "heading"), dice], gap=3, grow=1)
    return Card(Row([Picture(picture, _TILE), words], gap=12), padding=8)


def choosing(*, beacon: bool) -> Widget:
    about = "New Hosts arrive at Beacons. Each number is how many steps they would have to march."
    words = [
        Text("Site a Beacon" if beacon else "One more Wall segment", "heading"),
        Text(about if beacon else actions.ABOUT["wall"], "small", "muted"),
    ]
    picture = Picture(art("beacon" if beacon else "wall"), 56)
    return Card(Row([picture, Column(words, gap=1, grow=1)]), padding=8)


def placing(
    aim: TileAim, cursor: Square | None, rotate: Callable[[], None] | None, *, small: bool = False
) -> Widget:
    river, resource = aim.river(cursor), api.PAYS.get(aim.drawn.terrain)
    side = _SMALL_TILE if small else _TILE
    layers = [Picture(terrain_art(aim.drawn.terrain), side)]
    if river:
        sprite, angle = river_art(river)
        layers.append(Picture(sprite, side, angle=angle))
    pays = f"Pays {resource}: more beside other {aim.drawn.terrain}" if resource else "Pays nothing"
    words = [
        Text(api.tile_text(aim.drawn).capitalize(), "heading"),
        amount(art(resource), pays, "muted") if resource else Text(pays, "small", "muted"),
    ]
    if river and rotate:
        tip = "A right click on the board rotates it too."
        words.append(Button("Rotate", rotate, shortcut=Action.SPECIAL, tip=tip))
    return Card(
        Row([Stack(layers), Column(words, gap=3, align="start", grow=1)], gap=12), padding=8
    )


# Giving out dice


def hits(
    aim: HitAim,
    button: Callable[..., Widget],
    *,
    pick_up: Callable[[int], None],
    accept: Callable[[], None],
    finish: Callable[[], None],
) -> Widget:
    """`button` is the view's, which plays a command."""
    now, world = aim.now, aim.world
    easiest, plan = min(one.needed for one in now.threats), api.suggested_hits(world)
    faces = sorted(world.one(api.Turn).dice, reverse=True)
    dice = [
        Button(
            "",
            partial(pick_up, face),
            icon=die(face),
            icon_size=32,
            selected=aim.face == face and faces.index(face) == n,
            reason=None if face >= easiest else f"A {face} hits no Host.",
            tip=f"Pick up this {face}",
            key=f"Die {face}",
        )
        for n, face in enumerate(faces)
    ]
    targets = [
        button(
            threat.invader.name,
            aim.hit_on(threat),
            icon=art(threat.invader.kind),
            icon_size=26,
            detail=f"hit on {faces_text(threat)} · {counted(threat.invader.hits_left, 'hit')} left",
            tip=due_text(threat),
        )
        for threat in now.threats
    ]
    names = {threat.invader.id: threat.invader.name for threat in now.threats}
    onward = Button(
        "Accept suggestion",
        accept,
        style="primary",
        detail=[(die(hit.face), names[hit.host]) for hit in plan] or "Spend no more dice",
        shortcut=Action.END_TURN,
        key=ONWARD,
        grow=1,
    )
    waste = f"wastes {counted(len(plan), 'hit')}" if plan else ""
    done = Button("Done", finish, detail=waste, tip="Spend no more dice.")
    ends = Row([onward, done], gap=4, align=None)
    return Column([Flow(dice, gap=4), ends, Grid(targets, gap=4)], gap=5)


# Pauses


def siting(action: str, cancel: Callable[[], object]) -> Widget:
    """On a phone, in place of all the actions while a place is chosen for one."""
    about = actions.ABOUT.get(action, "")
    words = Column([Text(actions.key_of(action), "heading"), Text(about, "small")], gap=0, grow=1)
    return Card(Row([words, Button("Cancel", cancel, shortcut=Action.CANCEL)]), padding=8)


def keep_scheme(cancel: Callable[[], object]) -> Widget:
    return Button("Keep the Scheme", cancel, icon="ui/close", shortcut=Action.CANCEL)


def go_on(
    now: Situation, press: Callable[[], None], refusal: Callable[[Command], str | None]
) -> Widget:
    heaven = now.step == "heaven"
    return Button(
        "Let Heaven move" if heaven else "Continue",
        press,
        reason=refusal(api.Heaven() if heaven else api.Continue()),
        style="primary",
        icon=art("ophanim" if heaven else "pass"),
        icon_size=26,
        detail="Ties go towards Walls and Towers" if now.ties else "",
        shortcut=Action.END_TURN,
        key=ONWARD,
    )


def schemes(
    now: Situation, play: Callable[[int, str], None], show_hand: Callable[[int], None]
) -> list[Widget]:
    """Alone, the cards that can be played. In company, only the way to look at them."""
    if now.alone or len(now.here) == 1:
        return [_scheme(now, seat, card, partial(play, seat, card)) for seat, card in now.plays]
    hands = [
        Button(
            now.world.names[seat],
            partial(show_hand, seat),
            icon=art("card-back"),
            icon_size=26,
            detail="Look at my Schemes",
            key=scheme_key(seat),
        )
        for seat in now.holders
    ]
    return [Grid(hands, gap=4)] if hands else []


def _scheme(now: Situation, seat: int, card: str, press: Callable[[], None]) -> Widget:
    face = api.card_face(now.world, card)
    whose = f"{now.world.names[seat]}'s " if len(now.here) > 1 else ""
    return Button(
        f"Play {whose}{api.title(card)}",
        press,
        icon=face.sprite,
        icon_size=36,
        detail=face.text,
        tip=face.joke,
        key=scheme_key(seat),
        previews=True,
    )
