"""What everybody knows: the view of someone who holds no seat."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

import msgspec

from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.components import Component
from ecs.core.events import Event
from ecs.core.reader import X
from ecs.core.seat_view import NOT_YOURS_TO_DECIDE, SeatView
from ecs.core.standings import player_seats
from ecs.core.world import World

T = TypeVar("T")


class OnlookerView(SeatView):
    """Hides whatever is hidden from any player. Its `seat` is the first, since views need one."""

    def __init__(self, world: World) -> None:
        super().__init__(world, 0)
        self._players = [SeatView(world, seat) for seat in player_seats(world)]
        self._indexes: dict[type, tuple[int, Any]] = {}

    def components(self, entity: int) -> Sequence[Component]:
        versions = [view.components(entity) for view in self._players]
        return _common(self._world.components(entity), versions) if all(versions) else ()

    def index(self, kind: type[X]) -> X:
        first, *others = (view.index(kind) for view in self._players)
        if all(other is first for other in others):
            return first
        revision = self._world.revision
        if kind not in self._indexes or self._indexes[kind][0] != revision:
            self._indexes[kind] = revision, kind(self)
        return cast("X", self._indexes[kind][1])

    def events(self, events: Iterable[Event]) -> list[Event]:
        seen = ((event, [event.seen_by(view.seat) for view in self._players]) for event in events)
        return [_common(event, versions) for event, versions in seen if None not in versions]

    def legal(self, *kinds: type[Command]) -> list[Command]:
        return []

    def random_legal(self, dice: Stream) -> Command | None:
        return None

    def may_send(self, command: Command) -> bool:
        return False

    def refusal(self, command: Command) -> str | None:
        return NOT_YOURS_TO_DECIDE


def _common(truth: T, versions: Sequence[Any]) -> T:
    """`truth`, with each part that some seat sees otherwise as that seat sees it."""
    masked = [version for version in versions if version != truth]
    if not masked:
        return truth
    # A version of another shape hides the whole, and leaves no parts to compare.
    blunt = [version for version in masked if _shape(version) != _shape(truth)]
    if blunt or len(masked) == 1 or _shape(truth) is None:
        return cast("T", (blunt or masked)[0])
    if isinstance(truth, msgspec.Struct):
        fields = _common(msgspec.structs.asdict(truth), list(map(msgspec.structs.asdict, masked)))
        return msgspec.structs.replace(truth, **fields)
    if isinstance(truth, dict):
        return cast("T", {key: _common(truth[key], [m[key] for m in masked]) for key in truth})
    parts = zip(cast("Sequence[Any]", truth), *masked, strict=True)
    return cast("T", cast("Any", type(truth))(_common(part, seen) for part, *seen in parts))


def _shape(value: object) -> object:
    if isinstance(value, msgspec.Struct):
        return type(value)
    if isinstance(value, dict):
        return set(value)
    return len(value) if isinstance(value, list | tuple) else None
