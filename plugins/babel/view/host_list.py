"""The Hosts in the panel, in the order in which they will strike."""

from collections.abc import Callable
from functools import partial

from ecs import Reader, Square, counted
from game.toolkit import Card, Column, Grid, Picture, Row, Stack, Text, Widget
from plugins.babel import api
from plugins.babel.view.situation import Situation, Threat
from plugins.babel.view.style import art, percent, plate_of
from plugins.babel.view.tips import due_text, faces_text


def host_list(
    now: Situation, point_at: Callable[[Square], None], most: int, *, with_odds: bool
) -> Widget | None:
    world, threats = now.world, now.threats
    if not threats:
        return None
    heading = "Hosts, soonest first"
    if len(threats) > most:
        heading = f"Hosts, soonest {most} of {len(threats)}"
    odds = Text(_attack(world), "tiny", "muted", "end", grow=1) if with_odds else None
    cards = [_card(world, threat, point_at, with_odds=with_odds) for threat in threats[:most]]
    return Column([Row([Text(heading, "section", "muted"), odds]), Grid(cards, gap=3)], gap=3)


def _token(kind: str, points: float) -> Widget:
    plate, colour = plate_of(kind)
    return Stack([Picture(plate, points, colour), Picture(art(kind), round(points * 0.8))])


def _attack(world: Reader) -> str:
    dice, towers = counted(api.leader(world).army, "die", "dice"), len(api.tower_shots(world))
    return f"Odds with {dice}" + (f", after {counted(towers, 'Tower')}" if towers else "")


def _card(
    world: Reader, threat: Threat, point_at: Callable[[Square], None], *, with_odds: bool
) -> Widget:
    invader, urgent = threat.invader, threat.due in (0, 1)
    hits = counted(invader.hits_left, "hit")
    facts, tip = f"Roll {faces_text(threat)} · {hits}", f"{invader.name}. {due_text(threat)}."
    if with_odds:
        hit, kill = (percent(of(world, invader)) for of in (api.hit_chance, api.kill_chance))
        too_few = api.leader(world).army < invader.hits_left
        facts = f"{hit} a die · {hits if too_few else f'{kill} kill'}"
        tip += f" A die hits on {faces_text(threat)}. Your Army alone kills it {kill} of the time"
        tip += " if it gets every hit."
    when = {None: "no way", 0: "in Babel", 1: "now"}.get(threat.due, f"in {threat.due}")
    name = Row([Text(invader.name, "section", grow=1), _pill(when, urgent=urgent)], gap=2)
    words = Column([name, Text(facts, "tiny", "muted")], gap=0, grow=1)
    return Card(
        Row([_token(invader.kind, 34), words], gap=5),
        border="bad" if urgent else "",
        padding=3,
        radius=7,
        press=partial(point_at, invader.at),
        key=invader.name,
        tip=tip,
    )


def _pill(when: str, *, urgent: bool) -> Widget:
    words = Text(when, "section", "bad" if urgent else "hint")
    return Row([Picture(art("hourglass"), 12), words, Widget()], gap=2)
