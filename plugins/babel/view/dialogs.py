"""Barter, a Leader's hand, and a warning."""

from collections.abc import Callable, Container
from functools import partial

from ecs import Command, Reader, counted
from game.toolkit import (
    Answer,
    Button,
    Column,
    Dialog,
    Grid,
    Text,
    Widget,
    card_tip,
    section,
)
from plugins.babel import api
from plugins.babel.view.style import art


def barter(world: Reader, play: Callable[[Command], object]) -> Dialog:
    offers = api.barter_offers(world)
    give = next(iter(offers))

    def choose(offer: str) -> None:
        nonlocal give
        give = offer

    def trade(get: str) -> None:
        dialog.close()
        play(api.Barter(give, get))

    def offer_button(offer: str) -> Widget:
        price = offers[offer]
        mixed = len(price) > 1
        return Button(
            "Mixed" if mixed else api.goods_text(price),
            partial(choose, offer),
            icon="" if mixed else art(next(iter(price))),
            detail=[(art(name), count) for name, count in price.items()] if mixed else "",
            style="primary" if offer == give else "plain",
            key=f"Give {offer}",
        )

    def get_button(name: str) -> Widget:
        reason = f"You are giving {name}." if list(offers[give]) == [name] else None
        press = partial(trade, name)
        return Button(api.title(name), press, icon=art(name), reason=reason, key=f"Get {name}")

    def body() -> Widget:
        free = world.values(api.Values).barter.free
        terms = "It is free, once a turn." if free else "It is your action."
        gives = [offer_button(offer) for offer in offers]
        gets = [get_button(name) for name in api.RESOURCES]
        parts = [
            Text(f"Trade {api.barter_terms(world)}. {terms}", "small", "muted"),
            section("Give", Grid(gives, columns=4, least_width=100, gap=5)),
            section("Then choose what to get", Grid(gets, columns=4, least_width=90, gap=5)),
        ]
        return Column(parts, gap=10)

    dialog = Dialog("Barter", body, [Answer("Cancel")], width=480, focus=f"Give {give}")
    return dialog


def schemes(
    world: Reader, seat: int, playable: Container[str], play: Callable[[str], None]
) -> Dialog:
    """Play waits while a dialog is open, so no hand is still showing when the turn passes."""

    hand = api.hand(world, seat)

    def choose(card: str) -> None:
        dialog.close()
        play(card)

    def face(card: str) -> Widget:
        button = Button("Play", partial(choose, card), style="primary")
        return Column([card_tip(card), button if card in playable else None])

    def body() -> Widget:
        return Grid([face(card) for card in hand], columns=min(3, len(hand)), least_width=140)

    dialog = Dialog(
        f"{world.names[seat]}'s Schemes",
        body,
        [Answer("Hide")],
        width=(320, 320, 480, 700)[min(3, len(hand))],
    )
    return dialog


def drawn(
    world: Reader, seat: int, card: str, ask: Callable[[Dialog], None], *, alone: bool
) -> None:
    """Show its buyer a new Scheme. Where others share the screen, only on asking."""
    shown = Dialog("Your new Scheme", partial(card_tip, card), [Answer("Keep it")], width=320)
    answers = Answer("Look", partial(ask, shown), "primary"), Answer("Later")
    title = f"{world.names[seat]} draws a Scheme"
    ask(shown if alone else Dialog(title, "The others should look away.", answers))


def wasted_hits(count: int, hit: Callable[[], object], done: Callable[[], object]) -> Dialog:
    answers = [Answer("Hit", hit, "primary"), Answer("Done anyway", done)]
    warning = f"You still have {counted(count, 'die', 'dice')} that would hit. Wounds last."
    return Dialog("Waste a hit?" if count == 1 else "Waste these hits?", warning, answers)
