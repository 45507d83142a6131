"""Handing a position over to other rules: other mods, another preset or other values."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from ecs.basics.errors import InputError
from ecs.core.components import Look, Position
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import Snapshot, take_snapshot
from ecs.core.systems import SetUp
from ecs.core.values import Values, difference, leaves
from ecs.matches.match import Match, MatchTerms
from ecs.matches.resuming import resume_match
from ecs.matches.seats import can_sit, stand_in
from ecs.reading.decoding import key_form
from ecs.reading.rows import Rows


def hand_over(
    match: Match,
    ruleset: Ruleset,
    preset: str | None = None,
    changes: Mapping[str, Any] | None = None,
    *,
    reread: bool = False,
) -> Match:
    """The same position under `ruleset`, with a new log. `match` itself is left as it is.

    Values that the player changed are kept, mods that are new set themselves up, and whatever
    belonged to mods that are gone is dropped. With `reread`, rows that came from a save give
    way to the sheet as it is now.
    """
    old = match.ruleset
    before, after = [mod.id for mod in old.mods], [mod.id for mod in ruleset.mods]
    newcomers = [mod for mod in after if mod not in before]
    _check_can_join(old, ruleset, newcomers)
    setup = _setup_under(match, ruleset, preset, changes or {}, reread)
    snapshot = _without_lost_components(take_snapshot(match.world), old, ruleset)
    resume = partial(resume_match, ruleset, setup, newcomers=newcomers, other_rules=True)
    try:
        return resume(snapshot)
    except InputError:
        if set(before) <= set(after):
            raise
    # A data mod has no components: its pieces are the game's own, of a kind that only it names.
    lost = _names_in(match.setup.values) - _names_in(setup.values)
    entities = [entity for entity in snapshot.entities if not _texts_of(entity) & lost]
    return resume(replace(snapshot, entities=entities))


def _check_can_join(old: Ruleset, new: Ruleset, newcomers: list[str]) -> None:
    already_run = {system.name for system in old.schedule.by_message.get(SetUp, ())}
    for system in new.schedule.by_message.get(SetUp, ()):
        if system.owner in newcomers and system.name in already_run:
            raise InputError(f"{system.owner} replaces {system.name!r}, so it needs a new game")


def _setup_under(
    match: Match, ruleset: Ruleset, preset: str | None, changes: Mapping[str, Any], reread: bool
) -> MatchTerms:
    setup, book = match.setup, ruleset.book
    if preset is None and setup.preset in book.presets:
        preset = setup.preset
    preset = book.preset_named(preset)
    was = match.ruleset.book.resolve(setup.preset)
    stale = [key for key, rows in setup.values.items() if isinstance(rows, Rows) and rows.stored]
    held = {key: value for key, value in setup.values.items() if not (reread and key in stale)}
    chosen = _without_lost_keys(difference(was, held), match.ruleset, ruleset)
    bot = stand_in(ruleset)
    seats = [s if can_sit(ruleset, s.player) else replace(s, player=bot) for s in setup.seats]
    return MatchTerms(preset, book.resolve(preset, chosen, changes), setup.players, seats)


def _without_lost_keys(chosen: Values, old: Ruleset, new: Ruleset) -> Values:
    def kept(section: Values, was: Any, now: Any) -> Values:
        if not (isinstance(was, dict) and isinstance(now, dict)):
            return section
        return {
            key: kept(value, was.get(key), now.get(key)) if isinstance(value, dict) else value
            for key, value in section.items()
            if key in now or key not in was
        }

    read = {key_form(key) for kind in new.book.kinds for key in kind.__struct_encode_fields__}
    still_read = {key: value for key, value in chosen.items() if key_form(key) in read}
    return kept(still_read, old.book.defaults, new.book.defaults)


def _without_lost_components(snapshot: Snapshot, old: Ruleset, new: Ruleset) -> Snapshot:
    known = set(new.component_names.values())
    mere_appearance = {old.component_names[Position], old.component_names[Look]}
    entities = [
        {name: fields for name, fields in entity.items() if name in known}
        for entity in snapshot.entities
        if entity.keys() <= known or not entity.keys() & known <= mere_appearance
    ]
    return replace(snapshot, entities=entities)


def _names_in(values: Values) -> set[str]:
    return {key for path, _ in leaves(values) for key in path.split(".")}


def _texts_of(entity: dict[str, dict[str, Any]]) -> set[str]:
    return {text for fields in entity.values() for text in fields.values() if isinstance(text, str)}
