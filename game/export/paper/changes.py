"""Which cards differ from those of an earlier PDF, or of an earlier spreadsheet."""

import dataclasses
import hashlib
import re
from pathlib import Path

import msgspec

from ecs import InputError
from ecs.kit.cards import card_name
from game.export.paper.box import Box, open_box
from game.export.parcel import Parcel
from game.storage.atomic import attempt

#: For each card: its name, a digest of its face, and its copies.
Inventory = dict[str, tuple[str, str, int]]

_RECORD = """<x:xmpmeta xmlns:x="adobe:ns:meta/">\
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\
<rdf:Description rdf:about="" xmlns:tilewright="urn:tilewright" tilewright:cards="{}"/>\
</rdf:RDF></x:xmpmeta>"""
_LARGEST_PDF = 500 * 2**20


def inventory(box: Box) -> Inventory:
    held = (each for cards in box.decks.values() for each in cards.items())
    return {card: (card_name(box.match.world, card), _digest(box, card), n) for card, n in held}


def as_metadata(box: Box) -> str:
    """Every PDF lists the whole game, so one of changes can be the next `--since`."""
    return _RECORD.format(msgspec.json.encode(inventory(box)).hex())


def earlier(file: Path, parcel: Parcel, box: Box) -> Inventory:
    if file.suffix.lower() != ".pdf":
        return inventory(open_box(parcel, f"{_sheet_for(file, box)}={file}"))
    with attempt(f"read {file}"), file.open("rb") as pdf:
        found = re.search(rb'tilewright:cards="([0-9a-f]+)"', pdf.read(_LARGEST_PDF))
    try:
        return msgspec.json.decode(
            bytes.fromhex(found[1].decode() if found else ""), type=Inventory
        )
    except (ValueError, msgspec.DecodeError):
        raise InputError(f"--since: {file} is not a PDF as `export --print` wrote it") from None


def changed(box: Box, before: Inventory) -> tuple[dict[str, dict[str, int]], list[str]]:
    """The cards to print, by deck, and in words those to take out of the old ones."""
    now = inventory(box)
    kept = {
        card: min(copies, now[card][2]) if card in now and now[card][1] == digest else 0
        for card, (_, digest, copies) in before.items()
    }
    decks = {
        deck: {card: n - kept.get(card, 0) for card, n in cards.items() if n > kept.get(card, 0)}
        for deck, cards in box.decks.items()
    }
    gone = [f"{n - kept[card]} {name}" for card, (name, _, n) in before.items() if n > kept[card]]
    return {deck: cards for deck, cards in decks.items() if cards}, gone


def _sheet_for(file: Path, box: Box) -> str:
    names = list(box.match.ruleset.book.sheets)
    if not names:
        raise InputError("--since: this game has no spreadsheet, so give its earlier PDF")
    named = [name for name in names if name in file.stem.lower() or len(names) == 1]
    if not named:
        raise InputError(f"--since: put one of {', '.join(names)} in the name of {file.name}")
    return max(named, key=len)


def _digest(box: Box, card: str) -> str:
    if (face := box.faces.by_card.get(card)) is None:
        return ""
    printed = dataclasses.replace(face, copies=1, cost=dict(face.cost))
    art = box.faces.gallery.file(face.art).read_bytes() if face.art else b""
    return hashlib.sha256(repr(printed).encode(errors="replace") + art).hexdigest()[:16]
