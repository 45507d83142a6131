"""Moves and phases in the player's words, with names in place of ids and seat numbers."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ecs import CurrentPhase, Dice, Move, Pick, Reader
from ecs.basics.words import listed
from ecs.core.commands import parse_command
from ecs.core.events import kebab_name
from ecs.core.faces import faces_of, name_for, token_name
from ecs.kit.cards import HIDDEN, card_name, has_suit
from ecs.kit.moves import Done, phase_of
from ecs.kit.picks import picked_fields

_MOST_NAMES = 3


def verb_for(kind: type[Move]) -> str:
    return kind.verb or name_for(kebab_name(kind))


def values_of(move: Move) -> tuple[Any, ...]:
    return tuple(getattr(move, name) for name, _ in picked_fields(type(move)))


def value_name(world: Reader, pick: Pick, value: Any, seat: int) -> str:
    """Nothing for a square, which is marked on the board."""
    if pick.thing == "seat":
        return world.names[int(value)]
    if pick.thing == "die":
        return f"the {pick.parts(world, Dice, seat)[0].faces[value]}"
    if not isinstance(value, str):
        return "" if isinstance(value, tuple) else str(value)
    if pick.thing != "token" and (
        pick.thing == "card" or value in faces_of(world) or has_suit(value)
    ):
        return card_name(world, value)
    return token_name(world, value).replace("_", " ")


def begun(world: Reader, kind: type[Move], values: Sequence[Any], seat: int) -> str:
    """A move as far as it has been picked."""
    fields = zip(picked_fields(kind), values, strict=False)
    names = (value_name(world, pick, value, seat) for (_, pick), value in fields)
    return f"{verb_for(kind)} {', '.join(filter(None, names))}".rstrip()


def move_in_words(world: Reader, move: Move) -> str:
    return begun(world, type(move), values_of(move), move.mover(world))


def own_choice(world: Reader) -> Move | None:
    """What the viewer has chosen, where several choose at once."""
    phase = phase_of(world)
    if phase is None or world.seat is None:
        return None
    line = "".join(world.one(CurrentPhase).chosen[world.seat : world.seat + 1])
    move = None if line in ("", HIDDEN) else parse_command(line, [*phase.moves, Done])
    return replace(move, by=world.seat) if isinstance(move, Move) else None


def who_is_choosing(world: Reader) -> str:
    """After the viewer's own choice, if there is one."""
    names = [world.names[seat] for seat in world.one(CurrentPhase).waiting]
    if names[_MOST_NAMES:]:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} others"]
    choice = own_choice(world)
    is_news = choice is not None and type(choice) is not Done
    chosen = f"Your secret choice: {move_in_words(world, choice)}. " if choice and is_news else ""
    return f"{chosen}Waiting for {listed(names)}."
