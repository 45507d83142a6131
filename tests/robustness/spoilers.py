"""Each of these spoils one kind of input, and returns how to start from it and what was done."""

import json
import zlib

import msgspec

from ecs.formats import codes
from ecs.formats.saves import decode_save, encode_save, load_save
from ecs.opening import new_match
from game.launch import open_save
from tests.robustness.games import CATALOG, ruleset_named, saves_of
from tests.robustness.mutations import mutate_table, mutate_text


def _any_match(dice, name):
    return load_save(ruleset_named(name), dice.choice(saves_of(name)))


def saved_position(dice, name):
    table = msgspec.to_builtins(dice.choice(saves_of(name)))
    table["snapshot"], what = mutate_table(dice, table["snapshot"])
    return lambda: load_save(ruleset_named(name), decode_save(json.dumps(table))), what


def saved_set_up(dice, name):
    table = json.loads(encode_save(dice.choice(saves_of(name))))
    part = dice.choice([("values",), ("start",), set(table) - {"values", "start", "snapshot"}])
    changed, what = mutate_table(dice, {key: table.pop(key) for key in sorted(part)})
    return lambda: open_save(CATALOG, decode_save(json.dumps(table | changed))), what


def save_text(dice, name):
    text = mutate_text(dice, encode_save(dice.choice(saves_of(name))).decode())
    return lambda: open_save(CATALOG, decode_save(text)), "its text"


def code_text(dice, name):
    text = mutate_text(dice, codes.code_of(_any_match(dice, name)))
    return lambda: open_save(CATALOG, codes.decode_code(text)), ascii(text)


def code_contents(dice, name):
    """Sealed again with a true checksum, as another program could write it."""
    game, packed = codes._unwrap(codes.code_of(_any_match(dice, name)))
    body = zlib.decompressobj(wbits=-15, zdict=codes._PRIMER).decompress(packed)
    fields = dict(zip(codes._Body.__struct_fields__, json.loads(body), strict=True))
    changed, what = mutate_table(dice, fields)
    code = codes._sealed(game, json.dumps(list(changed.values())).encode())
    return lambda: open_save(CATALOG, codes.decode_code(code)), what


def scenario(dice, name):
    state, what = mutate_table(dice, _any_match(dice, name).state())
    return lambda: new_match(ruleset_named(name), scenario=state), what


def rule_values(dice, name):
    ruleset = ruleset_named(name)
    preset = dice.choice([*ruleset.book.presets] or [None])
    values, what = mutate_table(dice, ruleset.book.resolve(preset))
    return lambda: new_match(ruleset, preset=preset, values=values), f"{preset}: {what}"


SPOILERS = [
    saved_position, saved_set_up, save_text, code_text, code_contents, scenario, rule_values,
]  # fmt: skip
