"""What a game's brushes do to a draft, and which of its entries stand on which squares."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ecs import Brush, Square
from ecs.reading.decoding import key_form
from game.editor import shapes
from game.editor.draft import Draft
from game.editor.toml_text import Route, child


class Thing(NamedTuple):
    """An entry of one of the scenario's lists that has a place on the board."""

    route: Route
    square: Square
    entry: dict[str, Any]


def brushes_of(draft: Draft) -> list[Brush]:
    world = draft.preview.world
    return [brush for palette in draft.ruleset.palettes for brush in palette(world)]


def things(draft: Draft, entries: Mapping[str, Any] | None = None) -> Iterator[Thing]:
    """From the ground up, which is the order of the palette. `entries` stands in for the draft."""
    for key, brush in {brush.key: brush for brush in brushes_of(draft)}.items():
        listed = draft.value((key,)) if entries is None else child(entries, key)
        for number, entry in enumerate(listed if isinstance(listed, list) else ()):
            if (square := _square_of(entry, brush)) is not None:
                yield Thing((key, number), square, entry)


def things_at(draft: Draft, square: Square | None) -> list[Thing]:
    return [thing for thing in things(draft) if thing.square == square]


def has_marks_of(entry: Any, brush: Brush) -> bool:
    return all(
        key_form(str(child(entry, key))) == key_form(str(value))
        for key, value in brush.entry.items()
    )


def paint(draft: Draft, brush: Brush, square: Square, gesture: object) -> None:
    here = [thing for thing in things_at(draft, square) if thing.route[0] == brush.key]
    if brush.how == "stack":
        here = [thing for thing in here if has_marks_of(thing.entry, brush)]
    if here:
        route = here[-1].route
    elif brush.names is None or square in brush.names:
        listed = draft.value((brush.key,))
        route = brush.key, len(listed) if isinstance(listed, list) else 0
        place = {"at": list(square)} if brush.names is None else {"name": brush.names[square]}
        entry = shapes.simplest(shapes.shape_at(draft.shape, route)) | place
        if brush.how != "add":
            entry |= brush.entry
        if route[1]:
            draft.put(route, entry, gesture)
        else:
            draft.put(route[:1], [entry], gesture)
    else:
        return
    for key, value in brush.entry.items():
        now = draft.value((*route, key))
        if brush.how == "add" and isinstance(now, int):
            value += now
        if value != now:
            draft.put((*route, key), value, gesture)


def mention(draft: Draft, square: Square) -> None:
    """A named place is there even if the scenario says nothing of it, so give it an entry."""
    for brush in brushes_of(draft):
        if brush.names is not None:
            paint(draft, replace(brush, entry={}), square, None)


def erase(draft: Draft, square: Square, gesture: object) -> None:
    """Whatever is on top."""
    for thing in things_at(draft, square)[-1:]:
        draft.put(thing.route, None, gesture)


def move(draft: Draft, thing: Thing, to: Square) -> None:
    draft.put((*thing.route, "at"), list(to))


def _square_of(entry: Any, brush: Brush) -> Square | None:
    if brush.names is not None:
        name = key_form(str(child(entry, "name")))
        return next((at for at, known in brush.names.items() if key_form(known) == name), None)
    match child(entry, "at"):
        case [int(x) | float(x), int(y) | float(y)] if max(abs(x), abs(y)) <= 10**15:
            return int(x), int(y)
    return None
