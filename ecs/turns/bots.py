"""Asking a bot what it would do."""

import functools
from collections.abc import Iterator

from ecs.basics.errors import PLUGIN_FAILURES, PluginFault
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.declarations import Bot
from ecs.core.ruleset import Ruleset
from ecs.core.samples import why_no_samples
from ecs.core.seat_view import SeatView
from ecs.matches.match import Match
from ecs.search.bot import search_bot, unknown_to
from ecs.search.names import SEARCH, is_search, playouts_of
from ecs.search.trying import open_minded


def bot_named(ruleset: Ruleset, player: str) -> Bot | None:
    """None for a person."""
    if is_search(ruleset, player):
        return search_bot(ruleset, playouts_of(ruleset, player))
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


def think(match: Match, view: SeatView, bot: str) -> Iterator[Command | None]:
    """Start a bot on the present position. It has its own dice, apart from the game's."""
    return _start(match, view, bot_named(match.ruleset, bot) or match.ruleset.bots[bot])


def _start(match: Match, view: SeatView, bot: Bot) -> Iterator[Command | None]:
    plan = bot.play(view, Stream(match.world.seed, f"bot {view.seat} at {match.world.steps}"))
    return iter([plan] if isinstance(plan, Command) else plan)


class Planner:
    """Keeps a bot's train of thought going for as long as its turn lasts."""

    def __init__(self, match: Match) -> None:
        self._match = match
        named = (bot_named(match.ruleset, seat.player) for seat in match.seats)
        self._bots = {seat: bot for seat, bot in enumerate(named) if bot}
        self._plan: Iterator[Command | None] = iter(())
        self._turn: tuple[int, int, bool] | None = None

    def interjection(self, view: SeatView) -> Command | None:
        """What this seat's bot, if it has one, wants to play while the whole table decides."""
        bot = self._bots.get(view.seat)
        try:
            command = bot.interject(view) if bot and bot.interject else None
        except PLUGIN_FAILURES as error:
            raise self.fault(view.seat, error) from error
        if command is not None:
            self.start_afresh()
        return command

    def next_command(self, view: SeatView) -> Command | None:
        """None while the bot is still thinking."""
        match, progress = self._match, view.progress
        turn = view.seat, progress.round, progress.shared
        try:
            if turn == self._turn:
                for command in self._plan:
                    return command
            self._plan, self._turn = _start(match, view, self._bots[view.seat]), turn
            for command in self._plan:
                return command
            raise ValueError("it gave no command")
        except PLUGIN_FAILURES as error:
            raise self.fault(view.seat, error) from error

    def start_afresh(self) -> None:
        self._turn = None

    def fault(self, seat: int, cause: BaseException) -> PluginFault:
        ruleset, bot = self._match.ruleset, self._match.seats[seat].player
        author = ruleset.claims.get(("bot", bot))
        return ruleset.fault(f"running the bot {bot!r}", cause, suspect=author)
