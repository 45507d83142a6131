"""What views are given as `Layer.match`, and a watcher's as `Layer.world`."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ecs import Command, Event, Match, Outcome, SeatView, World
from ecs.core.onlooker import OnlookerView
from ecs.turns.referee import Referee


class Seatless(OnlookerView):
    """No view may take a watcher for a player whose own hand is hidden."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.seat = None  # type: ignore[assignment]


class SeenMatch:
    """A match's reading members, with only what `seats` know. It has no log and no seed."""

    def __init__(self, referee: Referee, seats: Sequence[int], eyes: Callable[[], SeatView]):
        match = referee.match
        self._referee, self._seats, self._eyes = referee, seats, eyes
        self.ruleset, self.setup, self.seats = match.ruleset, match.setup, match.seats
        self.people, self.seat_named = match.people, match.seat_named

    def __len__(self) -> int:
        return len(self._referee.match)

    def __bool__(self) -> bool:
        return True

    @property
    def world(self) -> SeatView:
        return self._eyes()

    @property
    def undoable(self) -> int:
        return 0 if self._referee.undo_refusal(self._seats) else self._referee.match.undoable

    @property
    def opening(self) -> list[Event]:
        return self.world.events(self._referee.match.opening)

    @property
    def outcomes(self) -> list[Outcome]:
        """Another seat's command may name a secret, so only its events are told."""
        return [
            Outcome(command if seat in self._seats else None, self.world.events(events), None, seat)
            for command, events, _, seat in self._referee.match.outcomes
        ]

    def view(self, seat: int | None = None) -> SeatView:
        return self._referee.views[seat] if seat is not None and seat in self._seats else self.world

    def state(self, seat: int | None = None) -> dict[str, Any]:
        return self.ruleset.state(self.view(seat))

    def legal(self, seat: int | None = None) -> list[Command]:
        return self.view(seat).legal()

    def parse(self, line: str) -> Command:
        return self._referee.match.parse(line, self.world.seat)


#: The whole match only while all its people are at one screen, so a view can count on no more.
MatchAsSeen: TypeAlias = Match | SeenMatch
