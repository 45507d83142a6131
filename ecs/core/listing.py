"""Finding the legal commands, or just one of them, with as little work as will do."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.reader import Reader

Lister = Callable[[Reader], Iterable[Command]]
#: The seats whose private commands are wanted, and None for commands that are not private.
Owners = Container[int | None]


class _Source(NamedTuple):
    #: The first, where several are listed together.
    kind: type[Command]
    legal: Lister
    #: Gives each legal command, and perhaps others, which `_allows` tells apart.
    offers: Lister
    is_private: bool


class Listing:
    """Knows which kinds of a ruleset's commands to ask in each step, and how."""

    def __init__(self) -> None:
        #: What `Plugin.commands_by_step` was given.
        self.step_of: Callable[[Reader], str] = lambda _world: ""
        self.belongs: Callable[[type[Command], str], bool] = lambda _kind, _step: True
        #: What `Plugin.list_together` was given.
        self.groups: list[tuple[Sequence[type[Command]], Lister]] = []
        self._by_step: dict[str, list[_Source]] = {}
        self._unchecked: set[type[Command]] = set()

    def legal(self, world: Reader, kinds: Sequence[type[Command]]) -> list[Command]:
        listed: list[Command] = []
        guards = world.ruleset.guards
        for kind in kinds:
            listed += self._unopposed(world, kind.legal) if kind in guards else kind.legal(world)
        for kind, legal, _, _ in () if kinds else self._sources(world):
            listed += self._unopposed(world, legal) if kind in guards else legal(world)
        return listed

    def draw(self, world: Reader, dice: Stream, owners: Owners | None) -> Command | None:
        pool: list[Command] = []
        public = owners is None or None in owners
        for _, _, offers, is_private in self._sources(world):
            if is_private and owners is not None:
                # These go before the draw, so that other seats' secrets have no bearing on it.
                if offered := offers(world):
                    pool += [command for command in offered if command.private_to(world) in owners]
            elif public:
                pool += offers(world)
        while pool:
            command = pool[place := dice.below(len(pool))]
            if self._allows(world, command):
                return command
            pool[place] = pool[-1]
            pool.pop()
        return None

    def has_legal(self, world: Reader, owners: Owners) -> bool:
        return any(
            command.private_to(world) in owners and self._allows(world, command)
            for source in self._sources(world)
            for command in source.offers(world)
        )

    def objection(self, world: Reader, command: Command) -> str | None:
        """What a guard has against it."""
        for guard in world.ruleset.guards.get(type(command), ()):
            if reason := guard(world, command):
                return reason
        return None

    def _unopposed(self, world: Reader, legal: Lister) -> list[Command]:
        return [command for command in legal(world) if self.objection(world, command) is None]

    def _allows(self, world: Reader, offered: Command) -> bool:
        kind = type(offered)
        if kind in self._unchecked and offered._refusal_of_candidate(world) is not None:
            return False
        return kind not in world.ruleset.guards or self.objection(world, offered) is None

    def _sources(self, world: Reader) -> Sequence[_Source]:
        if world.progress.over:
            return ()
        step = self.step_of(world)
        if step not in self._by_step:
            self._by_step[step] = self._sources_of(world, step)
        return self._by_step[step]

    def _sources_of(self, world: Reader, step: str) -> list[_Source]:
        ruleset, private = world.ruleset, world.ruleset.private_commands
        self._unchecked = {kind for kind in ruleset.commands if _goes_by_candidates(kind)}
        sources = {
            kind: _Source(
                kind,
                kind.legal,
                kind.candidates if kind in self._unchecked else kind.legal,
                kind in private,
            )
            for kind in ruleset.commands
            if self.belongs(kind, step)
        }
        for (first, *others), legal in self.groups:
            # A kind that is guarded or private has to be asked by itself.
            if sources.keys() - ruleset.guards.keys() - private >= {first, *others}:
                sources[first] = _Source(first, legal, legal, is_private=False)
                for kind in others:
                    del sources[kind]
        return list(sources.values())


def _goes_by_candidates(kind: type[Command]) -> bool:
    lister = next(base for base in kind.__mro__ if "legal" in vars(base))
    return "_refusal_of_candidate" in vars(lister)
