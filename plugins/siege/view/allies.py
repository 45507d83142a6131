"""Telling two to four commanders apart: their marks on the board, and their row in the panel."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import Reader
from game.toolkit import Button, Card, Column, Grid, Picture, Row, Text, Widget, amount
from plugins.siege.commanders import called
from plugins.siege.components import Commander
from plugins.siege.rules.rally import fallen, rally_refusal
from plugins.siege.rules.shop import price
from plugins.siege.values import KING
from plugins.siege.view.style import LIVERIES

Buyer = Callable[[str, int], None]


def rally_key(seat: int) -> str:
    return f"Rally {seat}"


def roster(
    world: Reader, here: Sequence[int], rallying: int | None, buy: Buyer | None
) -> Widget | None:
    """`buy` is None while nobody here can act."""
    if not (commanders := world.all(Commander)):
        return None
    down = fallen(world)
    cards = [_card(world, here, n, one.points, down=n in down) for n, one in enumerate(commanders)]
    rallies = [_rally_button(world, seat, rallying, buy) for seat in down if buy]
    return Column([Grid(cards, columns=2, gap=4), *rallies], gap=4)


def _card(world: Reader, here: Sequence[int], seat: int, points: int, *, down: bool) -> Widget:
    colour, emblem = LIVERIES[seat]
    ours = seat == world.seat and seat in here
    name = called(world, seat)
    parts = [
        Picture("siege/skull" if down else emblem, 16, "" if down else colour),
        Text(f"{name} (you)" if ours else name, "small", "muted" if down else "text", grow=1),
        amount("siege/points", points, "hint"),
    ]
    tip = f"{name} has fallen. An ally can buy them a new King." if down else ""
    return Card(Row(parts, gap=5), border=colour if ours else "", padding=5, radius=8, tip=tip)


def _rally_button(world: Reader, seat: int, rallying: int | None, buy: Buyer) -> Widget:
    return Button(
        f"Buy {world.names[seat]} a King",
        partial(buy, KING, seat),
        icon="siege/white-king",
        detail=[("siege/points", price(world, KING) or 0)],
        style="good",
        reason=rally_refusal(world, seat),
        selected=rallying == seat,
        key=rally_key(seat),
    )
