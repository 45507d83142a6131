"""Showing the piles of a card game that says nothing of how they look."""

from collections.abc import Sequence

from ecs import CardPile, Position, Reader
from ecs.kit.cards import HIDDEN, SUITS, has_suit, pile_in_words, pile_title
from game.board import cells
from game.board.camera import Framing, Point
from game.board.scene import Scene
from game.ui.layout import Widget
from game.ui.widgets import Text, section

_CARD_Z = 5
_ACROSS = 2
#: The room that each pile has where there is no board.
_WIDE, _HIGH = 4.0, 2.2
_MOST_SHOWN = 13
_COURT = {"j": 11, "q": 12, "k": 13, "a": 14}


def own_cards(world: Reader) -> list[str]:
    """The hand of the seat whose view this is, by suit and rank. A watcher has none."""
    held = (card for pile in world.all(CardPile) if _is_own(world, pile) for card in pile.cards)
    return sorted(held, key=_order)


def draw_piles(scene: Scene, world: Reader) -> None:
    """Each at its `Position`, or with no board, side by side."""
    board = world.ruleset.board(world)
    for _, pile, position in world.pairs(CardPile, Position):
        at = cells.centre_of(board, position.at)
        _draw_cards(scene, world, pile.cards[-1:], at, 0.66)
        count = str(len(pile.cards)) if pile.cards[1:] else ""
        scene.label(count, at, 0.18, z=_CARD_Z + 1, offset=(0.3, 0.38), fill="panel")
    for pile, at in _laid_out(world):
        count = f" · {len(pile.cards)}" if HIDDEN in pile.cards or pile.cards[_MOST_SHOWN:] else ""
        scene.label(pile_title(world, pile) + count, at, 0.24, "muted", offset=(0, 0.95))
        scene.sprite("ui/card-face", at, 1, tint="background", opacity=0.35)
        stride = 1.08 if HIDDEN not in pile.cards else 0.015 if pile.seat is None else 0.3
        _draw_cards(scene, world, pile.cards[-_MOST_SHOWN:], at, 1, stride)


def framing(world: Reader) -> Framing | None:
    rows = -(-len(_laid_out(world)) // _ACROSS)
    centre = 0, 0.2 - (rows - 1) * _HIGH / 2
    return Framing(centre, _ACROSS * _WIDE, max(2, rows) * _HIGH, True) if rows else None


def listed_piles(world: Reader) -> Widget | None:
    """For the panel: those that are neither on the board nor in the hand."""
    lines = [Text(pile_in_words(world, pile), "small") for pile in _loose(world)]
    return section("Cards", *lines, gap=3) if lines and not _laid_out(world) else None


def _draw_cards(
    scene: Scene, world: Reader, cards: Sequence[str], at: Point, width: float, stride: float = 0
) -> None:
    stride = min(stride, (_WIDE - 1.4) / max(1, len(cards) - 1))
    everywhere = [card for pile in world.all(CardPile) for card in pile.cards]
    for n, card in enumerate(cards):
        # A card with no twin can be followed from pile to pile, and so slides.
        key = ("card", card) if card != HIDDEN and everywhere.count(card) == 1 else None
        place = at[0] + (n - (len(cards) - 1) / 2) * stride, at[1]
        scene.card(card, place, width, z=_CARD_Z + n / _MOST_SHOWN, key=key)


def _laid_out(world: Reader) -> list[tuple[CardPile, Point]]:
    if world.ruleset.board(world) or world.each(Position):
        return []
    piles, placed = _loose(world), []
    for n, pile in enumerate(piles):
        row, column = divmod(n, _ACROSS)
        beside = min(_ACROSS, len(piles) - row * _ACROSS)
        placed.append((pile, ((column - (beside - 1) / 2) * _WIDE, -row * _HIGH)))
    return placed


def _loose(world: Reader) -> list[CardPile]:
    return [
        pile
        for entity, pile in world.each(CardPile)
        if not _is_own(world, pile) and world.find(entity, Position) is None
    ]


def _is_own(world: Reader, pile: CardPile) -> bool:
    mine = pile.seat is not None and pile.seat == world.seat
    return mine and not pile.face_up and HIDDEN not in pile.cards


def _order(card: str) -> tuple[int, int, str]:
    if not has_suit(card):
        return len(SUITS), 0, card
    return "shcd".index(card[-1]), _COURT.get(card[:-1]) or int(card[:-1]), card
