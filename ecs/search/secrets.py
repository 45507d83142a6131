"""Secrets that last, such as roles, told from those that come and go, such as hands and votes."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import force_setattr

from ecs.basics.streams import Stream
from ecs.core.components import Component
from ecs.core.samples import Sampler
from ecs.core.world import World
from ecs.search.playout import LONGEST_PLAYOUT, Playout

_DEALS_COMPARED = 10
_PLAYOUTS = 4

as_bytes = msgspec.json.Encoder(order="deterministic").encode


class Field(NamedTuple):
    """One field of a kind of component, on every entity that has one."""

    kind: type[Component]
    name: str

    def of(self, world: World) -> list[Any]:
        return [getattr(component, self.name) for _, component in world.each(self.kind)]

    def plain(self, world: World) -> Any:
        """As JSON's values, which have none for a field that is left unset."""
        return msgspec.to_builtins([None if v is msgspec.UNSET else v for v in self.of(world)])


class Guess:
    """What one sample holds in the fields that last. Equal guesses have one `key`."""

    def __init__(self, fields: Sequence[Field], sample: World) -> None:
        self._values = {field: field.of(sample) for field in fields}
        self.key = as_bytes([field.plain(sample) for field in fields])

    def put_in(self, world: World) -> None:
        copied = world.ruleset.copiers.copied
        for field, values in self._values.items():
            for component, value in zip(world.all(field.kind), values, strict=False):
                force_setattr(component, field.name, copied(value))
        world.revision += 1


def lasting_secrets(start: Sampler) -> Generator[None, None, list[Field]]:
    """The fields that samples make up in more than one way, and that play is not seen to change."""
    dice, samples = Stream(0, "lasting secrets"), []
    for _ in range(_DEALS_COMPARED):
        samples.append(start.deal(dice))
        yield None
    known = start.known
    fields = [f for f in _concealed(known) if any(f.of(one) != f.of(known) for one in samples)]
    for sample in samples[:_PLAYOUTS]:
        if len({Guess(fields, one).key for one in samples}) == 1:
            return []
        playout = Playout(sample.fork(), dice)
        while fields and not playout.progress.over and playout.length < LONGEST_PLAYOUT:
            seat, command = playout.random_move()
            if command is None:
                break
            playout.play(seat, command)
            fields = [field for field in fields if field.of(playout.world) == field.of(sample)]
            yield None
    return fields


def passing_secrets(position: Sampler, lasting: Sequence[Field]) -> int:
    """How many values a sample makes up besides those. It grows as seats choose unseen."""
    fields = [field for field in _concealed(position.known) if field not in lasting]
    known = [field.plain(position.known) for field in fields]
    samples = (position.deal(Stream(n, "passing secrets")) for n in range(2))
    return max(_differences(known, [field.plain(sample) for field in fields]) for sample in samples)


def _concealed(world: World) -> list[Field]:
    kinds = (kind for kind in world.ruleset.component_names if kind in world.secret_kinds)
    return [Field(kind, name) for kind in kinds for name in kind.__struct_fields__]


def _differences(one: object, other: object) -> int:
    if isinstance(one, dict) and isinstance(other, dict):
        return sum(_differences(one.get(key), other.get(key)) for key in one | other)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return sum(map(_differences, one, other)) + abs(len(one) - len(other))
    return one != other
