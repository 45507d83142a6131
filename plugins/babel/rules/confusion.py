"""The Confusion deck, and the actions that its cards forbid."""

from ecs import Event, Reader, World, rule
from plugins.babel.components import ConfusionDeck, Round
from plugins.babel.rules.cards import card_text
from plugins.babel.rules.decks import draw_card
from plugins.babel.terms import BUILDINGS, title
from plugins.babel.values import Values

_ONE_KIND = dict.fromkeys((*BUILDINGS, "wall"), "build")


class ConfusionRevealed(Event, frozen=True):
    tone = "bad"
    sound = "card"
    card: str

    def describe(self, world: Reader) -> str:
        return f"Confusion: {title(self.card)}. {card_text(world, self.card)}"


def cards_of_stage(world: Reader, stage: int) -> list[str]:
    """The cards that join the deck as a Stage begins."""
    deck = world.values(Values).confusion
    return [
        card for card in sorted(deck) if deck[card].stage == stage for _ in range(deck[card].copies)
    ]


def reveal(world: World, _signal: object) -> None:
    discard(world)
    if card := draw_card(world, world.one(ConfusionDeck), "confusion"):
        world.one(Round).confusion = card
        world.emit(ConfusionRevealed(card))


def discard(world: World) -> None:
    this_round = world.one(Round)
    if this_round.confusion:
        world.one(ConfusionDeck).discards.append(this_round.confusion)
        this_round.confusion = None


@rule
def forbidden(world: Reader, action: str) -> str | None:
    """Why this round's Confusion keeps the active Leader from an action, or None."""
    this_round = world.one(Round)
    card = this_round.confusion
    if card == "fractured-command":
        kind, active = _ONE_KIND.get(action, action), world.progress.active
        taker = this_round.taken.get(kind, active)
        if taker != active:
            return f"Fractured Command: {world.names[taker]} has taken {title(kind)} this round."
    if card and action in world.values(Values).confusion[card].forbids:
        return f"{title(card)}: {card_text(world, card)}"
    return None


def note_taken(world: World, action: str) -> None:
    world.one(Round).taken.setdefault(_ONE_KIND.get(action, action), world.progress.active)
