"""A game's faces and tokens, with the colours, patterns and shapes that it left to us."""

import re
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from ecs import Face, Reader, Token
from ecs.core.faces import ICON, copies_of, face_in_words, faces_of, name_for
from ecs.kit.cards import HIDDEN, card_label
from ecs.kit.packs import cards_hidden_in
from game.ui.gallery import Gallery
from game.ui.pieces import GAP, Icon, Wording, is_sign
from game.ui.theme import is_hex_colour, rgba

_COLOURS = (
    "#b8434b", "#3b7dc4", "#4f9d55", "#d9a432", "#8d62c4",
    "#cf6a3c", "#2f9c9a", "#c2569a", "#7d8a99", "#8a6a45",
)  # fmt: skip
_SHAPES = (
    "round", "square", "flower", "hexagon", "diamond", "shield", "drop", "ingot", "burst", "cross"
)  # fmt: skip
_GROUNDS = "hills", "bricks", "scales", "rays", "waves", "diamonds", "chevrons", "peaks"
_CRESTS = "round", "shield", "hexagon", "rose", "quatrefoil", "arch"
_WREATHS = "laurel", "wings", "scrolls", "sparks"
#: Built-in sprites that are pieces to be tinted. The others are signs, which go on a piece.
_PIECES = "ui/disc", "ui/gem", "ui/hex", "ui/square", "ui/stone"


class Design(NamedTuple):
    """A `Face` with nothing left to look up."""

    title: str
    kind: str
    text: Wording
    flavour: str
    cost: tuple[tuple[Icon, int], ...]
    value: str
    colour: str
    #: The token whose colour it has.
    badge: Icon | None
    art: str
    #: Height over width.
    art_shape: float
    ground: str
    crest: str
    wreath: str


class Back(NamedTuple):
    title: str
    colour: str


class Faces:
    """Screens, scenes and paper find how a card or a token looks here."""

    def __init__(self, gallery: Gallery, world: Reader | None = None) -> None:
        self.gallery, self._world = gallery, world
        self.by_card: Mapping[str, Face] = faces_of(world) if world else {}
        self.tokens: Mapping[str, Token] = world.ruleset.tokens if world else {}
        faces = self.by_card.values()
        self._decks = sorted(dict.fromkeys(f.deck for f in faces), key=lambda deck: deck == "roles")
        self._colours = list(dict.fromkeys(map(self._colour, faces)))
        self._backs = {deck: self.back(deck) for deck in self._decks}
        self._designs: dict[str, Design] = {}

    def updated(self, world: Reader) -> Self:
        """Itself, unless the faces have changed, so that what was laid out with it is kept."""
        faces = faces_of(world)
        same = faces is self.by_card or faces == self.by_card
        return self if same else type(self)(self.gallery, world)

    def design(self, card: str | Face, deck: str = "") -> Design | Back | str:
        """A card that has no face is only its id. `deck` names a hidden one's deck or its pile."""
        if isinstance(card, Face):
            return self._design(card)
        if card == HIDDEN and self._decks:
            if deck not in self._backs:
                self._backs[deck] = self._backs[self._deck_in(deck)]
            return self._backs[deck]
        if card in self.by_card and card not in self._designs:
            self._designs[card] = self._design(self.by_card[card])
        return self._designs.get(card, card)

    def _deck_in(self, pile: str) -> str:
        """The deck of the pile's name, or else that of the first pack which can lie there."""
        named = [deck for deck in self._decks if name_for(deck).lower() == name_for(pile).lower()]
        cards = cards_hidden_in(self._world, pile) if self._world else []
        packed = [self.by_card[card].deck for card in cards if card in self.by_card]
        return [*named, *packed, *self._decks][0]

    def back(self, deck: str) -> Back:
        place = self._decks.index(deck) if deck in self._decks else 0
        title = name_for(deck) or (self._world.ruleset.title if self._world else "")
        colours = {self._colour(face) for face in self.by_card.values() if face.deck == deck}
        colour = colours.pop() if len(colours) == 1 else colour_at(place)
        return Back(_plain(title), colour)

    def decks(self) -> dict[str, dict[str, int]]:
        """How many there are of each card of each deck. Cards with no face are of the first."""
        decks: dict[str, dict[str, int]] = {deck: {} for deck in self._decks or [""]}
        for card, copies in copies_of(self._world).items() if self._world else ():
            face = self.by_card.get(card)
            decks[face.deck if face else next(iter(decks))][card] = copies
        return {deck: cards for deck, cards in decks.items() if cards}

    def in_words(self, card: str | Face) -> str:
        face = card if isinstance(card, Face) else self.by_card.get(card)
        if face is None:
            return card_label(str(card))
        return face_in_words(self._world, face) if self._world else face.title

    def icon(self, name: str) -> Icon:
        """Of a token or a sprite. Each token has a shape of its own, unless it is a picture."""
        if "/" in name:
            return Icon(name, name=name_for(name.partition("/")[2]).lower())
        token = self.tokens.get(name) or Token(name)
        colour, said = self._token_colour(token), token.name or name.replace("-", " ")
        if token.sprite in _PIECES:
            return Icon(token.sprite, colour, name=said)
        if token.sprite and not is_sign(token.sprite):
            return Icon(token.sprite, name=said)
        place = [*self.tokens, name].index(name)
        letter = name[:1].upper() if place >= len(_SHAPES) or name not in self.tokens else ""
        shape = f"face/token-{_SHAPES[place % len(_SHAPES)]}"
        return Icon(shape, colour, token.sprite or letter, said)

    def wording(self, text: str) -> Wording:
        """Braces stay as they are round anything but a token or a sprite."""
        icons: list[Icon] = []

        def gap(braces: re.Match[str]) -> str:
            if braces[1] not in self.tokens and braces[1] not in self.gallery:
                return braces[0]
            icons.append(self.icon(braces[1]))
            return GAP

        return Wording(ICON.sub(gap, text.replace(GAP[0], "")), tuple(icons))

    def _design(self, face: Face) -> Design:
        colour = self._colour(face)
        lines = map(_plain, face.text.splitlines())
        # Colour is not the only sign: each of the game's colours has a pattern too.
        known = colour in self._colours
        ground = self._colours.index(colour) if known else zlib.crc32(colour.encode())
        return Design(
            title=_plain(face.title),
            kind=_plain(face.kind),
            text=self.wording("\n".join(lines).strip()),
            flavour=_plain(face.flavour),
            cost=tuple((self.icon(str(token)), n) for token, n in face.cost.items() if n),
            value=_plain(str(face.value or "")),
            colour=colour,
            badge=self.icon(face.colour) if face.colour in self.tokens else None,
            art=face.art,
            art_shape=self.gallery.shape(face.art) if face.art else 1,
            ground=f"face/ground-{_GROUNDS[ground % len(_GROUNDS)]}",
            crest=f"face/crest-{_chosen(_CRESTS, face.title)}",
            wreath=f"face/wreath-{_chosen(_WREATHS, face.title[::-1])}",
        )

    def _colour(self, face: Face) -> str:
        if face.colour in self.tokens:
            return self._token_colour(self.tokens[face.colour])
        return _solid(face.colour) or _chosen(
            _COLOURS, face.colour or face.kind or face.deck or face.title
        )

    def _token_colour(self, token: Token) -> str:
        place = [*self.tokens, token.id].index(token.id)
        return _solid(token.colour) or colour_at(place)


def colour_at(place: int) -> str:
    """For one of several things that were given no colour."""
    return _COLOURS[place % len(_COLOURS)]


def _chosen(options: Sequence[str], word: str) -> str:
    return options[zlib.crc32(word.encode(errors="replace")) % len(options)]


def _solid(colour: str) -> str:
    return "#" + bytes(rgba(colour)[:3]).hex() if is_hex_colour(colour) else ""


def _plain(text: str) -> str:
    return " ".join(text.replace(GAP[0], "").split())
