"""The bots of a match, by name."""

import functools
from collections.abc import Iterator, Sequence

from ecs.basics.streams import Stream
from ecs.challenges.goal import Challenge
from ecs.core.commands import Command
from ecs.core.declarations import Bot
from ecs.core.planner import Plan, Planner, as_plan
from ecs.core.ruleset import Ruleset, play_at_random
from ecs.core.samples import why_no_samples
from ecs.core.seat_view import SeatView
from ecs.core.turn_order import Seating, TurnOrder
from ecs.matches.match import Match
from ecs.search.bot import search_bot, unknown_to
from ecs.search.names import SEARCH, is_search, playouts_of
from ecs.search.trying import open_minded
from ecs.turns.witness import history_of

_DICE_FOR_A_COMMAND = 2**16


def bot_named(ruleset: Ruleset, player: str, match: Match | None = None) -> Bot | None:
    """None for a person. Search remembers what its seat has seen of `match`."""
    if is_search(ruleset, player):
        history = functools.partial(history_of, match) if match else None
        return search_bot(ruleset, playouts_of(ruleset, player), history)
    bot, author = ruleset.bots.get(player), ruleset.claims.get(("bot", player))
    if bot and author and ruleset.mods and player not in ruleset.table.enemies.values():
        new_kinds = unknown_to(ruleset, author)
        if new_kinds and not why_no_samples(ruleset):
            return Bot(functools.partial(open_minded, player, new_kinds), bot.about, bot.interject)
    return bot


def hint_bot(ruleset: Ruleset) -> str:
    """The game's first bot, or search where it names none."""
    first = ruleset.table.bots[0]
    if first != "random" or why_no_samples(ruleset):
        return first
    return f"{SEARCH}:{playouts_of(ruleset, SEARCH)}"


def think(match: Match, view: SeatView, bot: str) -> Plan:
    """Start a bot on the present position. It has its own dice, apart from the game's."""
    found = bot_named(match.ruleset, bot, match) or match.ruleset.bots[bot]
    return as_plan(found.play(view, _dice_for(match, view.seat)))


def seating_of(match: Match) -> Seating:
    bots = _seated_bots(match)
    return Seating(
        match.people(),
        [seat for seat, (_, bot) in bots.items() if bot.interject],
        [seat for seat, (name, _) in bots.items() if is_search(match.ruleset, name)],
    )


def planner_of(match: Match, order: TurnOrder, views: Sequence[SeatView]) -> Planner:
    bots, world = _seated_bots(match), match.world
    at_random = [seat for seat, (_, bot) in bots.items() if bot.play is play_at_random]
    if world.each(Challenge):
        bots |= {seat: (bots[seat][0], Bot(_reply_at_random)) for seat in at_random}
        at_random = []
    # These want dice for each command, and moving along a stream is quicker than making one.
    streams = {seat: Stream(world.seed, f"random {seat}") for seat in at_random}

    def dice_for(seat: int) -> Stream:
        if seat not in streams:
            return _dice_for(match, seat)
        streams[seat].drawn = world.steps * _DICE_FOR_A_COMMAND
        return streams[seat]

    return Planner(order, views, bots, dice_for)


def _reply_at_random(view: SeatView, dice: Stream) -> Iterator[Command]:
    """Solutions and daily codes leave out the bots' replies, so these must never change."""
    while True:
        yield dice.choice(view.legal())


def _seated_bots(match: Match) -> dict[int, tuple[str, Bot]]:
    ruleset, players = match.ruleset, enumerate(seat.player for seat in match.seats)
    return {n: (name, bot) for n, name in players if (bot := bot_named(ruleset, name, match))}


def _dice_for(match: Match, seat: int) -> Stream:
    return Stream(match.world.seed, f"bot {seat} at {match.world.steps}")
