"""One match's entities, kept in an esper world of its own."""

import contextlib
import itertools
import operator
import weakref
from collections.abc import Callable, Container, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import esper

from ecs.basics.copying import Copier
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.components import Component, Progress
from ecs.core.events import Event
from ecs.core.reader import C, D, Index, Reader, X

if TYPE_CHECKING:
    from ecs.core.ruleset import Ruleset

_serials = itertools.count(1)
# Garbage may be collected on any thread, so dead worlds wait here until the next is made.
_abandoned: list[str] = []


class _Originals(NamedTuple):
    """Every component in one row, each with its copier, and the span of it that is each entity."""

    components: Sequence[Component]
    copiers: Sequence[Copier]
    spans: Sequence[slice]


class World(Reader):
    """The state of a match. Only systems change it.

    esper keeps its worlds in module globals, so every method switches to this one first.
    """

    def __init__(self, ruleset: "Ruleset", values: dict[type, Any], seed: int) -> None:
        self.ruleset = ruleset
        self.seat = None
        self.names = []
        self.seed = seed
        #: Commands applied since the game began.
        self.steps = 0
        #: Changes whenever the state may have, so that readers know when to drop their caches.
        self.revision = 0
        self.streams: dict[str, Stream] = {}
        self.events: list[Event] = []
        self.sealed = False
        self.timed = False
        #: True while commands that succeeded before are applied again, after a later one raised.
        self.retracing = False
        self._values = values
        self._systems = ruleset.schedule.by_message
        self._indexes: dict[type[Index], Any] = {}
        self._followers: list[Index] = []
        # esper forgets every query when any entity changes; these go stale one kind at a time.
        self._rows: dict[type, list[Any]] = {}
        # Search forks one world many times, so this is kept until a component comes or goes.
        self._originals: _Originals | None = None
        #: The kinds that a seat may not see as they are: concealed, or ever on an entity that is.
        self.secret_kinds: set[type] = set(ruleset.concealers)
        #: How many entities there are.
        self.size = 0
        self._name = f"match-{next(_serials)}"
        self._enter()
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)

    def spawn(self, *components: Component) -> int:
        """Make an entity, and return its number, which lasts only until a load or an undo."""
        self._enter()
        self._admit(components)
        self.size += 1
        entity = esper.create_entity(*components)
        for index in self._followers and self._following(entity):
            index.spawned(self, entity)
        return entity

    def despawn(self, entity: int) -> None:
        for index in self._following(entity):
            index.despawning(self, entity)
        for component in self.components(entity):
            self._rows.pop(type(component), None)
        self.size -= 1
        self._originals = None
        esper.delete_entity(entity, immediate=True)

    def add(self, entity: int, component: Component) -> None:
        """Give an entity a component, in place of any that it has of that kind."""
        for index in self._following(entity, type(component)):
            index.despawning(self, entity)
        self._enter()
        self._admit([component])
        esper.add_component(entity, component)
        self._note_secrets(esper.components_for_entity(entity))
        for index in self._following(entity, type(component)):
            index.spawned(self, entity)

    def remove(self, entity: int, kind: type[Component]) -> None:
        for index in self._following(entity, kind):
            index.despawning(self, entity)
        self._enter()
        self._rows.pop(kind, None)
        self._originals = None
        esper.remove_component(entity, kind)

    def clear(self) -> None:
        self._enter()
        esper.clear_database()
        self._rows.clear()
        self._originals = None
        self._indexes.clear()
        self._followers.clear()
        self.size = 0
        self.revision += 1

    def fork(self, shown: Callable[[int], Sequence[Component]] | None = None) -> "World":
        """An independent copy, or with `shown`, a copy of what that gives for each entity."""
        twin = World(self.ruleset, self._values, self.seed)
        twin.names += self.names
        twin.become(self, shown)
        return twin

    def become(
        self, other: "World", shown: Callable[[int], Sequence[Component]] | None = None
    ) -> None:
        """Drop everything, and copy another world of the same match."""
        originals = other._originals_to_copy(shown)
        self.clear()
        self.seed, self.steps, self.size = other.seed, other.steps, len(originals.spans)
        self.streams = {name: stream.copy() for name, stream in other.streams.items()}
        copies = tuple(map(operator.call, originals.copiers, originals.components))
        for span in originals.spans:
            esper.create_entity(*copies[span])
        self.progress = self.one(Progress)
        self.secret_kinds |= other.secret_kinds
        for kind, index in other._indexes.items():
            public = shown is None or kind.seen_by is Index.seen_by
            if public and (twin := index.forked(self)) is not None:
                self._keep_index(twin)

    @contextlib.contextmanager
    def put_back_on_failure(self) -> Iterator[None]:
        """For a block that begins with `become`, and so leaves the present components untouched."""
        held: list[Sequence[Component]] = list(map(esper.components_for_entity, self.entities()))
        chance = self.seed, self.steps, self.streams
        try:
            yield
        except BaseException:
            self.clear()
            self.seed, self.steps, self.streams = chance
            for components in held:
                self.spawn(*components)
            raise

    @contextlib.contextmanager
    def passing_indexes(self) -> Iterator[None]:
        """Indexes first built within the block are dropped after it, so they cannot go stale."""
        indexes, followers = dict(self._indexes), list(self._followers)
        yield
        self._indexes, self._followers = indexes, followers
        self.revision += 1

    def apply(self, command: Command) -> list[Event]:
        """Carry out a command that is known to be legal. `Match.play` is the way in for others."""
        self.events, self.sealed = [], False
        self.ruleset.apply(self, command)
        self.steps += 1
        self.revision += 1
        return self.events

    def run(self, message: object) -> None:
        """Run, in order, the systems registered on this command, signal or event."""
        for system in self._systems.get(type(message), ()):
            if self.timed or self.retracing:
                system.process(self, message)
            else:
                system.run(self, message)

    def emit(self, event: Event) -> None:
        """Record a fact, and run any systems that wait on it."""
        self.events.append(event)
        if type(event) in self._systems:
            self.run(event)

    def stream(self, name: str) -> Stream:
        """A named source of chance. Undo never goes back past a command that asked for one."""
        self.sealed = True
        if name not in self.streams:
            self.streams[name] = Stream(self.seed, name)
        return self.streams[name]

    def seal(self) -> None:
        """Stop undo going back past this command, as when it turns up a card."""
        self.sealed = True

    def entities(self) -> list[int]:
        self._enter()
        return list(esper.get_entities())

    def each(self, kind: type[C]) -> Sequence[tuple[int, C]]:
        rows = self._rows.get(kind)
        if rows is None:
            self._enter()
            # esper's own order depends on history, which would make a loaded game play differently.
            rows = self._rows[kind] = sorted(esper.get_component(kind), key=operator.itemgetter(0))
        return rows

    def one(self, kind: type[C]) -> C:
        # The commonest question of all, so it makes no call when it can.
        rows: Sequence[tuple[int, C]] = self._rows[kind] if kind in self._rows else ()  # noqa: SIM401
        return rows[0][1] if rows else super().one(kind)

    def find(self, entity: int, kind: type[C]) -> C | None:
        self._enter()
        return esper.try_component(entity, kind)

    def pairs(self, first: type[C], second: type[D]) -> list[tuple[int, C, D]]:
        rows, find = self.each(first), esper.try_component
        self._enter()
        return [(n, one, other) for n, one in rows if (other := find(n, second)) is not None]

    def components(self, entity: int) -> Sequence[Component]:
        self._enter()
        return esper.components_for_entity(entity)

    def index(self, kind: type[X]) -> X:
        index: X | None = self._indexes.get(kind)
        if index is None:
            self._keep_index(index := kind(self))
        return index

    def legal(self, *kinds: type[Command]) -> list[Command]:
        return [] if self.progress.over else self.ruleset.listing.legal(self, kinds)

    def random_legal(
        self, dice: Stream, owners: Container[int | None] | None = None
    ) -> Command | None:
        """A legal command, each as likely as any other, or None if there is none.

        Candidates are drawn until one is allowed, so few are checked. With `owners`, it is
        private to one of those seats, where None stands for a command that is not private.
        """
        return self.ruleset.listing.draw(self, dice, owners)

    def has_legal(self, owners: Container[int | None]) -> bool:
        """Whether `random_legal` would find one."""
        return self.ruleset.listing.has_legal(self, owners)

    def refusal(self, command: Command) -> str | None:
        if self.progress.over:
            return "The game is over."
        reason = command.refusal(self)
        if reason or type(command) not in self.ruleset.guards:
            return reason or None
        return self.ruleset.listing.objection(self, command)

    def _originals_to_copy(self, shown: Callable[[int], Sequence[Component]] | None) -> _Originals:
        if self._originals and not shown:
            return self._originals
        entities = list(filter(None, map(shown or esper.components_for_entity, self.entities())))
        components = list(itertools.chain.from_iterable(entities))
        ends = [0, *itertools.accumulate(map(len, entities))]
        copiers = list(map(self.ruleset.copiers.__getitem__, map(type, components)))
        originals = _Originals(components, copiers, list(map(slice, ends, ends[1:])))
        if not shown:
            self._originals = originals
        return originals

    def _keep_index(self, index: Index) -> None:
        self._indexes[type(index)] = index
        if index._followed_kinds:
            self._followers.append(index)

    def _following(self, entity: int, changed: type | None = None) -> Sequence[Index]:
        """The indexes that follow `entity`; of those, only the ones that follow `changed`."""
        if not self._followers:
            return ()
        kinds = set(map(type, self.components(entity)))
        return [
            index
            for index in self._followers
            if index._followed_kinds <= kinds and changed in (None, *index._followed_kinds)
        ]

    def _admit(self, components: Sequence[Component]) -> None:
        self._originals = None
        for component in components:
            kind = type(component)
            if kind not in self.ruleset.component_names:
                advice = f"register {kind.__name__} with plugin.components(), so that it saves"
                raise TypeError(advice)
            self._rows.pop(kind, None)
            if kind is Progress:
                self.progress = cast("Progress", component)
            if kind in self.secret_kinds:
                self._note_secrets(components)

    def _note_secrets(self, components: Sequence[Component]) -> None:
        if not self.ruleset.concealers.keys().isdisjoint(map(type, components)):
            self.secret_kinds.update(map(type, components))

    def _enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)
