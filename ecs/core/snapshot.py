"""A world written down, and brought back."""

import functools
import itertools
import re
from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from ecs.basics.errors import PLUGIN_FAILURES, InputError, unknown
from ecs.basics.limits import MAX_ENTITIES, Count, Seed
from ecs.basics.streams import Stream
from ecs.core.components import Component, Progress
from ecs.core.world import World
from ecs.reading.decoding import in_plain_words

#: A `Figure`'s group, label, amount and seat.
SavedFigure = tuple[str, str, Annotated[float, msgspec.Meta(ge=-1e18, le=1e18)], int | None]

#: What msgspec raises for a value that JSON cannot hold.
UNWRITABLE = (TypeError, ValueError, OverflowError, RecursionError, msgspec.EncodeError)


class Snapshot(msgspec.Struct, frozen=True, omit_defaults=True):
    seed: Seed
    steps: Count
    #: How many numbers each stream has given.
    streams: dict[str, Count]
    #: Oldest first; each maps its components' registered names to their fields.
    entities: Annotated[list[dict[str, dict[str, Any]]], msgspec.Meta(max_length=MAX_ENTITIES)]
    #: At the start of a new game's log: what setting up added to its statistics.
    figures: list[SavedFigure] = []


def take_snapshot(world: World) -> Snapshot:
    written = snapshot_to_write(world)
    # Read back from JSON, so that it equals the same snapshot read back from a file.
    entities = msgspec.json.decode(msgspec.json.encode(written.entities))
    return msgspec.structs.replace(written, entities=entities)


def snapshot_to_write(world: World) -> Snapshot:
    """A snapshot whose entities are already JSON, and so good for nothing but encoding.

    It is several times quicker to take, since it leaves the garbage collector nothing to visit.
    """
    names, encode = world.ruleset.component_names, msgspec.json.Encoder().encode
    entities: list[Any] = [
        msgspec.Raw(encode({names[type(component)]: component for component in components}))
        for components in map(world.components, world.entities())
    ]
    streams = {name: stream.drawn for name, stream in sorted(world.streams.items()) if stream.drawn}
    return Snapshot(world.seed, world.steps, streams, entities)


def restore_snapshot(world: World, snapshot: Snapshot) -> None:
    world.clear()
    world.seed, world.steps = snapshot.seed, snapshot.steps
    world.streams = {name: Stream(world.seed, name, n) for name, n in snapshot.streams.items()}
    read = _component_reader(world)
    for entity in snapshot.entities:
        world.spawn(*itertools.starmap(read, entity.items()))


def _component_reader(world: World) -> Callable[[str, object], Component]:
    names = world.ruleset.component_names
    decoders = {name: msgspec.json.Decoder(kind) for kind, name in names.items()}

    def read(name: str, fields: object) -> Component:
        if name not in decoders:
            raise InputError(unknown("component", name, decoders))
        try:
            # Through JSON, so that play never changes a list that the snapshot still holds.
            return decoders[name].decode(msgspec.json.encode(fields))
        except msgspec.ValidationError as error:
            raise InputError(f"{name}: {in_plain_words(error)}") from None

    return read


def check_position(world: World) -> None:
    """Refuse a position from outside unless its ruleset accepts it and can go on from it."""
    if len(world.each(Progress)) != 1 or world.progress.active >= len(world.names):
        raise InputError("progress: it is nobody's turn")
    if any(seat >= len(world.names) for seat in world.progress.winners or ()):
        raise InputError("progress: a winner has no seat")
    if len(world.entities()) > MAX_ENTITIES:
        raise InputError(f"a position holds at most {MAX_ENTITIES:,} entities")
    try:
        world.ruleset.validate(world)
        _check_components(world)
        world.ruleset.state(world)
        playable = world.progress.over or any(map(world.legal, world.ruleset.commands))
    except InputError:
        raise
    except PLUGIN_FAILURES as error:
        fault = world.ruleset.fault("reading the position", error)
        raise InputError(f"the position is impossible ({fault})") from error
    if not playable:
        raise InputError("the position is impossible: nothing can be played from it")


def check_that_it_loads(world: World) -> None:
    """Refuse to store a position that a load would refuse, lest it take a good one's place."""
    ruleset = world.ruleset
    try:
        _check_components(world)
        # This takes most of a frame late in a game, and conformance holds a plain game to it.
        if ruleset.mods:
            ruleset.validate(world)
    except PLUGIN_FAILURES as error:
        cause = error if isinstance(error, InputError) else ruleset.fault("validating", error)
        plugins = " or ".join(source.id for source in ruleset.mods or ruleset.sources)
        raise InputError(f"{plugins} left a position that would not load: {cause}") from error


def _check_components(world: World) -> None:
    """A system can put a value in a component that its type does not allow."""
    for kind, name in world.ruleset.component_names.items():
        try:
            _list_decoder(kind).decode(msgspec.json.encode(world.all(kind)))
        except msgspec.ValidationError as error:
            problem = re.sub(r"^\[[0-9]+](\.|: )", "", in_plain_words(error))
            raise InputError(f"{name}: {problem}") from None
        except UNWRITABLE as error:
            raise InputError(f"{name}: {error}") from None


@functools.lru_cache(maxsize=256)
def _list_decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(list[kind])  # type: ignore[valid-type]
