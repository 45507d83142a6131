"""What can be found wrong with a score without hearing it."""

from collections.abc import Iterator
from itertools import combinations

from music.notation import INSTRUMENTS, Note, Score, pitch

# A passing note may rub against the chord for this long.
_LONGEST_CLASH = 0.4
_UNTUNED = "woodblock", "taiko"


def mistakes(score: Score) -> Iterator[str]:
    calm, tense = score.pieces["calm"], score.pieces["tense"]
    if calm.beats != tense.beats:
        yield "calm and tense differ in length, and so cannot be crossfaded in step"
    if calm.beats * score.seconds_a_beat < 120:
        yield "calm is under two minutes long"
    for name, notes in score.effects.items():
        yield from (f"{name}: {one} is out of range" for one in _tuned(notes) if _strained(one))
    for name, piece in score.pieces.items():
        notes = _tuned(piece.notes)
        found = [(one, "is out of range") for one in notes if _strained(one)]
        found += [(one, "is out of key") for one in notes if one.pitch % 12 not in piece.scale]
        for one, other in combinations(notes, 2):
            if abs(one.pitch - other.pitch) in (1, 6, 13, 25):
                together = min(one.end, other.end) - max(one.start, other.start)
                if together * score.seconds_a_beat > _LONGEST_CLASH:
                    found.append((one, f"clashes with the {other.instrument}"))
        for note, fault in found:
            yield f"{name}, bar {note.start // score.beats_a_bar + 1:g}: {note.instrument} {fault}"


def _tuned(notes: list[Note]) -> list[Note]:
    return [n for n in notes if INSTRUMENTS[n.instrument].compass and n.instrument not in _UNTUNED]


def _strained(note: Note) -> bool:
    lowest, highest = map(pitch, INSTRUMENTS[note.instrument].compass.split())
    return not lowest <= note.pitch <= highest
