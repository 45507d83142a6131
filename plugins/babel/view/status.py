"""What is always in sight: the Leaders, the Confusion card, and the chips over the board."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import Reader, counted, listed
from game.toolkit import (
    Card,
    Column,
    Counter,
    Flow,
    Grid,
    Picture,
    PlayingCard,
    Row,
    Text,
    Widget,
    chip,
    mix,
)
from plugins.babel import api
from plugins.babel.view.situation import Situation
from plugins.babel.view.style import THEME, Livery, art, percent

_ROUNDS_FORECAST = 4
_THUMBNAIL = 42
_AIM = "Finish it, and everyone lives."


def chips(
    world: Reader, omen: Widget | None, stores: Widget | None, *, narrow: bool, monument: bool
) -> Widget:
    babel, card = world.one(api.Babel), world.one(api.Round).confusion
    stage, height = (
        f"Stage {api.STAGE_NUMERALS[babel.stage]}",
        f"{len(babel.pieces)}/{api.full_height(world)}",
    )
    parts = [
        chip(
            "Round",
            world.progress.round,
            note="" if narrow else stage,
            tip=api.stage_name(babel.stage),
        ),
        None if monument else chip("Babel", height, icon=art("babel"), tip=_AIM),
        None if world.progress.over else _forecast(world, narrow=narrow),
        None if world.progress.over else omen,
    ]
    if narrow and card:
        face = api.card_face(world, card)
        parts.append(
            Card(
                Picture(face.sprite, 22),
                fill="panel",
                padding=4,
                tip=f"{api.title(card)}: {face.text}",
            )
        )
    if api.on_foundation(world) and not world.progress.over:
        warning = "If another Host reaches the Foundation, humanity loses."
        parts.append(chip("Host in Babel!", icon=art("damage"), tip=warning))
    return Flow([*parts, stores], gap=5)


def own_stores(world: Reader, seat: int) -> Widget:
    """On a phone the Leaders are out of sight just when there is something to pay for."""
    goods = [_figure(seat, name, api.leader(world, seat).goods[name]) for name in api.RESOURCES]
    row = Row([Widget(), *goods, Widget()], gap=6)
    return Card(row, fill="panel", border="line", padding=4, radius=16, tip=_holdings(world, seat))


def _forecast(world: Reader, *, narrow: bool) -> Widget:
    now, coming = world.progress.round, api.forecast(world, _ROUNDS_FORECAST)
    wait = next((n for n, count in enumerate(coming) if count), None)
    if wait is None:
        return chip("No Hosts due", icon=art("beacon"))
    rounds = ", ".join(f"{count} in round {now + n}" for n, count in enumerate(coming))
    odds = listed(f"{api.title(kind)} {percent(n)}" for kind, n in api.arrival_odds(world).items())
    return chip(
        "",
        f"+{coming[wait]}" if narrow else f"+{counted(coming[wait], 'Host')}",
        icon=art("beacon"),
        note={0: "" if narrow else "this round", 1: "next round"}.get(
            wait, f"in round {now + wait}"
        ),
        tip=f"Hosts arrive at the Beacons as a round ends: {rounds}. {odds}.",
    )


def leaders(
    now: Situation,
    liveries: Sequence[Livery],
    show_hand: Callable[[int], None],
    *,
    narrow: bool,
    on_phone: bool,
) -> Widget:
    cards = []
    for seat, livery in enumerate(liveries):
        empty = on_phone and not api.hand(now.world, seat)
        schemes = None if empty else _hand(now, seat, partial(show_hand, seat), narrow=narrow)
        cards.append(_leader(now, seat, livery, schemes, narrow=narrow, gap=3 if on_phone else 5))
    return Grid(cards, columns=2 if narrow else 1, gap=4)


def _leader(
    now: Situation, seat: int, livery: Livery, schemes: Widget | None, *, narrow: bool, gap: float
) -> Widget:
    world = now.world
    one, progress = api.leader(world, seat), world.progress
    acting = seat == progress.active and not progress.shared and not progress.over
    name = [
        Picture("ui/play", 12, "accent") if acting else None,
        Text(livery.name, "small" if narrow else "strong"),
        None if seat in now.people else Picture("ui/robot", 13, "muted"),
        Text("first", "tiny", "muted") if seat == world.one(api.Round).first else None,
    ]
    held = [*((name, one.goods[name]) for name in api.RESOURCES), ("army", one.army)]
    stores = [*(_figure(seat, name, count) for name, count in held), schemes]
    prestige = _figure(seat, "prestige", one.prestige, large=not narrow)
    if narrow:
        top = Row([livery.badge(16), Row(name, gap=4, grow=1), prestige], gap=4)
        body: Widget = Column([top, Flow(stores, gap=gap)], gap=1)
    else:
        middle = Column([Row(name, gap=5), Grid(stores, columns=6, gap=2)], gap=0, grow=1)
        body = Row([livery.badge(28), middle, Row([prestige], grow=0.23)])
    fill = mix(THEME.card, livery.colour, 0.24) if acting else "card"
    border, tip = "accent" if acting else "", _holdings(world, seat)
    return Card(body, fill=fill, border=border, padding=4, radius=8, tip=tip)


def _holdings(world: Reader, seat: int) -> str:
    """A Leader's row of pictures, in words."""
    one = api.leader(world, seat)
    held = [
        *(f"{one.goods[name]} {name}" for name in api.RESOURCES),
        counted(one.army, "Army die", "Army dice"),
        counted(len(api.hand(world, seat)), "Scheme"),
        f"{one.prestige} Prestige",
    ]
    return f"{world.names[seat]} has {listed(held)}."


def _figure(seat: int, name: str, count: int, *, large: bool = False) -> Widget:
    number = Counter(
        str(count),
        "heading" if large else "strong",
        "text" if count else "muted",
        key=f"{name} {seat}",
        value=count,
    )
    return Row([Picture(art(name), 26 if large else 17), number], gap=2)


def _hand(now: Situation, seat: int, show: Callable[[], None], *, narrow: bool) -> Widget:
    count = len(api.hand(now.world, seat))
    figure = _figure(seat, "scheme", count)
    if not count or seat not in now.here:
        return figure
    return Card(
        Row([figure, None if narrow else Picture("ui/eye", 13, "hint")], gap=4),
        fill="control",
        padding=1,
        radius=5,
        press=show,
        key=f"Hand {seat}",
        tip=f"Show {now.world.names[seat]}'s Schemes",
    )


def confusion(world: Reader) -> Widget:
    card = world.one(api.Round).confusion
    if card is None:
        words = [Text("No Confusion", "strong"), Text("All speak one tongue.", "small", "muted")]
        return _card(Picture(art("card-back"), _THUMBNAIL), words)
    closed = [
        "Build" if a in (*api.BUILDINGS, "wall") else api.title(a)
        for a in api.forbidden_actions(world)
    ]
    face = api.card_face(world, card)
    words = [Text(f"Confusion: {api.title(card)}", "strong"), Text(face.text, "small")]
    if closed and not world.progress.shared and not world.progress.over:
        words.append(Text(f"Forbidden now: {listed(dict.fromkeys(closed))}", "small", "bad"))
    elif face.joke:
        words.append(Text(face.joke, "tiny", "muted"))
    return _card(PlayingCard(card, width=_THUMBNAIL, height=_THUMBNAIL), words)


def _card(picture: Widget, words: list[Text]) -> Widget:
    body = Row([picture, Column(words, gap=0, grow=1)])
    return Card(body, fill="#382650", border="#5d4488", padding=5, radius=8)
