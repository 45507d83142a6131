"""What a square says when it is pointed at."""

from collections import Counter
from collections.abc import Sequence

from ecs import Reader, Square, counted
from game.toolkit import Column, Flow, Picture, Row, Text, Widget, amount
from plugins.babel import api
from plugins.babel.rulebook import powers
from plugins.babel.view.situation import Situation, Threat
from plugins.babel.view.style import Livery, art, die, percent

_MOST_HOSTS = 2


def square_tip(now: Situation, liveries: Sequence[Livery], at: Square) -> Widget | None:
    world, board = now.world, now.world.index(api.Board)
    here = now.stacks.get(at, [])
    parts = [host_tip(threat) for threat in here[:_MOST_HOSTS]]
    if len(here) > _MOST_HOSTS:
        rest = Counter(threat.invader.kind for threat in here[_MOST_HOSTS:])
        more = [amount(art(kind), f"×{count}") for kind, count in rest.items()]
        parts.append(Flow([Text("and", "small", "muted"), *more], gap=6))
    if at == api.BABEL:
        parts.append(_babel_tip(world, liveries))
    if at in board.beacons:
        odds = [
            amount(art(kind), percent(chance)) for kind, chance in api.arrival_odds(world).items()
        ]
        parts.append(
            Flow([Text("Beacon", "strong"), Text("Hosts arrive here:", "small"), *odds], gap=6)
        )
    if building := board.buildings.get(at):
        owner = liveries[building.owner]
        words = Text(f"{owner.name}'s {api.title(building.kind)}", "strong")
        parts.append(Row([owner.badge(16), words], gap=5))
    if feature := api.feature_at(world, at):
        parts.append(_feature_tip(now, liveries, feature, at))
    return Column(parts, gap=6) if parts else None


def host_tip(threat: Threat) -> Widget:
    invader = threat.invader
    health = f"{counted(invader.hits_left, 'hit')} to kill"
    guard = f"Roll {faces_text(threat)} · {health}"
    lines = [
        Text(invader.name, "strong"),
        amount(die(threat.needed), guard),
        amount(art("hourglass"), due_text(threat), "bad" if threat.due in (0, 1) else "hint"),
        *(Text(power, "small", "muted") for power in powers(invader.traits)),
    ]
    return Row([Picture(art(invader.kind), 32), Column(lines, gap=0)], gap=6, align="start")


def faces_text(threat: Threat) -> str:
    return "6" if threat.needed == 6 else f"{threat.needed}+"


def due_text(threat: Threat) -> str:
    words = {None: "No route to Babel", 0: "On the Foundation", 1: "Strikes this round"}
    return words.get(threat.due, f"Strikes in {threat.due} rounds")


def _babel_tip(world: Reader, liveries: Sequence[Livery]) -> Widget:
    babel = world.one(api.Babel)
    builders = [
        Row([liveries[seat].badge(16), Text(f"{liveries[seat].name}: {count}", "small")], gap=5)
        for seat, count in Counter(babel.pieces).most_common()
    ]
    lines = [
        Text(f"Babel: {len(babel.pieces)} of {api.full_height(world)} pieces", "strong"),
        Text(api.stage_name(babel.stage), "small", "hint"),
        *builders,
        Text(f"Its river's record is {counted(babel.reach, 'tile')}.", "small", "muted"),
    ]
    return Column(lines, gap=2)


def _feature_tip(
    now: Situation, liveries: Sequence[Livery], feature: api.Feature, at: Square
) -> Widget:
    resource = api.PAYS.get(feature.terrain)
    facts = [
        Picture(art(resource), 16) if resource else None,
        Text(f"{api.title(feature.terrain)}, {counted(len(feature.squares), 'tile')}", "small"),
        *(liveries[seat].badge(14) for seat in sorted(set(feature.harvesters))),
        Picture(art("tower"), 18) if feature.towers else None,
    ]
    occupied = feature in now.occupied and resource
    warning = amount(art("occupied"), "Occupied: it pays nobody.", "bad") if occupied else None
    return Column([Row(facts, gap=5), warning], gap=2)
