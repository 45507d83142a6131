"""What a plugin's `register` function is given, and how plugins become a ruleset."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Concatenate, TypeVar

import msgspec

from ecs.basics.arguments import checked
from ecs.basics.errors import PLUGIN_FAILURES, InputError, PluginFault
from ecs.basics.streams import Stream
from ecs.challenges.judging import RulesetWithGoals
from ecs.core.boards import BoundedBoard
from ecs.core.commands import Command, lists_directly
from ecs.core.components import Component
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
    Table,
    TableStep,
    Tutorial,
)
from ecs.core.events import kebab_name
from ecs.core.reader import C, Reader
from ecs.core.rules import P, R, unwrapped
from ecs.core.ruleset import Ruleset, Source
from ecs.core.seat_view import SeatView
from ecs.core.systems import System, Validate
from ecs.core.values import overlay
from ecs.core.world import World
from ecs.kit import cards

M = TypeVar("M")
K = TypeVar("K", bound=Command)


@checked
class Plugin:
    """One plugin's way of adding to a ruleset. Games and mods use the same methods."""

    def __init__(self, ruleset: Ruleset, source: Source) -> None:
        self._ruleset = ruleset
        self._source = source

    def table(self, table: Table) -> None:
        """Say who can play. The default is one player."""
        self._override("setting", "table")
        self._ruleset.table = table

    def table_step(
        self,
        onward: type[Command],
        waits_for: Callable[[Reader], Iterable[int]],
        *,
        at_once: bool = False,
    ) -> None:
        """While `progress.shared`, sending `onward` only passes. It is played once for the table,
        when every seat of `waits_for` has passed. That function is shown only public facts.

        With `at_once`, each of those seats takes a whole turn, bots too, and a pass stands while
        others play. Otherwise bots only interject, and any command asks everybody again.
        """
        self._override("table step", onward.usage())
        steps = [step for step in self._ruleset.table_steps if step.onward is not onward]
        self._ruleset.table_steps = [*steps, TableStep(onward, waits_for, at_once)]

    def values(self, kind: type[msgspec.Struct]) -> None:
        """Decode the keys of `rules.toml` that `kind` has fields for; see `Reader.values`."""
        for key in kind.__struct_encode_fields__:
            self._claim("rule value", key)
        self._ruleset.book.kinds.append(kind)

    def scenario(self, kind: type[msgspec.Struct]) -> None:
        """Decode the scenario keys that `kind` has fields for; see `SetUp.scenario`.

        Every field needs a default. Keys named in a `derived` class variable are ignored.
        """
        for key in kind.__struct_encode_fields__:
            self._claim("scenario key", key)
        self._ruleset.scenario_kinds.append(kind)

    def palette(self, brushes: Callable[[Reader], Iterable[Brush]]) -> None:
        """Say what the editor may paint on the board, from the ground up."""
        self._ruleset.palettes.append(brushes)

    def goals(self, goals: Callable[[Reader], Iterable[Goal]]) -> None:
        """Say what the editor offers as goals, with numbers that suit the position."""
        self._ruleset.goals.append(goals)

    def components(self, *kinds: type[Component], **named: type[Component]) -> None:
        """Saves call a component by its class name in kebab case, or by the keyword given here."""
        for name, kind in ({kebab_name(kind): kind for kind in kinds} | named).items():
            if name in self._ruleset.component_names.values():
                self._ruleset.claims.setdefault(("component", name), "the engine")
            self._claim("component", name)
            self._ruleset.component_names[kind] = name

    def commands(self, *kinds: type[Command]) -> None:
        for kind in kinds:
            self._claim("command", kind.usage())
            self._ruleset.commands.append(kind)
            if kind.private_to is not Command.private_to:
                self._ruleset.private_commands.add(kind)
            if lists_directly(kind):
                self._ruleset.listed_commands.add(kind)

    def commands_by_step(
        self, step_of: Callable[[Reader], str], belongs: Callable[[type[Command], str], bool]
    ) -> None:
        """Speed up legal lists and random play: only kinds that belong to the step are asked.

        `belongs` is asked once for each kind and step. Outside its steps a command must refuse.
        """
        self._override("setting", "commands by step")
        self._ruleset.step_of, self._ruleset.belongs = step_of, belongs

    def guard(self, kind: type[K], refusal: Callable[[Reader, K], str | None]) -> None:
        """Add a reason to refuse a command that another plugin owns."""
        self._ruleset.guards.setdefault(kind, []).append(refusal)

    def system(
        self,
        name: str,
        run: Callable[[World, M], None],
        *,
        on: type[M],
        before: str | None = None,
        after: str | None = None,
    ) -> None:
        """Run `run` on each command, event or signal of a kind: last, or beside a named system."""
        self._ruleset.schedule.add(System(name, self._source.id, on, run), before, after)

    def replace(self, name: str, run: Callable[[World, Any], None]) -> None:
        """Put `run` in the place of a named system."""
        system = self._ruleset.schedule.named(name)
        self._override("system", name)
        system.owner, system.run = self._source.id, run

    def wrap(
        self, rule: Callable[P, R], wrapper: Callable[Concatenate[Callable[P, R], P], R]
    ) -> None:
        """Change a `@rule`. The wrapper gets the rule as it was, and then the rule's arguments."""
        inner = self._ruleset.wrapped.get(rule) or unwrapped(rule)
        self._ruleset.wrapped[rule] = functools.partial(wrapper, inner)

    def conceal(self, kind: type[C], seen: Callable[[World, int, int, C], C | None]) -> None:
        """`seen(world, seat, entity, component)` is what a seat sees; None hides the entity."""
        self._override("secret", kind.__name__)
        self._ruleset.concealers[kind] = seen

    def resample(self, deal: Callable[[World, int, Stream], None]) -> None:
        """`deal(world, seat, dice)` makes up all that this plugin conceals from a seat.

        Its `world` holds only what the seat sees. It must become one that could be played on,
        and that looks the same from there. The `search` bot needs this of whoever conceals.
        """
        self._ruleset.resamplers.append((self._source.id, deal))

    def board(self, board: Callable[[Reader], BoundedBoard]) -> None:
        """`board(world)` gives the game's `SquareBoard` or `HexBoard`. A view then frames it, picks
        its squares and keeps the cursor on it, and the generic view draws it.
        """
        self._override("setting", "board")
        self._ruleset.board = board

    def cards(self, pack: Callable[[Reader], Sequence[str]]) -> None:
        """Play with `CardPile`s. `pack(world)` lists every card, each of which must always be in
        one pile. Piles are then saved, concealed, resampled, and shown in the state and as text.

        A sample forgets where a card went once it is hidden, even if everybody saw it go.
        """
        self.components(cards.CardPile)
        self.conceal(cards.CardPile, cards.seen_pile)
        self.resample(functools.partial(cards.deal_unseen, pack))
        self.system("check-card-piles", functools.partial(cards.check_piles, pack), on=Validate)
        self.state(cards.piles_as_state)
        self.text(cards.piles_as_text)

    def state(self, keys: Callable[[Reader], dict[str, Any]]) -> None:
        """Add keys to the public `state` object."""
        self._ruleset.state_parts.append(keys)

    def text(self, lines: Callable[[Reader], str]) -> None:
        """Add to the board that `tilewright run` prints."""
        self._ruleset.text_parts.append(lines)

    def score(self, score: Callable[[Reader], int]) -> None:
        self._override("setting", "score")
        self._ruleset.score = score

    def scores(
        self,
        scores: Callable[[Reader], Sequence[int]],
        winners: Callable[[Reader], Sequence[int]] | None = None,
    ) -> None:
        """A score for each seat, in order. The game's own is then the best, unless `score` says.

        Give `winners` where they follow from the position, in place of naming them to `finish`.
        """
        self._override("setting", "scores")
        self._ruleset.scores = scores
        self._ruleset.winners = winners or self._ruleset.winners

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

    def _claim(self, what: str, name: str) -> None:
        if holder := self._ruleset.claims.get((what, name)):
            raise InputError(f"{holder} and {self._source.id} both add the {what} {name!r}")
        self._ruleset.claims[what, name] = self._source.id

    def _override(self, what: str, name: str) -> None:
        """A plugin may override the game or a mod that it needs, but not a stranger."""
        holder = self._ruleset.claims.get((what, name), self._ruleset.id)
        if holder not in (self._ruleset.id, self._source.id, *self._source.needs):
            raise InputError(f"{holder} and {self._source.id} both replace the {what} {name!r}")
        self._ruleset.claims[what, name] = self._source.id


def assemble(*sources: Source) -> Ruleset:
    """Register a game, and then its mods in the order given."""
    ruleset = RulesetWithGoals(sources)
    for source in sources:
        try:
            if source.register is not None:
                source.register(Plugin(ruleset, source))
        except InputError as error:
            raise InputError(f"{source.id}: {error}{source.place_of(error)}") from error
        except PLUGIN_FAILURES as error:
            raise PluginFault(source.id, "registering", error, source.place_of(error)) from error
        if source.folder is not None:
            ruleset.book.read(source.id, source.folder, source.needs)
    return ruleset
