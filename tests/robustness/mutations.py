"""Seeded ways to spoil a table or a text, each described so that it can be done again by hand."""

import copy
import json

NUMBERS = [0, 1, -1, 2, 3, 7, 50, 1000, 10**6, 10**9, -(10**9), 10**19, 0.5, 1e300]
OTHERS = [None, True, False, "", "none", "nonsense", "é\n\x1b[2J", [], {}, [[]], [0, 0], {"a": 1}]
SCRAPS = [*" \t\n,.-+=#\"'[]{}\\%\0\x1bé−٣", "0", "9" * 17, "9" * 5000, "none", "\r\n", "\ufeff"]


def mutate_table(dice, table):
    """A copy of `table` with one to three changes, and what they were."""
    table = copy.deepcopy(table)
    changes = [_change(dice, table) for _ in range(dice.weighted({1: 6, 2: 2, 3: 1})) if table]
    return table, "; ".join(changes)


def mutate_text(dice, text):
    """`text` with a piece cut off, dropped, doubled, put in or changed."""
    start = dice.below(len(text) + 1)
    end = start + dice.between(0, 4)
    before, piece, after = text[:start], text[start:end], text[end:]
    middle = dice.choice(["", piece * 2, piece.upper(), dice.choice(SCRAPS), str(dice.below(10))])
    return before if dice.below(12) == 0 else before + middle + after


def as_toml(table):
    return "".join(f"{json.dumps(key)} = {_inline(value)}\n" for key, value in table.items())


def _inline(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(k)} = {_inline(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps("none" if value is None else value)


def _places(parent, path=(), shape=()):
    """Every value's container, key, path, and its path with no list positions in it."""
    for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
        kind = (*shape, key) if isinstance(key, str) else (*shape, "*")
        yield parent, key, (*path, key), kind
        if isinstance(value, dict | list):
            yield from _places(value, (*path, key), kind)


def _change(dice, table):
    # A kind of place is drawn first, so that one die is spoiled as often as a hundred tiles.
    by_kind = {}
    for *place, kind in _places(table):
        by_kind.setdefault(kind, []).append(place)
    alike = dice.choice(list(by_kind.values()))
    parent, key, path = dice.choice(alike)
    where, action = ".".join(map(str, path)), dice.weighted({"drop": 2, "repeat": 1, "set": 10})
    if action == "drop":
        return f"drop {where}, which was {json.dumps(parent.pop(key))[:80]}"
    if action == "repeat" and isinstance(parent, list):
        parent.insert(key, copy.deepcopy(parent[key]))
        return f"repeat {where}"
    was = parent[key]
    parent[key] = copy.deepcopy(_another(dice, was, alike, table))
    return f"{where}: {json.dumps(was)[:80]} -> {json.dumps(parent[key])[:80]}"


def _another(dice, value, alike, table):
    """Mostly a value of the right type, since only those get past decoding to the rules."""
    if dice.below(8) == 0:
        return dice.choice(OTHERS + NUMBERS)
    if dice.below(4) == 0 and len(alike) > 1:
        parent, key, _ = dice.choice(alike)
        return parent[key]
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return dice.choice([value + 1, value - 1, dice.choice(NUMBERS), dice.choice(NUMBERS)])
    if isinstance(value, list | dict):
        return type(value)()
    words = [parent[key] for parent, key, *_ in _places(table) if isinstance(parent[key], str)]
    return dice.choice([dice.choice([*words, ""]), dice.choice(NUMBERS[:5]), "nonsense"])
