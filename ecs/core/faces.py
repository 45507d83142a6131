"""How cards and tokens look, said once for the screen, the rulebook and paper."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ecs.basics.arguments import checked
from ecs.core.reader import Reader

#: In a face's text: a token's id or a sprite's name, in braces.
ICON = re.compile(r"\{([a-z0-9_/-]{1,80})\}")


@checked
@dataclass(frozen=True)
class Token:
    """A kind of counter, such as wood or coins. See `Plugin.tokens`."""

    #: A lower-case word, by which costs, purses and commands name it.
    id: str
    #: Such as "#c98a3b".
    colour: str = ""
    sprite: str = ""
    #: What people call it, where that is not its id.
    name: str = ""
    #: What it means, in a sentence. It is a tooltip, and is shown once when one is first held.
    text: str = ""


@checked
@dataclass(frozen=True)
class Face:
    """What is printed on a card. See `Plugin.faces`."""

    title: str
    #: Its rules. `{wood}` is that token's icon, and `{ui/star}` that sprite.
    text: str = ""
    _: KW_ONLY
    #: A sprite's name.
    art: str = ""
    #: How many of each token.
    cost: Mapping[Any, int] = field(default_factory=dict)
    #: The figure in its corner, such as its points.
    value: int | str = ""
    #: Such as "#3b7dd8", or the id of a token whose colour it takes.
    colour: str = ""
    #: A word or two under the title, such as "Workshop".
    kind: str = ""
    #: A line that is no rule, such as a joke. It is left out where room is short.
    flavour: str = ""
    #: The name of its deck. Cards of one deck have one back.
    deck: str = ""
    #: How many to print, for a card that is in no pack of `Plugin.cards`.
    copies: int = 1


def faces_of(world: Reader) -> Mapping[str, Face]:
    """Every face of the game, by its card's id."""
    # Kept with the rule values, for each size of table, since that decides which roles there are.
    if (asked := (faces_of, len(world.names))) not in world._values:
        every = (faces(world) for faces in world.ruleset.faces)
        world._values[asked] = {card: face for some in every for card, face in some.items()}
    found: Mapping[str, Face] = world._values[asked]
    return found


def copies_of(world: Reader) -> dict[str, int]:
    """Every card that the game's box would hold, with a face or without, and how many of each."""
    packed = Counter(card for pack in world.ruleset.packs for card in pack(world))
    loose = {card: face.copies for card, face in faces_of(world).items()}
    return {card: count for card, count in (loose | packed).items() if count > 0}


def name_for(word: str) -> str:
    """A name for an id that was given none."""
    spaced = word.replace("-", " ").replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def token_name(world: Reader, token: str) -> str:
    """As it stands in a sentence."""
    known = world.ruleset.tokens.get(token)
    return (known and known.name) or token.replace("-", " ")


def tokens_in_words(world: Reader, tokens: Mapping[str, int]) -> str:
    return ", ".join(f"{n:,} {token_name(world, token)}" for token, n in tokens.items() if n)


def text_in_words(world: Reader, text: str) -> str:
    """A face's text for a terminal or a screen reader, with a word for each icon."""
    spaced = re.sub(r"(?<=[0-9}])(?=\{)", " ", text)
    return ICON.sub(lambda icon: token_name(world, icon[1].rpartition("/")[2]), spaced)


def face_in_words(world: Reader, face: Face) -> str:
    cost = tokens_in_words(world, face.cost)
    facts = [face.title, cost and f"costs {cost}", f"worth {face.value}" if face.value else ""]
    return f"{'; '.join(filter(None, facts))}. {text_in_words(world, face.text)}".rstrip()
