"""Who sits where."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from ecs.basics.errors import InputError, unknown
from ecs.basics.words import one_line
from ecs.core.ruleset import Ruleset
from ecs.search.names import SEARCH, is_search, search_named, strengths

HUMAN = "human"
MAX_NAME_LENGTH = 24


class Seat(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    #: A bot's name, or "human".
    player: str = HUMAN
    #: One of the table's colours, by name.
    colour: str = ""


def seat_table(ruleset: Ruleset, count: int, seats: Sequence[Seat] = ()) -> list[Seat]:
    """`count` seats: those given, made fit to save, and then people under the default names."""
    table = ruleset.table
    written = [*table.seats, *[""] * (count - len(table.seats))]
    names = [_tidy_name(name) or f"Player {n + 1}" for n, name in enumerate(written)]
    taken = {seat.colour for seat in seats}
    colours = (colour for colour in table.colours if colour not in taken)
    given = [
        Seat(_tidy_name(seat.name) or name, player_named(ruleset, seat.player), seat.colour)
        for seat, name in zip(seats[:count], names, strict=False)
    ]
    return [*given, *(Seat(name, HUMAN, next(colours, "")) for name in names[len(given) : count])]


def seat_bots(
    ruleset: Ruleset, seats: Sequence[Seat], players: int, bots: Sequence[str]
) -> list[Seat]:
    """The same seats, taken by `bots` in order and then by people. No bots changes nothing."""
    if not bots:
        return list(seats)
    if len(bots) > len(seats):
        raise InputError(f"{len(bots)} players were named, but the table seats {len(seats)}")
    # A player who runs several seats alone is named once.
    others = bots[0] if players == len(bots) == 1 else HUMAN
    return [
        Seat(seat.name, player_named(ruleset, player), seat.colour)
        for seat, player in zip(seats, [*bots, *[others] * len(seats)], strict=False)
    ]


def player_named(ruleset: Ruleset, written: str) -> str:
    player = written.strip().lower()
    if is_search(ruleset, player):
        return search_named(ruleset, player)
    if player not in seatable_players(ruleset):
        raise InputError(unknown("bot", player, {*seatable_players(ruleset), SEARCH}))
    return player


def can_sit(ruleset: Ruleset, player: str) -> bool:
    try:
        return player_named(ruleset, player) == player
    except InputError:
        return False


def stand_in(ruleset: Ruleset) -> str:
    """The bot that takes a seat which its player has left."""
    return next((bot for bot in ruleset.table.bots if can_sit(ruleset, bot)), "random")


def seatable_players(ruleset: Ruleset) -> list[str]:
    """A person, and the plugins' own bots. Search can sit too, under many names."""
    enemies = ruleset.table.enemies.values()
    return [HUMAN, *(name for name in ruleset.bots if name not in enemies)]


def bot_labels(ruleset: Ruleset) -> dict[str, str]:
    """The bots that a screen offers, with what it calls each."""
    own = {name: f"Bot: {name}" for name in seatable_players(ruleset) if name != HUMAN}
    return own | strengths(ruleset)


def _tidy_name(name: str) -> str:
    return one_line(name)[:MAX_NAME_LENGTH]
