"""The methods of `Plugin` that any game's rules are made of."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Concatenate, TypeVar

import msgspec

from ecs.basics.arguments import checked
from ecs.basics.errors import InputError
from ecs.basics.streams import Stream
from ecs.core.boards import BoundedBoard
from ecs.core.commands import Command
from ecs.core.components import Component
from ecs.core.declarations import (
    Table,
    TableStep,
)
from ecs.core.events import kebab_name
from ecs.core.reader import C, Reader
from ecs.core.rules import P, R, unwrapped
from ecs.core.ruleset import Ruleset, Source
from ecs.core.systems import System
from ecs.core.world import World
from ecs.kit.moves import Move, make_move
from ecs.kit.picks import picked_fields

M = TypeVar("M")
K = TypeVar("K", bound=Command)


@checked
class RulesPlugin:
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

    def components(self, *kinds: type[Component], **named: type[Component]) -> None:
        """Saves call a component by its class name in kebab case, or by the keyword given here."""
        for name, kind in ({kebab_name(kind): kind for kind in kinds} | named).items():
            if name in self._ruleset.component_names.values():
                self._ruleset.claims.setdefault(("component", name), "the engine")
            self._claim("component", name)
            self._ruleset.component_names[kind] = name

    def commands(self, *kinds: type[Command]) -> None:
        """A `Move` gets its system too, which has its name in kebab case."""
        for kind in kinds:
            self._claim("command", kind.usage())
            self._ruleset.commands.append(kind)
            if issubclass(kind, Move):
                picked_fields(kind)
                self.system(kebab_name(kind), make_move, on=kind)
            elif kind.private_to is not Command.private_to:
                self._ruleset.private_commands.add(kind)

    def commands_by_step(
        self, step_of: Callable[[Reader], str], belongs: Callable[[type[Command], str], bool]
    ) -> None:
        """Speed up legal lists and random play: only kinds that belong to the step are asked.

        `belongs` is asked once for each kind and step. Outside its steps a command must refuse.
        """
        self._override("setting", "commands by step")
        self._ruleset.listing.step_of, self._ruleset.listing.belongs = step_of, belongs

    def list_together(
        self, kinds: Sequence[type[Command]], legal: Callable[[Reader], Iterable[Command]]
    ) -> None:
        """Speed up kinds of one step that share much work: `legal` gives what theirs would."""
        self._ruleset.listing.groups.append((kinds, legal))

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
