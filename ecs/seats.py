"""Who sits where."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from ecs.errors import InputError, unknown
from ecs.ruleset import Ruleset

HUMAN = "human"
MAX_NAME_LENGTH = 24


class Seat(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    #: A bot's name, or "human".
    player: str = HUMAN
    #: One of the table's colours, by name.
    colour: str = ""


def seat_table(ruleset: Ruleset, count: int, players: Sequence[str] = ()) -> list[Seat]:
    """`count` seats with their default names and colours, taken by `players` and then by people."""
    table = ruleset.table
    if len(players) > count:
        raise InputError(f"{len(players)} players were named, but the table seats {count}")
    names = [*table.seats, *(f"Player {n + 1}" for n in range(len(table.seats), count))]
    taken = [*(player_named(ruleset, player) for player in players), *[HUMAN] * count]
    colours = [*table.colours, *[""] * count]
    return [Seat(names[n], taken[n], colours[n]) for n in range(count)]


def player_named(ruleset: Ruleset, written: str) -> str:
    player = written.strip().lower()
    if player not in seatable_players(ruleset):
        raise InputError(unknown("bot", player, seatable_players(ruleset)))
    return player


def seatable_players(ruleset: Ruleset) -> list[str]:
    enemies = ruleset.table.enemies.values()
    return [HUMAN, *(name for name in ruleset.bots if name not in enemies)]
