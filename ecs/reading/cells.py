"""A cell's text, as designers write it, turned into a value of its column's type."""

import contextlib
import functools
import operator
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import inspect

from ecs.basics.errors import InputError, unknown
from ecs.basics.limits import MAX_CELL_LENGTH
from ecs.basics.words import is_text
from ecs.reading.decoding import key_form

_YES = {"yes", "y", "true", "1", "x", "on", "✓", "✔", "wahr", "vrai", "verdadero", "vero"}
_NO = {"no", "n", "false", "0", "-", "off", "✗", "falsch", "faux", "falso"}
_NOTHING = {"", "-", "–", "—", "none"}
_FAILED_FORMULA = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|ERROR!)|Err:\d+")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([ '’.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)([.,][0-9]+)?")
_NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
_BETWEEN_COUNTS = re.compile(r"(?<![0-9]),|,(?![0-9])|[;+&|\n]|\band\b")
_TIMES = re.compile(r"(?<=[0-9])\s*x\b|\bx(?=\s*[0-9])|[×*:=(){}[\]]")


def read_cell(text: str, shape: inspect.Type, decimal: str = ".") -> Any:
    """`decimal` is the file's likelier decimal mark, which decides only a number such as 1,250.

    >>> read_cell("2x Wood + clay", inspect.type_info(dict[str, int]))
    {'wood': 2, 'clay': 1}
    """
    if len(text) > MAX_CELL_LENGTH:
        raise InputError(f"it is longer than the limit of {MAX_CELL_LENGTH:,} characters")
    if is_failed_formula(text := plain(text)):
        raise InputError(f"its formula gives {text}; mend that, or write a value")
    match shape:
        case inspect.Metadata():
            return read_cell(text, shape.type, decimal)
        case inspect.UnionType():
            return _any_of(text, shape, decimal)
        case inspect.BoolType():
            return _switch(text)
        case inspect.IntType() | inspect.FloatType():
            return _bounded(text, shape, decimal)
        case inspect.LiteralType() | inspect.EnumType():
            return _choice(text, _choices(shape))
        case inspect.DictType():
            counts = _counts(text, _choices(shape.key_type))
            return {key: _sum(each, shape.value_type, decimal) for key, each in counts.items()}
        case inspect.StructType():
            fields = {field.encode_name: field.type for field in shape.fields}
            counts = _counts(text, list(fields))
            return {key: _sum(each, fields[key], decimal) for key, each in counts.items()}
        case inspect.CollectionType():
            return [read_cell(one, shape.item_type, decimal) for one in _items(text, shape)]
        case inspect.TupleType():
            return _fixed_items(text, shape, decimal)
    return text


def plain(text: str) -> str:
    """Without the blanks round it, and without marks that could steer a terminal."""
    if not text.isprintable():
        spaced = re.sub(r"[^\S\n]", " ", text)
        text = "".join(letter for letter in spaced if letter == "\n" or is_text(letter))
    return text.strip()


def is_failed_formula(text: str) -> bool:
    return _FAILED_FORMULA.fullmatch(text) is not None


def is_number(text: str) -> bool:
    return bool(re.fullmatch(_NUMBER, text) or _THOUSANDS.fullmatch(text))


def _narrow(text: str) -> str:
    """East Asian keyboards type wide digits, letters and commas."""
    return unicodedata.normalize("NFKC", text)


def _any_of(text: str, shape: inspect.UnionType, decimal: str) -> Any:
    if shape.includes_none and text.lower() in _NOTHING:
        return None
    members = [member for member in shape.types if not isinstance(member, inspect.NoneType)]
    if choices := _choices(shape):
        return _choice(text, choices)
    # Anything can be read as text, so that is tried last.
    *others, last = sorted(members, key=lambda member: isinstance(member, inspect.StrType))
    for member in others:
        with contextlib.suppress(InputError):
            return read_cell(text, member, decimal)
    return read_cell(text, last, decimal)


def _switch(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise InputError(f"write yes or no, not {text[:40]!r}")
    return text.lower() in _YES


def _bounded(text: str, shape: inspect.IntType | inspect.FloatType, decimal: str) -> float:
    whole = isinstance(shape, inspect.IntType)
    number = 0 if text in ("-", "–", "—") else _number(text, decimal, whole=whole)
    least, most = shape.ge, shape.le
    if (
        number is None
        or (whole and number % 1)
        or (least is not None and number < least)
        or (most is not None and number > most)
    ):
        limits = "" if least is None else f" from {least:,}"
        limits += "" if most is None else f" up to {most:,}"
        raise InputError(f"write a {'whole ' * whole}number{limits}, not {text[:40]!r}")
    return int(number) if whole else float(number)


def _number(written: str, decimal: str, *, whole: bool) -> float | None:
    text = re.sub("^[−–]", "-", _narrow(written))
    if text.endswith("%") and not whole:
        share = _number(text[:-1].rstrip(), decimal, whole=False)
        return None if share is None else share / 100
    if found := _THOUSANDS.fullmatch(text):
        mark, run_together = found[1], text.replace(found[1], "")
        either = re.fullmatch(_NUMBER, text)
        if either and (mark == decimal) == whole:
            advice = "" if whole else f", or {text.replace(mark, decimal)} for the fraction"
            raise InputError(f"{text} can be read in two ways; write {run_together}{advice}")
        if whole or not either:
            text = run_together
    if re.fullmatch("[-+]?[0-9]{1,30}", text):
        return int(text)
    if re.fullmatch(f"{_NUMBER}([eE][-+]?[0-9]{{1,2}})?", text):
        return float(text.replace(",", "."))
    return None


def _choices(shape: inspect.Type) -> list[Any]:
    """Every value that it allows, or none if they cannot be listed."""
    match shape:
        case inspect.Metadata():
            return _choices(shape.type)
        case inspect.LiteralType():
            return list(shape.values)
        case inspect.EnumType():
            return [member.value for member in shape.cls]
        case inspect.UnionType():
            each = [_choices(m) for m in shape.types if not isinstance(m, inspect.NoneType)]
            return [choice for some in each for choice in some] if all(each) else []
    return []


def _choice(text: str, choices: Iterable[Any], what: str = "value") -> Any:
    spellings = {key_form(_narrow(str(choice))): choice for choice in choices}
    word = key_form(_narrow(text))
    for form in (word, word.removesuffix("s"), word.removesuffix("es"), f"{word}s"):
        if form in spellings:
            return spellings[form]
    raise InputError(unknown(what, word or text, map(str, spellings.values())))


def _items(text: str, shape: inspect.CollectionType) -> list[str]:
    if text.lower() in _NOTHING:
        return []
    # Where a stronger mark parts the items, a comma may be part of one.
    items = re.split(r"[;|\n]" if re.search(r"[;|\n]", text) else ",", text)
    choices = _choices(shape.item_type)
    if choices or isinstance(shape.item_type, inspect.IntType):
        return _joined(" ".join(items), choices).replace(",", " ").replace("+", " ").split()
    if isinstance(shape.item_type, inspect.FloatType) and ", " in text:
        items = re.split(r"[;|\n]|, ", text)
    return [item for item in items if item.strip()]


def _fixed_items(text: str, shape: inspect.TupleType, decimal: str) -> list[Any]:
    items, kinds = text.strip("()[]").split(";" if ";" in text else ","), shape.item_types
    if len(items) != len(kinds):
        raise InputError(f"write {len(kinds)} values with commas between, not {text[:40]!r}")
    return [read_cell(item, kind, decimal) for item, kind in zip(items, kinds, strict=True)]


def _joined(text: str, choices: Iterable[Any]) -> str:
    """In lower case, and with each choice of several words made one."""
    text = _narrow(text).lower()
    for name in sorted((key_form(str(choice)) for choice in choices), key=len, reverse=True):
        if "-" in name:
            text = re.sub(r"\b" + " +".join(map(re.escape, name.split("-"))), name, text)
    return text


def _counts(text: str, choices: list[Any]) -> dict[Any, list[str]]:
    """Each kind that it names, with every number that it gives for that kind."""
    counts: dict[Any, list[str]] = {}
    if text.lower() not in (*_NOTHING, "0", "free"):
        for part in _BETWEEN_COUNTS.split(_joined(text.replace("−", "-"), choices)):
            for word, number in _counted_words(_TIMES.sub(" ", part), text):
                kind = _choice(word, choices, "kind") if choices else word
                counts.setdefault(kind, []).append(number)
    return counts


def _sum(numbers: list[str], shape: inspect.Type, decimal: str) -> Any:
    return functools.reduce(operator.add, (read_cell(n, shape, decimal) for n in numbers))


def _counted_words(part: str, cell: str) -> Iterator[tuple[str, str]]:
    """Numbers stand before their words or after them, and a word with none counts once."""
    pieces = re.findall(rf"{_NUMBER}|\S+", part)
    pieces = pieces[::-1] if pieces and is_number(pieces[-1]) else pieces
    kinds = "".join(
        "n" if is_number(piece) else "w" if re.fullmatch(r"[^/,]*\w[^/,]*", piece) else "?"
        for piece in pieces
    )
    if "or" in pieces or not re.fullmatch("w*|(nw+)+", kinds):
        raise InputError(f"write counts as in '2 wood, 1 clay', not {cell[:40]!r}")
    for place, piece in enumerate(pieces):
        if kinds[place] == "w":
            yield piece, pieces[place - 1] if kinds[:place].endswith("n") else "1"
