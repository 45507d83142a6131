"""What a plugin's `register` function is given, and how plugins become a ruleset."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ecs.basics.arguments import checked
from ecs.basics.errors import PLUGIN_FAILURES, InputError, PluginFault
from ecs.challenges.judging import RulesetWithGoals
from ecs.core.commands import Command
from ecs.core.declarations import (
    Achievement,
    Bot,
    BotFunction,
    Brush,
    Chapter,
    Entry,
    Goal,
    Option,
    Suggestion,
    Tutorial,
)
from ecs.core.reader import Reader
from ecs.core.ruleset import Ruleset, Source
from ecs.core.seat_view import SeatView
from ecs.core.values import overlay
from ecs.kit import prose
from ecs.kit.tabletop_plugin import TabletopPlugin


@checked
class Plugin(TabletopPlugin):
    """One plugin's way of adding to a ruleset. Games and mods use the same methods."""

    def palette(self, brushes: Callable[[Reader], Iterable[Brush]]) -> None:
        """Say what the editor may paint on the board, from the ground up."""
        self._ruleset.palettes.append(brushes)

    def goals(self, goals: Callable[[Reader], Iterable[Goal]]) -> None:
        """Say what the editor offers as goals, with numbers that suit the position."""
        self._ruleset.goals.append(goals)

    def bot(
        self,
        name: str,
        play: BotFunction,
        about: str = "",
        interject: Callable[[SeatView], Command | None] | None = None,
    ) -> None:
        self._override("bot", name)
        self._ruleset.bots[name] = Bot(play, about, interject)

    def guide_search(
        self,
        *,
        evaluate: Callable[[Reader, int], float] | None = None,
        playout: str | None = None,
        rounds: int | None = None,
        shortlist: Callable[[SeatView], Iterable[Command]] | None = None,
        shared_win: float | None = None,
        strengths: Mapping[str, int] | None = None,
    ) -> None:
        """Help the `search` bot with a long game. What is left out stays as it was.

        A playout stops `rounds` rounds after this one, and `evaluate(world, seat)` then says how
        a seat stands, from 0 (lost) to 1 (won). The bot named `playout` plays it, in place of
        chance. `shortlist(view)` gives the commands worth weighing, likeliest first.
        `shared_win` is what the table's win is worth to a seat that is not among its winners.
        `strengths` names the playouts a decision that the window offers; `search` is the middle.
        """
        if playout and playout not in self._ruleset.bots:
            raise InputError(f"add the bot {playout!r} before lending it to search")
        if strengths is not None and min(strengths.values(), default=0) < 1:
            raise InputError("strengths: give at least one, each of 1 playout or more")
        given: dict[str, Any] = {"evaluate": evaluate, "playout": playout, "rounds": rounds}
        given |= {"shortlist": shortlist, "shared_win": shared_win, "strengths": strengths}
        changes = {key: value for key, value in given.items() if value is not None}
        for key in changes:
            self._override("search guide", key)
        self._ruleset.search = dataclasses.replace(self._ruleset.search, **changes)

    def options(self, *options: Option) -> None:
        self._ruleset.options += options

    def suggest(
        self,
        *,
        values: Mapping[str, Any] | None = None,
        bots: Sequence[str] = (),
        advanced: Sequence[str] = (),
        harder: str = "",
    ) -> None:
        """What the game's page starts from: rule values, and "human" or a bot for each seat.

        Options named in `advanced`, and "preset" too, are kept under Advanced. `harder` names the
        one whose choices rise in difficulty, so that the end of a won game offers the next.
        The command line and the simulator take no notice.
        """
        was = self._ruleset.suggestion
        self._ruleset.suggestion = Suggestion(
            overlay(was.values, values or {}),
            bots or was.bots,
            (*was.advanced, *advanced),
            harder or was.harder,
        )

    def lock(self, key: str, choice: object, *, until: str) -> None:
        """The game's page offers this choice of an option, or of "preset", only once the
        achievement `until` is earned. The command line opens any.
        """
        if ("achievement", until) not in self._ruleset.claims:
            raise InputError(f"add the achievement {until!r} before locking anything until it")
        self._ruleset.locks[key, choice] = until

    def why(self, reason: Callable[[SeatView, Command], str | None]) -> None:
        """A sentence on why a hinted command is a good one. None leaves it to earlier plugins."""
        self._ruleset.reasons.insert(0, reason)

    def fortunes(self, lines: Callable[[Reader], Mapping[str, float]]) -> None:
        """How each side stands, by name, for the chart at the end. The default is the score."""
        self._override("setting", "fortunes")
        self._ruleset.fortunes = lines

    def achievements(self, *achievements: Achievement) -> None:
        for achievement in achievements:
            self._claim("achievement", achievement.id)
            self._ruleset.achievements.append(achievement)

    def rulebook(self, chapters: Callable[[Reader], Sequence[Chapter]]) -> None:
        """Add chapters to the rules screen. Take their numbers from `world.values`."""
        self._ruleset.rulebook.append(chapters)

    def tutorial(self, tutorial: Tutorial) -> None:
        self._override("setting", "tutorial")
        self._ruleset.tutorial = tutorial

    def explain(self, in_sight: Callable[[Reader], Iterable[Entry]]) -> None:
        """`in_sight(world)` gives an entry for each thing now in play that a newcomer may not know.

        A player is shown each title once, ever. A lesson that names it counts as that once.
        """
        self._ruleset.explainers.append(in_sight)

    def view(self, target: str) -> None:
        """Name the `GameView` that draws this game, as "module:Class" within this plugin."""
        self._override("setting", "view")
        self._ruleset.view = f"{self._source.package}.{target}"

    def layer(self, target: str) -> None:
        """Name a `Layer` that draws over the game's own view, in the same way."""
        self._ruleset.layers.append(f"{self._source.package}.{target}")


def assemble(*sources: Source) -> Ruleset:
    """Register a game, and then its mods in the order given."""
    ruleset = RulesetWithGoals(sources)
    for source in sources:
        chapters, tutorial = len(ruleset.rulebook), ruleset.tutorial
        try:
            if source.register is not None:
                source.register(Plugin(ruleset, source))
        except InputError as error:
            raise InputError(f"{source.id}: {error}{source.place_of(error)}") from error
        except PLUGIN_FAILURES as error:
            raise PluginFault(source.id, "registering", error, source.place_of(error)) from error
        if source.folder is not None:
            ruleset.book.read(source.id, source.folder, source.needs)
            if len(ruleset.rulebook) == chapters:
                ruleset.rulebook += prose.read_rulebook(source.id, source.folder)
            if ruleset.tutorial is tutorial:
                written = prose.read_tutorial(ruleset, source.id, source.folder)
                ruleset.tutorial = written or tutorial
    return ruleset
