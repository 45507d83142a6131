"""Forms made from a scenario's types. A section or a list within one opens as a page of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Protocol

from msgspec import inspect

from ecs.reading.decoding import key_form
from ecs.reading.shapes import field_named
from game.editor.controls import Numbers, labelled, remover
from game.editor.draft import Draft
from game.editor.painting import brushes_of
from game.editor.problems import in_words, problem_in
from game.editor.shapes import shape_at, simplest
from game.editor.toml_text import Route, value_at
from game.ui.containers import Card, Column, Row
from game.ui.inputs import Choice, Field, Switch
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

_PAGE = 40
_NESTED = inspect.StructType | inspect.DictType | inspect.CollectionType | inspect.TupleType


class Put(Protocol):
    """`Draft.put`, as the screen does it."""

    def __call__(self, route: Route, value: Any, gesture: object = None) -> None: ...


class Forms:
    def __init__(
        self, draft: Draft, put: Put, numbers: Numbers, open_page: Callable[[Route], object]
    ) -> None:
        self._draft, self._put, self._numbers, self._open = draft, put, numbers, open_page
        self._shown = _PAGE
        self._at_fault: Route = ()

    def page(self, route: Route, leave_out: Iterable[str] = (), *, resets: bool = True) -> Widget:
        """A row for each key or entry of what is there."""
        draft, shape = self._draft, shape_at(self._draft.shape, route)
        problem, value = problem_in(draft), draft.value(route) if route else None
        self._at_fault = problem.route if problem else ()
        steps: list[str] | range = list(value) if isinstance(value, dict) else []
        if isinstance(shape, inspect.StructType):
            steps = [f.encode_name for f in shape.fields if f.encode_name not in leave_out]
        elif isinstance(value, list):
            steps = range(len(value))
        rows: list[Widget | None] = [
            self._row((*route, step), resets) for step in steps[: self._shown]
        ]
        if len(steps) > self._shown:
            rows.append(Button("Show more", partial(setattr, self, "_shown", self._shown + _PAGE)))
        if isinstance(shape, inspect.CollectionType):
            full = len(steps) == shape.max_length
            add = partial(self._add, route, shape)
            rows.append(Button("Add", add, icon="ui/plus", reason="It is full." if full else None))
        return Column(rows, gap=5)

    def _add(self, route: Route, shape: inspect.CollectionType) -> None:
        entries, new = self._draft.value(route), simplest(shape.item_type)
        if entries and isinstance(entries, list):
            self._put((*route, len(entries)), new if isinstance(new, dict) else entries[-1])
        else:
            self._put(route, [new] * (shape.min_length or 1))

    def _row(self, route: Route, resets: bool) -> Widget:
        draft, key = self._draft, in_words(route)
        shape, parent = shape_at(draft.shape, route), shape_at(draft.shape, route[:-1])
        label, value = in_words(route[-1:]), draft.value(route)
        at_fault = self._at_fault[: len(route)] == route
        field, clear = field_named(parent, str(route[-1])), partial(self._put, route, None)
        optional = route[0] == "rules" or (field and not field.required)
        undo: Widget | None = None
        if isinstance(parent, inspect.CollectionType):
            undo = remover(key, clear)
        elif resets and optional and value_at(draft.written, route) is not None:
            tip = "Leave it to the game"
            undo = Button("", clear, icon="ui/retry", style="quiet", key=f"Reset {key}", tip=tip)
        if value is None or (value == "none" and not isinstance(shape, inspect.LiteralType)):
            give = Button("Set", partial(self._put, route, simplest(shape)), key=key)
            return labelled(label, give, undo, at_fault=at_fault)
        if not isinstance(shape, _NESTED):
            return labelled(label, self._control(route, shape, value), undo, at_fault=at_fault)
        parts = [
            Text(label, "strong", "bad" if at_fault else "text"),
            Text(_summary(value), "tiny", "muted", "end", grow=1),
            Picture("ui/right", 14, "muted"),
        ]
        press = partial(self._open, route)
        return Row(
            [Card(Row(parts), padding=8, radius=8, press=press, key=key, grow=1), undo], gap=4
        )

    def _control(self, route: Route, shape: inspect.Type, value: Any) -> Widget:
        key = in_words(route)

        def change(new: Any) -> None:
            self._put(route, new, route)

        match shape:
            case inspect.BoolType():
                return Switch(key, value is True, change)
            case inspect.IntType() | inspect.FloatType():
                number = value if isinstance(value, int | float) else 0
                whole = isinstance(shape, inspect.IntType)
                return self._numbers.control(key, number, change, shape.ge, shape.le, whole=whole)
        choices = shape.values if isinstance(shape, inspect.LiteralType) else self._painted(route)
        if not choices:
            return Field(key, str(value), change, most=60)
        labels = {choice: in_words((str(choice) or "none",)) for choice in choices}
        chosen = (each for each in choices if key_form(str(each)) == key_form(str(value)))
        return Choice(key, labels, next(chosen, str(value)), change)

    def _painted(self, route: Route) -> list[Any]:
        """The names that the palette knows for a key, such as the kinds of piece."""
        known = (b.entry.get(str(route[-1])) for b in brushes_of(self._draft) if b.key == route[0])
        return list(dict.fromkeys(filter(None, known)))


def _summary(value: Any) -> str:
    match value:
        case [int(x), int(y)]:
            return f"{x}, {y}"
        case []:
            return "none"
        case list() if any(isinstance(entry, dict | list) for entry in value):
            return str(len(value))
        case list():
            words = ", ".join(map(str, value))
        case dict():
            plain = {k: v for k, v in value.items() if k == "at" or not isinstance(v, dict | list)}
            words = ", ".join(v if isinstance(v, str) else f"{k} {v}" for k, v in plain.items())
        case _:
            words = str(value)
    return words if len(words) <= 36 else f"{words[:35]}…"
