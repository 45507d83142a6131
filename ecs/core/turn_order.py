"""Whose answer the game needs, and who has passed. The referee and search both go by this."""

import contextlib
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.commands import Command
from ecs.core.declarations import TableStep
from ecs.core.onlooker import OnlookerView
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats
from ecs.core.world import World

#: A table step if there is one, and the round.
Stage = tuple[TableStep | None, int]


class Pass(Command, frozen=True):
    """Leaving it to the others, where the rules have no command for that."""

    form = "(pass)"


class Seating(NamedTuple):
    """What the order must know of who sits where. A seat that no person has is a bot's."""

    people: Collection[int] = ()
    #: Bots that have their say by `interject` while the whole table decides.
    interjecting: Collection[int] = ()
    #: Bots that take too long for that, so a table step waits for them as for a person.
    searching: Collection[int] = ()


class TurnOrder:
    """Says who is next, and is told what they did. Passes are no part of the world."""

    def __init__(self, world: World, seating: Seating) -> None:
        self.world, self.seating = world, seating
        self.passed: set[int] = set()
        self.players = player_seats(world)
        ruleset = world.ruleset
        #: Listing commands is dear, so it is done only where the turn may not tell who decides.
        self.by_legal_lists = (
            bool(ruleset.private_commands) and not ruleset.table_steps and len(self.players) > 1
        )
        self._step: tuple[int, TableStep | None] = -1, None
        self._commands: tuple[int, dict[int | None, list[Command]]] = -1, {}
        self._can_act = -1, True
        self._named: tuple[int, list[int]] = -1, []
        self._as_seen: dict[tuple[type, int], tuple[int, list[int]]] = {}

    @cached_property
    def onlooker(self) -> OnlookerView:
        return OnlookerView(self.world)

    def step(self) -> TableStep | None:
        """The step that the whole table is deciding, if passing can end it."""
        world = self.world
        if not world.progress.shared:
            return None
        if self._step[0] != world.revision:
            self._step = world.revision, self._open_step()
        return self._step[1]

    def commands(self) -> dict[int | None, list[Command]]:
        """The legal commands, by the seat that each is private to."""
        world = self.world
        if self._commands[0] != world.revision:
            owned: dict[int | None, list[Command]] = {}
            for command in world.legal():
                owned.setdefault(command.private_to(world), []).append(command)
            self._commands = world.revision, owned
        return self._commands[1]

    def named(self) -> list[int]:
        """The seats, of people or bots, that the rules wait for, even if they have passed."""
        world = self.world
        if self._named[0] != world.revision:
            try:
                self._named = world.revision, sorted(set(self._name()))
            except PLUGIN_FAILURES as error:
                raise world.ruleset.fault("saying who is waited for", error) from error
        return self._named[1]

    def named_as_seen(self, viewer: SeatView) -> list[int]:
        """`named`, for all that `viewer` can tell. Screens ask often, and it may take a fork."""
        eyes = type(viewer), viewer.seat
        if eyes not in self._as_seen or self._as_seen[eyes][0] != self.world.revision:
            self._as_seen[eyes] = self.world.revision, self._name_as_seen(viewer)
        return self._as_seen[eyes][1]

    def awaited(self) -> list[int]:
        return [seat for seat in self.named() if seat not in self.passed]

    def next_bot(self) -> tuple[int | None, bool]:
        """The bot's seat to ask, once none interjects, and whether it must play.

        If it need not, anything but a command of its own passes.
        """
        people, active = self.seating.people, self.world.progress.active
        # Most commands of most games take the first way, which spares a call.
        if not (self.world.progress.shared or self.by_legal_lists) or self._only_the_active_seat():
            return None if active in people else active, True
        if step := self.step():
            if step.at_once and (bots := [seat for seat in self.awaited() if seat not in people]):
                return bots[0], True
            may_speak = self._still_thinking()
        else:
            bots = [seat for seat in self._holders() if seat not in people]
            if bots and None not in self.commands():
                return bots[0], True
            may_speak = self._yet_to_speak(bots)
        # With no people, the active seat decides for the table once the others have spoken.
        decider = None if people else active
        for seat in may_speak:
            if seat != decider:
                return seat, False
        return decider, True

    def is_a_pass(self, command: Command) -> bool:
        world, kind = self.world, type(command)
        if not world.progress.shared:
            return kind is Pass
        return kind is Pass or kind in [step.onward for step in world.ruleset.table_steps]

    def pass_for(self, seats: Iterable[int], onward: Command) -> Command | None:
        """The command that goes on, once nobody is left to wait for."""
        self.passed.update(seats)
        if type(onward) is Pass:
            if (step := self.step()) is None:
                return None
            onward = self.world.legal(step.onward)[0]
        if self._waits():
            return None
        self.passed.clear()
        return onward

    def stage(self) -> Stage:
        """While anybody has passed, take this before a command is played, for `played`."""
        return self.step(), self.world.progress.round

    def played(self, sender: int, before: Stage) -> None:
        """A command asks everybody again, or only its sender where all play at once."""
        self.passed.discard(sender)
        if before != self.stage():
            self.passed.clear()
        self.ask_again()

    def ask_again(self) -> None:
        """After a change, passes stand only where all play at once."""
        if self.passed and not ((step := self.step()) and step.at_once):
            self.passed.clear()

    def _open_step(self) -> TableStep | None:
        for step in self.world.ruleset.table_steps:
            if self.world.legal(step.onward):
                return step
        return None

    def _waits(self) -> bool:
        people, step = self.seating.people, self.step()
        if step and step.at_once:
            return bool(self.awaited())
        if not people:
            return self.world.progress.active not in self.passed
        if self.passed.isdisjoint(people) or any(seat in people for seat in self.awaited()):
            return True
        # Other bots have spoken up by now, or never will.
        return bool(step and self._still_thinking())

    def _name(self) -> Iterable[int]:
        if self.world.progress.over:
            return []
        if self._only_the_active_seat():
            return [self.world.progress.active]
        if step := self.step():
            return step.waits_for(self.onlooker)
        return self.players if None in self.commands() else self._holders()

    def _name_as_seen(self, viewer: SeatView) -> list[int]:
        progress = viewer.progress
        if self.step() or progress.over:
            return self.named()  # A table step is shown only public facts.
        if progress.shared or self.by_legal_lists:
            # The rules were written for the whole world, and may trip over what is hidden.
            with contextlib.suppress(*PLUGIN_FAILURES):
                if named := TurnOrder(self.world.fork(viewer.components), self.seating).named():
                    return named
        return [] if progress.shared else [progress.active]

    def _only_the_active_seat(self) -> bool:
        world = self.world
        if world.progress.shared:
            return False
        if self.by_legal_lists and self._can_act[0] != world.revision:
            self._can_act = world.revision, world.has_legal((None, world.progress.active))
        return self._can_act[1]

    def _holders(self) -> list[int]:
        """The seats with a legal command of their own."""
        return sorted(seat for seat in self.commands() if seat is not None)

    def _still_thinking(self) -> list[int]:
        slow = self._yet_to_speak(self.seating.searching) if self.seating.searching else []
        return slow and [seat for seat in self._holders() if seat in slow]

    def _yet_to_speak(self, bots: Iterable[int]) -> list[int]:
        return [s for s in bots if s not in self.passed and s not in self.seating.interjecting]
