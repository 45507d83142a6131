"""Share codes: a position as one short line of ASCII.

TW<format>.<ruleset>.<base64 of: length (3 bytes), CRC-32 (4 bytes), deflated JSON>
"""

import base64
import itertools
import re
import zlib
from typing import Any

import msgspec

from ecs.basics.errors import InputError, within
from ecs.basics.limits import MAX_CODE_LENGTH, MAX_ENTITIES, MAX_INFLATED_BYTES, MAX_VALUES, Count
from ecs.core.snapshot import Snapshot, take_snapshot
from ecs.core.values import difference
from ecs.formats.saves import NewerFormatError, Save, SavedMod
from ecs.matches.match import Match
from ecs.matches.seats import Seat
from ecs.reading.decoding import convert_exactly
from ecs.reading.files import parse_mapping

CODE_FORMAT = 1

_HEADER_BYTES = 7
_SHORTEST = 40
_UNSEEN = r"\s\u00ad\u200b-\u200f\u2060\ufeff"
_WRAPPING = "\"'`\u2018\u2019\u201c\u201d\u00ab\u00bb\u201e<>()[]*~|.,;"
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
_Run = tuple[Count, dict[str, dict[str, list[Any]]]]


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
    # A sheet goes whole, since its file changes far more often than a rule does.
    sheets = {name: setup.values[name] for name in ruleset.book.sheets}
    body = _Body(
        [(mod.id, mod.version) for mod in ruleset.mods],
        setup.preset,
        difference(ruleset.book.resolve(setup.preset), setup.values) | sheets,
        setup.players,
        [(seat.name, seat.player, seat.colour) for seat in setup.seats],
        snapshot.seed,
        snapshot.steps,
        snapshot.streams,
        _to_columns(snapshot.entities),
    )
    return _sealed(ruleset.id, msgspec.json.encode(body))


def decode_code(text: str, expected_ruleset: str | None = None) -> Save:
    """Read a code, however it was wrapped or quoted, as a save with an empty log."""
    ruleset, packed = _unwrap(text)
    if expected_ruleset not in (None, ruleset):
        raise InputError(f"That code is for another game: {ruleset}, not {expected_ruleset}.")
    inflater = zlib.decompressobj(wbits=-15, zdict=_PRIMER)
    try:
        raw = inflater.decompress(packed, MAX_INFLATED_BYTES + 1)
    except zlib.error:
        raise InputError(_ALTERED) from None
    if len(raw) > MAX_INFLATED_BYTES:
        raise InputError(f"The code unpacks past the limit of {MAX_INFLATED_BYTES // 2**20} MB.")
    with within("The code is damaged"):
        fields = parse_mapping(f'{{"body": {raw.decode(errors="replace")}}}', "it")
        return _as_save(ruleset, convert_exactly(fields["body"], _Body))


def _sealed(ruleset: str, body: bytes) -> str:
    prefix = f"TW{CODE_FORMAT}.{ruleset}."
    deflater = zlib.compressobj(level=9, wbits=-15, zdict=_PRIMER)
    packed = deflater.compress(body) + deflater.flush()
    return prefix + _base64(_header(prefix, packed) + packed)


def _unwrap(text: str) -> tuple[str, bytes]:
    line = _bare(text)
    found = re.fullmatch(r"TW([0-9]{1,4})\.([a-z0-9-]{1,60})\.(.*)", line, re.IGNORECASE | re.ASCII)
    if found is None:
        raise InputError(_what_is_amiss(line))
    version, ruleset, letters = int(found[1]), found[2].lower(), found[3].rstrip("=")
    raw = _from_base64(letters)
    header, packed = raw[:_HEADER_BYTES], raw[_HEADER_BYTES:]
    sound = _header(f"TW{CODE_FORMAT}.{ruleset}.", packed)
    # The checksum covers the format's number, so a mistyped number is not taken for a newer one.
    if version > CODE_FORMAT and header != sound:
        raise NewerFormatError(f"The code is from a newer Tilewright (code format {version}).")
    if version == CODE_FORMAT and header == sound and _base64(raw) == letters:
        return ruleset, packed
    missing = not packed or (int.from_bytes(header[:3]) > len(packed) and header[3:] != sound[3:])
    raise InputError(_CUT_SHORT if missing and _is_base64(letters) else _ALTERED)


def run_together(pasted: str) -> str:
    """Without the blanks, quotes and fences with which chat and mail break up a code."""
    return re.sub(f"[{_UNSEEN}>`]+", "", pasted)


def _bare(text: str) -> str:
    """Without the fences, quotes, label, link and line breaks that may be round a code."""
    if len(text) > MAX_CODE_LENGTH:
        raise InputError(f"That is too long for a code: the limit is {MAX_CODE_LENGTH:,} letters.")
    unfenced = re.sub(r"(?:```|~~~)[a-z]*+[ \t\r]*+\n|(?m:^[ \t>]++)", "", text)
    line = re.sub(f"[{_UNSEEN}]+", "", unfenced)
    lead = "^(?:[A-Za-z]{4,40}:<?)?https?://[^#]*+#|^[A-Za-z]{4,40}:"
    return re.sub(lead, "", line.strip(_WRAPPING)).strip(_WRAPPING)


def _what_is_amiss(line: str) -> str:
    """Why a text that does not start as a code does is refused."""
    if re.fullmatch(r"TW?|TW[0-9]+(\.[a-z0-9-]*)?", line, re.IGNORECASE):
        return _CUT_SHORT
    if len(line) > _SHORTEST and re.match(r"TW[0-9]|.{2,4}\.[a-z0-9-]+\.[\w+/]+=*$", line):
        return _ALTERED
    return "That is not a Tilewright code. A code starts with TW."


def _is_base64(letters: str) -> bool:
    return re.fullmatch("[A-Za-z0-9+/]*", letters) is not None


def _from_base64(letters: str) -> bytes:
    """As many bytes as the letters spell out whole, or none if they are not base64."""
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    return base64.b64decode(whole + "=" * (-len(whole) % 4)) if _is_base64(letters) else b""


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
    components = sum(count * len(columns) for count, columns in runs)
    if sum(count for count, _ in runs) > MAX_ENTITIES or components > MAX_VALUES // 2:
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
