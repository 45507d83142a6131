"""The sidebar's parts, and the chips that stand in for its top when it lies under the board."""

from collections.abc import Callable
from functools import partial

from ecs import Reader, counted
from game.toolkit import (
    Action,
    Button,
    Card,
    Column,
    Counter,
    Flow,
    Grid,
    Meter,
    Picture,
    Row,
    Stack,
    Text,
    Widget,
    amount,
    chip,
)
from plugins.siege.appearance import sprite
from plugins.siege.commanders import army, purse
from plugins.siege.components import Tally
from plugins.siege.rules.ending import score
from plugins.siege.rules.shop import at_limit, count, for_sale, limit, shop_refusal
from plugins.siege.rules.waves import endless, rounds_to_next_wave, wave_number
from plugins.siege.values import Values
from plugins.siege.view.survey import Survey
from plugins.siege.view.words import Press

_POINTS_TIP = "Captures pay points, which you spend in the shop."
_STREAK_TIP = "A long streak adds a bonus to each capture. A turn without a capture ends it."


def shop_key(kind: str) -> str:
    return f"Buy {kind}"


def chips(world: Reader) -> Widget:
    coming = f"next in {rounds_to_next_wave(world)}" if endless(world) else ""
    wave = chip("Wave", wave_number(world), note=coming)
    points = chip("", purse(world).points, icon="siege/points", tip=_POINTS_TIP)
    return Flow([chip("Round", world.progress.round), wave, points], gap=4)


def turn_buttons(survey: Survey, undo: Widget, end_turn: Press, why_not: str | None) -> Widget:
    end = Button(
        "End turn",
        end_turn,
        icon="ui/end-turn",
        style="danger" if survey.last_king_in_danger else "primary",
        reason=why_not,
        shortcut=Action.END_TURN,
        grow=1,
    )
    return Row([undo, end], gap=6, align=None)


def heading(world: Reader) -> Widget | None:
    if not endless(world):
        return None
    every, left = world.values(Values).waves.every, rounds_to_next_wave(world)
    colour = "bad" if left == 1 else "muted"
    coming = "New wave next round" if left == 1 else f"Next in {left} rounds"
    total = Text("Score", "small", "muted"), _counter("score", score(world))
    wave = amount("siege/wave", f"Wave {wave_number(world)}", style="heading")
    now = Text(f"Round {world.progress.round}", "heading"), wave
    return Column(
        [
            Row([Text("Endless Siege", "title", grow=1), *total], gap=6),
            Row([*now, Text(coming, "small", colour, "end", grow=1)], gap=12),
            Meter((every - left + 1) / every, "bad", 5),
        ],
        gap=4,
    )


def figures(survey: Survey, *, tight: bool) -> Widget:
    tally, threats = survey.world.one(Tally), len(survey.threatened)
    threats_tip = f"Your pieces in danger. Enemies in sight: {len(survey.board.armies['red'])}."
    cards = [
        _figure("Points", purse(survey.world).points, "siege/points", _POINTS_TIP, "hint"),
        _figure("Streak", tally.streak, "siege/streak", _STREAK_TIP),
        _figure("Defeated", tally.defeated, "siege/skull", "Enemies defeated in this siege."),
        _figure("Threats", threats, "siege/threat", threats_tip, "bad" if threats else "text"),
    ]
    return Grid(cards, columns=4, gap=2 if tight else 6)


def _figure(label: str, value: int, icon: str, tip: str, colour: str = "text") -> Widget:
    figure = Row([Picture(icon, 18), _counter(label, value, colour)], gap=4)
    lines = Column([figure, Text(label, "tiny", "muted")], gap=0, align="centre")
    return Card(lines, padding=6, radius=8, key=label, tip=tip)


def _counter(key: str, value: int, colour: str = "text") -> Widget:
    text = str(value) if value < 10_000 else f"{value // 1000}k" if value < 10**6 else "1M+"
    return Counter(text, "heading", colour, key=key, value=value)


def shop(
    world: Reader,
    not_now: str | None,
    placing: str | None,
    buy: Callable[[str], None],
    *,
    tight: bool,
) -> Widget:
    """`not_now` is why nobody here can act, if so."""
    size = counted(len(army(world)), "piece")
    title = [Text("Army and shop", "section", "muted", grow=1), Text(size, "small", "muted")]
    # By list price, so that buttons stay put when a mod moves the prices.
    prices, kinds = for_sale(world), world.values(Values).pieces
    shelf = sorted((kind for kind in kinds if kind in prices), key=lambda k: kinds[k].price or 0)
    wares = [
        _ware(world, not_now, kind, prices[kind], partial(buy, kind), kind == placing)
        for kind in shelf
    ]
    if tight:
        return Grid(wares, columns=3, least_width=104, gap=4)
    return Column([Row(title), Grid(wares, columns=3, least_width=114, gap=6)], gap=6)


def _ware(
    world: Reader, not_now: str | None, kind: str, points: int, press: Press, placing: bool
) -> Widget:
    """A button with a richer face than a label."""
    reason = not_now or shop_refusal(world, kind)
    picture = Picture(sprite(world, "white", kind), 34, "#ffffffa0" if reason else "")
    name = Text(kind.capitalize(), "section", "muted" if reason else "text")
    price = amount("siege/points", points, "muted" if reason else "hint", "strong")
    held, most = count(world, kind), limit(world, kind)
    stock = Text(f"{held}/{most}" if most else str(held), "section")
    lines = [
        Row([picture, Column([name, price], gap=0)], gap=1),
        Row([stock, _status(world, kind, points, reason, placing)], gap=2),
        Meter(held / most if most else 0, "muted" if at_limit(world, kind) else "accent", 3),
    ]
    button = Button("", press, reason=reason, selected=placing, key=shop_key(kind))
    return Stack([button, Card(Column(lines, gap=2), fill="#00000000", padding=6)])


def _status(world: Reader, kind: str, points: int, reason: str | None, placing: bool) -> Widget:
    """The reason in a word or two; the button has all of it."""
    short = points - purse(world).points
    if reason is None:
        return Text("Placing" if placing else "Buy", "tiny", "good", "end", grow=1)
    why = "At limit" if at_limit(world, kind) else f"{short} short" if short > 0 else ""
    return Text("" if world.progress.over else why, "tiny", "muted", "end", grow=1)
