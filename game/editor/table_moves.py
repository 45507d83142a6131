"""Moving cards, tokens, dice, markers and roles, by writing the keys that `Plugin.parts` reads."""

from typing import Any

from ecs import CardPile, Cast, Dice, Purse, Track
from ecs.kit.tabletop import TableScenario
from game.editor import shapes
from game.editor.draft import Draft
from game.editor.toml_text import child

Entry = dict[str, Any]
Part = CardPile | Purse | Dice | Track


def has_table(draft: Draft) -> bool:
    return TableScenario in draft.ruleset.scenario_kinds


def move_card(draft: Draft, card: str, source: CardPile, to: CardPile) -> None:
    """On to the top, even of the pile that it is in."""
    piles = _entries(draft, "piles")
    _entry(piles, source)["cards"].remove(card)
    _entry(piles, to)["cards"].append(card)
    _write(draft, "piles", piles, object())


def set_tokens(draft: Draft, purse: Purse, token: str, count: int, gesture: object) -> None:
    """The bank makes up the difference, as far as it can."""
    purses, count = _entries(draft, "purses"), max(0, count)
    for bank in draft.preview.world.all(Purse):
        if (bank.name, bank.seat) == ("", None) and token in bank.tokens:
            _entry(purses, bank)["tokens"][token] = max(0, bank[token] + purse[token] - count)
    _entry(purses, purse)["tokens"][token] = count
    _write(draft, "purses", purses, gesture)


def set_die(draft: Draft, dice: Dice, number: int, face: int, gesture: object) -> None:
    sets = _entries(draft, "dice")
    _entry(sets, dice)["faces"][number] = face
    _write(draft, "dice", sets, gesture)


def set_track(draft: Draft, track: Track, at: int, gesture: object) -> None:
    tracks = _entries(draft, "tracks")
    _entry(tracks, track)["at"] = at
    _write(draft, "tracks", tracks, gesture)


def give_role(draft: Draft, seat: int, role: str) -> None:
    """In exchange with the next seat that has it, since the cast stays the same."""
    roles = list(draft.preview.world.one(Cast).roles)
    other = next(n for n in (*range(seat, len(roles)), *range(seat)) if roles[n] == role)
    roles[seat], roles[other] = role, roles[seat]
    draft.put(("cast", "roles"), roles)


def _entries(draft: Draft, key: str) -> list[Entry]:
    """As the table is shown, which may have refilled a market."""
    entries: list[Entry] = draft.preview.state()[key]
    return entries


def _entry(entries: list[Entry], part: Part) -> Entry:
    return next(entry for entry in entries if _place(entry) == (part.name, part.seat))


def _place(entry: Any) -> tuple[object, object]:
    seat = child(entry, "seat")
    return child(entry, "name") or "", seat if isinstance(seat, int) else None


def _write(draft: Draft, key: str, entries: list[Entry], gesture: object) -> None:
    """Entry by entry where each is there already, so that the comments among them stay."""
    wanted = shapes.without_defaults(entries, shapes.shape_at(draft.shape, (key,)))
    written = child(draft.written, key)
    if not isinstance(written, list) or list(map(_place, written)) != list(map(_place, wanted)):
        draft.put((key,), wanted, gesture)
        return
    for number, (was, entry) in enumerate(zip(written, wanted, strict=True)):
        if was != entry:
            draft.put((key, number), entry, gesture)
