"""Barter, a Leader's hand, and a warning."""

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
    Done,
    Values,
    barter_offers,
    barter_terms,
    card_face,
    goods_text,
    hand,
    suggested_hits,
    title,
)
from plugins.babel.terms import counted
from plugins.babel.view.style import art

if TYPE_CHECKING:
    from plugins.babel.view.game_view import BabelView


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

    def play(card: str) -> None:
        dialog.close()
        view.play_scheme(seat, card)

    def face(card: str) -> Widget:
        text, joke, sprite = card_face(world, card)
        words = [Text(title(card), "heading"), Text(text, "small"), Text(joke, "small", "muted")]
        playable = view.can_act and (seat, card) in now.plays
        button = Button("Play", partial(play, card), style="primary") if playable else None
        return Card(Row([Picture(sprite, 64), Column(words, gap=2, grow=1), button], gap=12))

    def body() -> Widget:
        return Column([face(card) for card in hand(world, seat)], gap=6)

    dialog = Dialog(f"{view.liveries[seat].name}'s Schemes", body, [Answer("Hide")], width=480)
    view.ask(dialog)


def finish_attack(view: "BabelView") -> None:
    """Done, after a warning if dice that are worth spending would go to waste."""
    hits = suggested_hits(view.world)
    if not hits:
        view.play(Done())
        return
    answers = [
        Answer("Hit", view.end_turn, "primary"),
        Answer("Done anyway", partial(view.play, Done())),
    ]
    warning = f"You still have {counted(len(hits), 'die', 'dice')} that would hit. Wounds last."
    view.ask(Dialog("Waste a hit?" if len(hits) == 1 else "Waste these hits?", warning, answers))
