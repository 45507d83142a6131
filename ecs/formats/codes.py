"""Share codes: a position as one short line of ASCII.

TW<format>.<ruleset>.<base64 of: length (3 bytes), CRC-32 (4 bytes), deflated JSON>
"""

import base64
import binascii
import itertools
import re
import zlib
from typing import Any

import msgspec

from ecs.errors import InputError
from ecs.formats.decoding import convert_exactly
from ecs.formats.files import parse_table
from ecs.formats.saves import Save, SavedMod
from ecs.formats.snapshot import Snapshot, take_snapshot
from ecs.limits import MAX_ENTITIES, MAX_FILE_BYTES, MAX_INFLATED_BYTES
from ecs.match import Match
from ecs.seats import Seat
from ecs.values import difference

CODE_FORMAT = 1

_HEADER_BYTES = 7
_WRAPPING = "\"'`\u2018\u2019\u201c\u201d\u00ab\u00bb<>()[].,;"
_CUT_SHORT = "The code is cut short. Copy all of it and try again."
_ALTERED = "The code has been altered: its checksum does not match."

# Deflate starts out knowing these common words, which shortens a small code by a quarter.
# They are part of format 1: change one byte and no earlier code opens.
_PRIMER = (
    b'"side":["kind":["position":{"at":[["tile":{"piece":{"river":["wood":["damage":["cards":['
    b'"realm":{"gold":["food":["iron":["army":["selected":["seed":["united_on":[null]}}],'
    b'[12,{"territory":{"number":[0,1,2,3,4,5,6,7,8,9,10,11],"owner":["player","neutral","enemy"],'
    b'"terrain":["plains","forest","mountain"],"population":["buildings":{"farms":["mines":['
    b'"barracks":["forts":["route":{"first":["second":[[],"",{},1,[["Player","human",""]],'
    b'{},[[1,{"progress":{"round":["active":[0],"shared":[false],"result":["won"],'
    b'"over":[false]}}],'
)

# A run of like entities: how many, and for each component each field's values as a column.
_Run = tuple[int, dict[str, dict[str, list[Any]]]]


class _Body(msgspec.Struct, array_like=True):
    mods: list[tuple[str, str]]
    preset: str
    changed_values: dict[str, Any]
    players: int
    seats: list[tuple[str, str, str]]
    seed: int
    steps: int
    streams: dict[str, int]
    runs: list[_Run]


def code_of(match: Match) -> str:
    ruleset, setup, snapshot = match.ruleset, match.setup, take_snapshot(match.world)
    body = _Body(
        [(mod.id, mod.version) for mod in ruleset.mods],
        setup.preset,
        difference(ruleset.book.resolve(setup.preset), setup.values),
        setup.players,
        [(seat.name, seat.player, seat.colour) for seat in setup.seats],
        snapshot.seed,
        snapshot.steps,
        snapshot.streams,
        _to_columns(snapshot.entities),
    )
    prefix = f"TW{CODE_FORMAT}.{ruleset.id}."
    deflater = zlib.compressobj(level=9, wbits=-15, zdict=_PRIMER)
    packed = deflater.compress(msgspec.json.encode(body)) + deflater.flush()
    return prefix + _base64(_header(prefix, packed) + packed)


def decode_code(text: str, expected_ruleset: str | None = None) -> Save:
    """Read a code, however it was wrapped or quoted, as a save with an empty log."""
    prefix, ruleset, packed = _unwrap(text)
    if expected_ruleset not in (None, ruleset):
        raise InputError(f"That code is for another game: {ruleset}, not {expected_ruleset}.")
    inflater = zlib.decompressobj(wbits=-15, zdict=_PRIMER)
    try:
        raw = inflater.decompress(packed, MAX_INFLATED_BYTES)
    except zlib.error:
        raise InputError(_ALTERED) from None
    if inflater.unconsumed_tail:
        raise InputError(f"The code unpacks past the limit of {MAX_INFLATED_BYTES // 2**20} MB.")
    try:
        table = parse_table(f'{{"body": {raw.decode(errors="replace")}}}', prefix)
        return _as_save(ruleset, convert_exactly(table["body"], _Body))
    except InputError as error:
        raise InputError(f"The code is damaged: {error}") from None


def _unwrap(text: str) -> tuple[str, str, bytes]:
    if len(text) > MAX_FILE_BYTES:
        raise InputError("That is far too long to be a code.")
    unfenced = re.sub(r"```[a-z]*\n|(?m:^[ \t]*>)", "", text)
    line = re.sub(r"[\s\u200b\ufeff]+", "", unfenced).strip(_WRAPPING)
    found = re.fullmatch(r"TW([0-9]{1,4})\.([a-z0-9-]{1,60})\.(.*)", line, re.IGNORECASE)
    if found is None:
        begun = re.fullmatch(r"TW[0-9]*(\.[a-z0-9-]*)?", line, re.IGNORECASE)
        raise InputError(_CUT_SHORT if begun else "That is not a Tilewright code.")
    version, ruleset, letters = int(found[1]), found[2].lower(), found[3].rstrip("=")
    if version > CODE_FORMAT:
        raise InputError(f"The code is from a newer Tilewright (code format {version}).")
    prefix = f"TW{version}.{ruleset}."
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    try:
        raw = base64.b64decode(whole + "=" * (-len(whole) % 4), validate=True)
    except (binascii.Error, ValueError):
        raise InputError(_ALTERED) from None
    header, packed = raw[:_HEADER_BYTES], raw[_HEADER_BYTES:]
    sound = _header(prefix, packed)
    if header == sound and _base64(raw) == letters:
        return prefix, ruleset, packed
    short = not packed or (int.from_bytes(header[:3]) > len(packed) and header[3:] != sound[3:])
    raise InputError(_CUT_SHORT if short else _ALTERED)


def _header(prefix: str, packed: bytes) -> bytes:
    return len(packed).to_bytes(3) + zlib.crc32(prefix.encode() + packed).to_bytes(4)


def _base64(raw: bytes) -> str:
    return base64.b64encode(raw).decode().rstrip("=")


def _as_save(ruleset: str, body: _Body) -> Save:
    fields = {"seed": body.seed, "steps": body.steps, "streams": body.streams}
    snapshot = convert_exactly({**fields, "entities": _from_columns(body.runs)}, Snapshot)
    seats = [dict(zip(Seat.__struct_fields__, seat, strict=True)) for seat in body.seats]
    return Save(
        ruleset=ruleset,
        mods=[SavedMod(*mod) for mod in body.mods],
        preset=body.preset,
        values=body.changed_values,
        players=body.players,
        seats=convert_exactly(seats, list[Seat]),
        snapshot=snapshot,
        start=snapshot,
        log=[],
        marks=[],
    )


def _to_columns(entities: list[dict[str, dict[str, Any]]]) -> list[_Run]:
    """Like values side by side, with each name said once, deflate far better than rows."""
    runs = []
    for shape, group in itertools.groupby(entities, lambda e: {n: list(e[n]) for n in e}):
        rows = list(group)
        columns = {
            name: {field: [row[name][field] for row in rows] for field in fields}
            for name, fields in shape.items()
        }
        runs.append((len(rows), columns))
    return runs


def _from_columns(runs: list[_Run]) -> list[dict[str, dict[str, Any]]]:
    if sum(abs(count) * max(len(columns), 1) for count, columns in runs) > 4 * MAX_ENTITIES:
        raise InputError(f"a position holds at most {MAX_ENTITIES:,} entities")
    entities: list[dict[str, dict[str, Any]]] = []
    for count, columns in runs:
        if any(len(column) != count for fields in columns.values() for column in fields.values()):
            raise InputError("its columns differ in length")
        entities += (
            {
                name: {f: column[n] for f, column in fields.items()}
                for name, fields in columns.items()
            }
            for n in range(count)
        )
    return entities
