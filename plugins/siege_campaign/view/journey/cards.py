"""The choices between battles, as cards: the deals of an offer, and the roads ahead."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ecs import Command, Reader
from game.toolkit import Button, Card, Column, Grid, Picture, Row, Stack, Text, Widget, amount
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Journey
from plugins.siege_campaign.journey.rules import deals, maps
from plugins.siege_campaign.journey.rules.army import army, sprite_of
from plugins.siege_campaign.journey.rules.road import Pick, Travel
from plugins.siege_campaign.journey.values import Deal, Offer, terms
from plugins.siege_campaign.journey.words import stop_words
from plugins.siege_campaign.view.journey.style import GOLD, goal_sprite, stop_sprite
from plugins.siege_campaign.view.style import LIFE

Play = Callable[[Command], object]
Refusal = Callable[[Command], str | None]


def key_of(command: Command) -> str:
    return str(command).capitalize()


def _card(
    command: Command, sprite: str, lines: list[Widget], play: Play, reason: str | None
) -> Widget:
    """A button with a richer face than a label."""
    picture = Picture(sprite, 36, "#ffffff80" if reason else "muted" * sprite.startswith("ui/"))
    face = Row([picture, Column(lines, gap=1, grow=1)], gap=10)
    button = Button("", partial(play, command), reason=reason, key=key_of(command), previews=True)
    return Stack([button, Card(face, fill="#00000000", padding=7)])


def offer_cards(world: Reader, offer: Offer, play: Play, refusal: Refusal) -> Widget:
    cards = []
    for number, deal in enumerate(offer.deals, start=1):
        price = amount(
            GOLD, f"{deal.gold:+}".replace("-", "−"), "hint" if deal.gold > 0 else "bad", "strong"
        )
        tag = Text("Sold", "strong", "muted") if deal.sold else price if deal.gold else None
        lines: list[Widget] = [Row([Text(deal.label, "strong", grow=1), tag])]
        free = replace(deal, gold=0, sold=False)
        for is_gain, colour in ((True, "good"), (False, "bad")):
            words = [text for text, good in deals.terms_of(world, free) if good == is_gain]
            lines += [Text(" ".join(words), "small", colour)] if words else []
        if not deal.sold and (reason := deals.refusal(world, free)):
            lines.append(Text(reason, "small", "muted"))
        cards.append(_card(Pick(number), _sprite(world, deal), lines, play, refusal(Pick(number))))
    story = Row([Picture(offer.sprite, 64), Text(offer.text, grow=1)], gap=12)
    return Column(
        [
            story,
            Grid(cards, columns=2, least_width=330, gap=6) if offer.stays else Column(cards, gap=6),
        ],
        gap=8,
    )


def _sprite(world: Reader, deal: Deal) -> str:
    rules, subject = terms(world), army(world).get(deal.at or (-1, -1))
    perk = rules.relics.get(deal.relic) or rules.traits.get(deal.trait)
    if subject and deal.who == "chosen":
        return sprite_of(world, subject)
    if kind := deal.recruit or deal.becomes:
        return siege.sprite(world, "white", kind)
    if perk:
        return perk.sprite
    if deal.trait or deal.captures:
        return "siege-campaign/commission"
    if deal.fight:
        return "siege-campaign/stop-elite"
    return LIFE if deal.hearts > 0 else GOLD if deal.gold else "ui/right"


def road_cards(world: Reader, play: Play, refusal: Refusal) -> Widget:
    cards = []
    for number, stop in enumerate(maps.ahead(world.one(Journey)), start=1):
        (title, about), command = stop_words(world, stop), Travel(number)
        lines: list[Widget] = [Text(title, "strong"), Text(about, "small", "muted")]
        sprite = goal_sprite(world, stop) or stop_sprite(world, stop)
        cards.append(_card(command, sprite, lines, play, refusal(command)))
    return Column(cards, gap=6)
