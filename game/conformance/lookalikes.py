"""Positions that differ only in what one seat may not know, as `Plugin.conceal` defines it."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from ecs import InputError, Match, Outcome, PluginFault, SeatView, Stream
from ecs.core.snapshot import Snapshot, take_snapshot
from ecs.matches.resuming import resume_match

#: Each entity's components by name, as in a snapshot.
Entities = list[dict[str, dict[str, Any]]]

_TRIES = 6


def known_to(match: Match, seat: int) -> Entities:
    """The entities as `seat` sees them. Those that it does not see are left out."""
    return list(filter(None, _each_as_seen(match, seat)))


def copy_at(match: Match, snapshot: Snapshot) -> Match:
    return resume_match(match.ruleset, match.setup, snapshot)


def with_other_secrets(match: Match, seat: int, other_deal: Match, dice: Stream) -> list[Match]:
    """Openings in which `seat` sees the same. `other_deal` began from another seed."""
    snapshot, seen = take_snapshot(match.world), _each_as_seen(match, seat)
    truth = snapshot.entities
    slots = list(_slots(truth))
    hidden = [slot for slot in slots if slot.read(seen) != slot.read(truth)]
    if not hidden:
        return []

    def found(changes: Iterator[dict["_Slot", Any]], most: int) -> list[Match]:
        tried = (_changed(match, snapshot, one) for one in itertools.islice(changes, _TRIES))
        alike = (one for one in tried if one and _each_as_seen(one, seat) == seen)
        return list(itertools.islice(alike, most))

    def pairs(sources: list[_Slot]) -> Iterator[tuple[_Slot, _Slot]]:
        for _ in range(_TRIES * 4):
            # The entity first, so that a small hand is not swamped by a large deck.
            entity = dice.choice(sorted({slot.entity for slot in hidden}))
            slot = dice.choice([slot for slot in hidden if slot.entity == entity])
            fits = [other for other in sources if slot.could_take(other, truth)]
            if fits:
                yield slot, dice.choice(fits)

    # Trading two secrets keeps every count, so it is the likeliest to give a possible position.
    trades = ({a: b.read(truth), b: a.read(truth)} for a, b in pairs(hidden) if a.apart(b))
    twins = ({a: b.read(truth)} for a, b in pairs(hidden) if a.item is not None)
    deal = take_snapshot(other_deal.world).entities
    redealt = ({a: a.read(deal)} for a in hidden if a.read(deal) not in (a.read(truth), ...))
    # A fixed set-up has no other deal, so its secrets take each other's values.
    borrowed = ({a: b.read(truth)} for a, b in pairs(slots) if a.component != "position")
    best = found(trades, 2) or found(redealt if snapshot.streams else borrowed, 2)
    return [*best, *found(twins, 1)]


def after_other_play(
    match: Match, before: Snapshot, outcome: Outcome, dice: Stream
) -> Iterator[Match]:
    """Copies that went on from `before` with other luck, or with another command of that kind."""
    seed, command, sender = before.seed, outcome.command, outcome.seat
    assert command is not None
    try:
        if match.world.sealed:
            lucky = copy_at(match, msgspec.structs.replace(before, seed=dice.below(2**31)))
            if lucky.play(command, sender).ok:
                # From here on it has the same luck as the real game.
                world = lucky.world
                world.seed = seed
                world.streams = {n: Stream(seed, n, s.drawn) for n, s in world.streams.items()}
                yield lucky
        wilful = copy_at(match, before)
        others = [one for one in wilful.view(sender).legal(type(command)) if one != command]
        if others and wilful.play(dice.choice(others), sender).ok:
            yield wilful
    except (InputError, PluginFault):
        return  # Faults of play are for the other checks to find.


class _Slot(NamedTuple):
    """Where one value is kept: a component's field, or an item of a list there."""

    entity: int
    component: str
    field: str
    item: int | None

    def read(self, entities: Entities) -> Any:
        try:
            value = entities[self.entity][self.component][self.field]
            return value if self.item is None else value[self.item]
        except (LookupError, TypeError):
            return ...

    def write(self, entities: Entities, value: Any) -> None:
        fields = entities[self.entity][self.component]
        if self.item is None:
            fields[self.field] = value
        else:
            fields[self.field][self.item] = value

    def could_take(self, other: "_Slot", entities: Entities) -> bool:
        mine, its = self.read(entities), other.read(entities)
        if mine == its or (self.item is None) != (other.item is None):
            return False
        same_field = (self.component, self.field) == (other.component, other.field)
        return same_field or (self.item is not None and type(mine) is type(its))

    def apart(self, other: "_Slot") -> bool:
        return (self.entity, self.component) != (other.entity, other.component)


def _slots(entities: Entities) -> Iterator[_Slot]:
    for number, entity in enumerate(entities):
        for component, fields in entity.items():
            for field, value in fields.items():
                in_pieces = isinstance(value, list) and component != "position"
                for item in range(len(value)) if in_pieces else [None]:
                    yield _Slot(number, component, field, item)


def _changed(match: Match, snapshot: Snapshot, changes: dict[_Slot, Any]) -> Match | None:
    entities = msgspec.json.decode(msgspec.json.encode(snapshot.entities))
    for slot, value in changes.items():
        slot.write(entities, value)
    try:
        return copy_at(match, msgspec.structs.replace(snapshot, entities=entities))
    except (InputError, PluginFault):
        return None


def _each_as_seen(match: Match, seat: int) -> Entities:
    view, names = SeatView(match.world, seat), match.ruleset.component_names
    seen = [
        {names[type(component)]: component for component in view.components(entity)}
        for entity in match.world.entities()
    ]
    plain: Entities = msgspec.json.decode(msgspec.json.encode(seen))
    return plain
