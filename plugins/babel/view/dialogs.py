"""Barter, and a Leader's hand."""

from functools import partial
from typing import TYPE_CHECKING

from game.toolkit import (
    Answer,
    Button,
    Card,
    Column,
    Dialog,
    Grid,
    Picture,
    Row,
    Text,
    Widget,
    section,
)
from plugins.babel.api import (
    RESOURCES,
    Barter,
    Values,
    barter_offers,
    barter_terms,
    card_text,
    goods_text,
    hand,
    title,
)
from plugins.babel.view.situation import SCHEMES
from plugins.babel.view.style import art

if TYPE_CHECKING:
    from plugins.babel.view.table import BabelView


def show_barter(view: "BabelView") -> None:
    world = view.world
    offers = barter_offers(world)
    give = next(iter(offers))

    def choose(offer: str) -> None:
        nonlocal give
        give = offer

    def trade(get: str) -> None:
        dialog.close()
        view.play(Barter(give, get))

    def offer_button(offer: str) -> Widget:
        price = offers[offer]
        mixed = len(price) > 1
        return Button(
            "Mixed" if mixed else goods_text(price),
            partial(choose, offer),
            icon="" if mixed else art(next(iter(price))),
            detail=[(art(name), count) for name, count in price.items()] if mixed else "",
            style="primary" if offer == give else "plain",
            key=f"Give {offer}",
        )

    def get_button(name: str) -> Widget:
        reason = f"You are giving {name}." if list(offers[give]) == [name] else None
        press = partial(trade, name)
        return Button(title(name), press, icon=art(name), reason=reason, key=f"Get {name}")

    def body() -> Widget:
        free = world.values(Values).barter.free
        terms = "It is free, once a turn." if free else "It is your action."
        gives = [offer_button(offer) for offer in offers]
        gets = [get_button(name) for name in RESOURCES]
        parts = [
            Text(f"Trade {barter_terms(world)}. {terms}", "small", "muted"),
            section("Give", Grid(gives, columns=4, least_width=100, gap=5)),
            section("Then choose what to get", Grid(gets, columns=4, least_width=90, gap=5)),
        ]
        return Column(parts, gap=10)

    dialog = Dialog("Barter", body, [Answer("Cancel")], width=480, focus=f"Give {give}")
    view.ask(dialog)


def show_hand(view: "BabelView", seat: int) -> None:
    """Play waits while a dialog is open, so no hand is still showing when the turn passes."""
    now, world = view.now, view.match.view(seat)
    playable = SCHEMES[now.step].card if view.can_act and seat in now.plays else None

    def play() -> None:
        dialog.close()
        view.play_scheme(seat)

    def face(card: str) -> Widget:
        words = [Text(title(card), "heading"), Text(card_text(world, card), "small", "muted")]
        button = Button("Play", play, style="primary") if card == playable else None
        return Card(Row([Picture(art(card), 64), Column(words, gap=2, grow=1), button], gap=12))

    def body() -> Widget:
        return Column([face(card) for card in hand(world, seat)], gap=6)

    dialog = Dialog(f"{view.liveries[seat].name}'s Schemes", body, [Answer("Hide")], width=480)
    view.ask(dialog)
