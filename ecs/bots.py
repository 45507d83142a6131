"""Asking a bot what it would do."""

from collections.abc import Iterator

from ecs.commands import Command
from ecs.declarations import Bot
from ecs.errors import PLUGIN_FAILURES, PluginFault
from ecs.match import Match
from ecs.ruleset import Ruleset
from ecs.samples import why_no_samples
from ecs.search.bot import search_bot
from ecs.search.names import SEARCH, is_search, playouts_of
from ecs.seat_view import SeatView
from ecs.streams import Stream


def bot_named(ruleset: Ruleset, player: str) -> Bot | None:
    """None for a person."""
    if player in ruleset.bots or not is_search(ruleset, player):
        return ruleset.bots.get(player)
    return search_bot(ruleset, playouts_of(ruleset, player))


def hint_bot(ruleset: Ruleset) -> str:
    """The game's first bot, or search where it names none."""
    first = ruleset.table.bots[0]
    if first != "random" or why_no_samples(ruleset):
        return first
    return f"{SEARCH}:{playouts_of(ruleset, SEARCH)}"


def think(match: Match, view: SeatView, bot: str) -> Iterator[Command | None]:
    """Start a bot on the present position. It has its own dice, apart from the game's."""
    dice = Stream(match.world.seed, f"bot {view.seat} at {match.world.steps}")
    plan = (bot_named(match.ruleset, bot) or match.ruleset.bots[bot]).play(view, dice)
    return iter([plan] if isinstance(plan, Command) else plan)


class Planner:
    """Keeps a bot's train of thought going for as long as its turn lasts."""

    def __init__(self, match: Match) -> None:
        self._match = match
        #: Each seat's, or None for a person's.
        self.bots = [bot_named(match.ruleset, seat.player) for seat in match.seats]
        self._plan: Iterator[Command | None] = iter(())
        self._turn: tuple[int, int, bool] | None = None

    def interjection(self, view: SeatView) -> Command | None:
        """What this seat's bot, if it has one, wants to play while the whole table decides."""
        bot = self.bots[view.seat]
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
            self._plan, self._turn = think(match, view, match.seats[view.seat].player), turn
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
