"""What a field of a move may hold, read from its type."""

import functools
import itertools
import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import inspect

from ecs.basics.words import listed
from ecs.core.commands import Command
from ecs.core.faces import name_for
from ecs.core.reader import Reader
from ecs.core.standings import player_seats
from ecs.kit.cards import CardPile
from ecs.kit.parts import Dice, Purse, Track, place_of

Thing = Literal["card", "token", "die", "track", "seat"]
Choices = Callable[[Reader, int], Iterable[Any]]
P = TypeVar("P", CardPile, Purse, Dice, Track)

_MOST_NUMBERS = 1000


class Pick:
    """Says what a field of a `Move` names, as in `Annotated[str, Pick("card", "market", "hand")]`.

    That lists the moves, refuses any other value, and lets a player touch the thing itself.

    `places` name the table's parts or the mover's own, and with none, any will do. A "card" is an
    id from piles that the mover sees. A "token" is one that the "bank" or the "purse" holds. A
    "die" is a place in some `Dice`, from 0. A "track" is its name. A "seat" is any player's number,
    or with "others", not the mover's. For anything else, `thing(world, seat)` gives the choices.
    """

    def __init__(self, thing: Thing | Choices, *places: str) -> None:
        if not (callable(thing) or thing in typing.get_args(Thing)):
            kinds = listed([repr(kind) for kind in typing.get_args(Thing)], "or")
            raise TypeError(f"Pick: thing must be a function, {kinds}, not {thing!r}")
        self.thing, self.places = thing, places

    def choices(self, world: Reader, seat: int) -> Sequence[Any]:
        match self.thing:
            case "card":
                piles = self.parts(world, CardPile, seat)
                seen = [pile.cards for pile in piles if pile.face_up or pile.seat == seat]
                return list(dict.fromkeys(itertools.chain(*seen)))
            case "token":
                kinds, purses = world.ruleset.tokens, self.parts(world, Purse, seat)
                held = {token for purse in purses for token, count in purse.tokens.items() if count}
                return [token for token in kinds if token in held or not self.places]
            case "die":
                sets = self.parts(world, Dice, seat)
                return range(len(sets[0].faces) if sets else 0)
            case "track":
                return [track.name for track in self.parts(world, Track, seat)]
            case "seat":
                return [other for other in player_seats(world) if other != seat or not self.places]
        return list(self.thing(world, seat))

    def refusal(self, field: str) -> str:
        if self.thing == "seat":
            return "Pick another player." if self.places else "Pick a player."
        if callable(self.thing):
            return f"That {name_for(field).lower()} cannot be picked."
        places = listed([f"the {name_for(place).lower()}" for place in self.places], "or")
        return f"There is no such {self.thing}{places and f' in {places}'}."

    def parts(self, world: Reader, kind: type[P], seat: int) -> list[P]:
        """Those of a kind that it picks from."""
        places = self.places
        return [
            part
            for _, part in world.each(kind)
            if part.seat is None or part.seat == seat
            if not places or place_of(part) in places
        ]


class PickedField(NamedTuple):
    name: str
    pick: Pick


@functools.lru_cache(maxsize=256)
def picked_fields(kind: type[Command]) -> tuple[PickedField, ...]:
    """Each field of a move but `by`, in order."""
    info, hints = inspect.type_info(kind), typing.get_type_hints(kind, include_extras=True)
    assert isinstance(info, inspect.StructType)
    fields = []
    for field in (field for field in info.fields if field.name != "by"):
        marks = getattr(hints[field.name], "__metadata__", ())
        pick = next((mark for mark in marks if isinstance(mark, Pick)), None) or _plain(field.type)
        if pick is None:
            raise TypeError(
                f"{kind.__name__}.{field.name}: say what it may hold, with a Pick, a Literal, "
                f"a Square, or an int with Meta(ge=, le=) and at most {_MOST_NUMBERS:,} values"
            )
        fields.append(PickedField(field.name, pick))
    return tuple(fields)


def _plain(info: inspect.Type) -> Pick | None:
    match info:
        case inspect.LiteralType(values=values):
            return Pick(lambda _world, _seat: values)
        case inspect.IntType(ge=int(least), le=int(most)) if most - least < _MOST_NUMBERS:
            return Pick(lambda _world, _seat: range(least, most + 1))
        case inspect.TupleType():
            return Pick(lambda world, _seat: world.ruleset.board(world) or ())
    return None
