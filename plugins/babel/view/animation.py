"""How the board answers events."""

from collections import Counter
from collections.abc import Callable, Sequence

from ecs import Event, Reader, Square
from game.toolkit import Point, Scene
from plugins.babel import api
from plugins.babel.api import BABEL
from plugins.babel.rules.strikes import LIGHTNING
from plugins.babel.rules.wrath import forestalled
from plugins.babel.view import cutscenes, spectacle
from plugins.babel.view.places import SIDES, plus, point_of
from plugins.babel.view.spectacle import Theatre
from plugins.babel.view.style import PREVIEW, art, die

#: Shows a banner: its title, its detail and its sprite.
_Announce = Callable[[str, str, str], None]

_FACES = [die(face) for face in range(1, 7)]
_EXCUSES = (
    "It was only decorative.",
    "The view is much improved.",
    "An act of God, say the insurers.",
    "Nobody liked that floor.",
    "The stairs now end in a surprise.",
)


def animate(theatre: Theatre, events: Sequence[Event], announce: _Announce) -> None:
    wait = 0.6 if any(isinstance(event, api.TowerFired) for event in events) else 0
    for event in events:
        _building(theatre, event)
        _fighting(theatre, event, wait)
    _tower(theatre, events)
    if theatre.world.progress.over:
        return
    _gains(theatre, events)
    omen = _omen_in(theatre.world, events)
    # The last banner is the one that stays, and a strike matters more than the next round's card.
    for event in sorted(events, key=lambda event: event.story_weight):
        if not (omen and isinstance(event, api.ConfusionRevealed)):
            _announce(theatre.world, event, announce)
    vanished = {event.host for event in events if isinstance(event, api.BabelStruck)}
    for event in events:
        if isinstance(event, api.HostMoved) and event.host in vanished and event.to[0] == BABEL:
            theatre.effects.fly(art(event.kind), point_of(theatre.world, event.start), BABEL, 0.8)


def _building(theatre: Theatre, event: Event) -> None:
    effects = theatre.effects
    match event:
        case api.WallBroken():
            edge = plus(event.at, SIDES[event.edge])
            effects.knock_away(art("wall"), edge, _away(edge), 0.9)
        case api.Razed():
            effects.knock_away(art(event.building), event.at, _away(event.at), 0.6, wait=0.2)
        case api.HostFlung():
            start, to = (point_of(theatre.world, spot) for spot in (event.start, event.to))
            effects.fly(art(event.kind), start, to, 0.8)
            effects.ripple(to, "bad", 2, delay=0.2)
        case api.BeaconSited() | api.HostArrived() | api.HostSplit():
            effects.ripple(point_of(theatre.world, (event.at, event.bank)), "hint", 2)


def _fighting(theatre: Theatre, event: Event, wait_for_towers: float) -> None:
    effects = theatre.effects
    match event:
        case api.ArmyRolled():
            _throw(theatre, event.faces, wait_for_towers)
        case api.TowerFired():
            effects.throw_dice([die(event.face)], _FACES, event.tower, 0.42)
            effects.fly(art("damage"), event.tower, event.at, 0.3)
            if not event.hit:
                effects.float_up("miss", event.at, "muted", size=0.2, delay=0.25)
        case api.HostHit():
            at = point_of(theatre.world, (event.at, event.bank))
            effects.ripple(at, "bad", 1.2)
            effects.float_up("hit", at, "hint", icon=art("damage"), size=0.22)
        case api.HostKilled():
            at = point_of(theatre.world, (event.at, event.bank))
            effects.knock_away(art(event.kind), at, _away(at), 0.7)


def _throw(theatre: Theatre, faces: Sequence[int], delay: float) -> None:
    """The dice are the same size at any zoom, and land in a pool of shade below the middle."""
    camera, room = theatre.camera, theatre.camera.clear
    at = plus(*camera.under((room.centre[0], room.y + room.height * 0.72)))
    size = min(camera.viewport.width, camera.viewport.height) / 13 / camera.zoom

    def shade(scene: Scene, fraction: float) -> None:
        opacity = min(0.85, fraction * 8, (1 - fraction) * 8)
        pool = size * (9 + 2 * len(faces)), size * 9
        scene.sprite("ui/glow", at, pool, z=PREVIEW + 1, tint="#120a05", opacity=opacity)

    theatre.effects.add(1.6, shade, delay)
    theatre.effects.throw_dice([die(face) for face in faces], _FACES, at, size, delay)


def _gains(theatre: Theatre, events: Sequence[Event]) -> None:
    """What each Leader gained floats up from where it was earned."""
    gains: Counter[tuple[Square, int, str]] = Counter()
    at = BABEL
    for event in events:
        at = getattr(event, "at", at)
        if isinstance(event, api.Paid):
            gains[at, event.seat, event.resource] += event.amount
        elif isinstance(event, api.PrestigeEarned):
            gains[at, event.seat, "prestige"] += event.amount
    high = max(0.26, 14 / theatre.camera.final_zoom)
    for line, ((at, seat, what), gained) in enumerate(gains.items()):
        who = "" if seat == next(iter(gains))[1] else f"{theatre.liveries[seat].name} "
        offset = 0, 0.2 + line * high * 1.6
        theatre.effects.float_up(f"{who}+{gained}", at, icon=art(what), size=high, offset=offset)


def _omen_in(world: Reader, events: Sequence[Event]) -> str | None:
    """One that changes nothing is not worth a scene."""
    fallen = (event.omen for event in events if isinstance(event, api.OmenFell))
    return next((omen for omen in fallen if not forestalled(world, omen)), None)


def _tower(theatre: Theatre, events: Sequence[Event]) -> None:
    """The greatest thing that happened to Babel is played out."""
    fallen = [e for e in events if isinstance(e, api.BabelStruck | api.PieceFell)]
    if any(isinstance(event, api.StageBegan) for event in events):
        theatre.show(cutscenes.new_stage(theatre.world, theatre.builders))
        return
    if any(isinstance(event, api.PieceFell) and event.cause == LIGHTNING for event in fallen):
        spectacle.lightning(theatre)
    if fallen or any(isinstance(event, api.PieceAdded) for event in events):
        spectacle.rear_up(theatre, [event.builder for event in fallen])
    if not theatre.world.progress.over and (omen := _omen_in(theatre.world, events)):
        scene = cutscenes.omen(theatre.world, theatre.builders, omen)
        scene.wait = 1.6 if fallen else 0.4
        theatre.show(scene)


def _announce(world: Reader, event: Event, announce: _Announce) -> None:
    match event:
        case api.ConfusionRevealed():
            face = api.card_face(world, event.card)
            announce(api.title(event.card), f"{face.text}\n{face.joke}".strip(), face.sprite)
        case api.SchemePlayed():
            sprite = api.card_face(world, event.card).sprite
            announce(api.title(event.card), event.describe(world), sprite)
        case api.BabelStruck() | api.PieceFell():
            cause = event.kind if isinstance(event, api.BabelStruck) else event.cause
            detail = f"{world.names[event.builder]}'s piece falls, leaving {event.height}."
            excuse = _EXCUSES[(world.progress.round + event.height) % len(_EXCUSES)]
            announce("Babel is struck", f"{detail}\n{excuse}", art(cause))
        case api.FoundationOccupied():
            detail = "If another Host reaches it, humanity loses."
            announce("The Foundation is occupied", detail, art(event.kind))


def _away(at: Square | Point) -> Point:
    """Outwards from Babel."""
    return at if any(at) else (1, -1)
