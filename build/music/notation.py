"""Reading a score.

A piece is a list of sections. A section names a row of `[chords]`, which has one chord a bar,
and gives each instrument a row of `[lines]`, a loudness from `ppp` to `mf`, and perhaps `+8`
for an octave up. A line that is shorter than its section repeats.

In a line, `|` ends a bar, and `:2` is a length in beats, which holds until the next is given.

    F#4    a pitch; C4 is middle C       -    a rest
    1      the bass of the bar's chord   ~    the last note goes on
    2..5   its higher notes, upward      x    a drum's stroke
    3+4    notes together

An effect is one unbarred line for each instrument, and then its loudness.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from environment import ROOT


class Instrument(NamedTuple):
    #: In General MIDI, from 0. For a drum, its key in the orchestra's kit.
    program: int
    #: Its lowest and highest notes. A drum has none.
    compass: str = ""
    #: It is bowed or blown, and so can swell, and hold a note from one chord to the next.
    sustains: bool = False


INSTRUMENTS = {
    "piano": Instrument(0, "A0 C8"),
    "harpsichord": Instrument(6, "F1 F6"),
    "celesta": Instrument(8, "C4 C8"),
    "glockenspiel": Instrument(9, "G5 C8"),
    "bells": Instrument(14, "C4 F5"),
    "dulcimer": Instrument(15, "D3 E6"),
    "organ": Instrument(19, "C2 C7", sustains=True),
    "guitar": Instrument(24, "D2 B5"),
    "violin": Instrument(40, "G3 E7", sustains=True),
    "cello": Instrument(42, "C2 A5", sustains=True),
    "tremolo": Instrument(44, "C2 C7", sustains=True),
    "pizzicato": Instrument(45, "E1 C6"),
    "harp": Instrument(46, "C1 G7"),
    "timpani": Instrument(47, "D2 A3"),
    "strings": Instrument(49, "E1 C7", sustains=True),
    "choir": Instrument(52, "E2 A5", sustains=True),
    "trumpet": Instrument(56, "F#3 C6", sustains=True),
    "horn": Instrument(60, "B1 F5", sustains=True),
    "oboe": Instrument(68, "Bb3 G6", sustains=True),
    "english_horn": Instrument(69, "E3 A5", sustains=True),
    "bassoon": Instrument(70, "Bb1 C5", sustains=True),
    "clarinet": Instrument(71, "D3 G6", sustains=True),
    "flute": Instrument(73, "B3 C7", sustains=True),
    "recorder": Instrument(74, "F4 G6", sustains=True),
    "pan_flute": Instrument(75, "C4 C7", sustains=True),
    "kalimba": Instrument(108, "G3 E6"),
    "woodblock": Instrument(115, "C3 C5"),
    "taiko": Instrument(116, "C2 C4"),
    "bass_drum": Instrument(36),
    "snare": Instrument(38),
    "conga": Instrument(64),
}
VELOCITIES = {"ppp": 32, "pp": 42, "p": 54, "mp": 70, "mf": 84}
_INTERVALS = {"": (0, 4, 7), "m": (0, 3, 7), "sus": (0, 5, 7), "5": (0, 7)}


@dataclass(frozen=True)
class Note:
    instrument: str
    #: In beats.
    start: float
    length: float
    pitch: int
    velocity: int

    @property
    def end(self) -> float:
        return self.start + self.length


class Piece(NamedTuple):
    notes: list[Note]
    beats: float
    #: The pitch classes that it is meant to keep to.
    scale: set[int]


class Score:
    def __init__(self, file: Path) -> None:
        self._written = written = tomllib.loads(file.read_text("utf-8"))
        self.name = file.stem
        self.folder: Path = ROOT / written["folder"]
        self.seconds_a_beat: float = 60 / written["tempo"]
        self.beats_a_bar: int = written["beats"]
        self.pieces = {name: self._piece(form) for name, form in written["pieces"].items()}
        self.effects = {name: _effect(parts) for name, parts in written.get("effects", {}).items()}

    def _piece(self, form: list[dict[str, Any]]) -> Piece:
        notes: list[Note] = []
        start = 0
        for section in form:
            chords = self._written["chords"][section["chords"]].split()
            for instrument in (key for key in section if key not in ("chords", "scale")):
                for part in section[instrument].split(","):
                    notes += self._part(instrument, part, chords, start)
            start += len(chords) * self.beats_a_bar
        scale = form[0].get("scale", self._written["scale"])
        return Piece(notes, start, set(map(_pitch_class, scale.split())))

    def _part(self, instrument: str, part: str, chords: list[str], start: int) -> list[Note]:
        name, loudness, *octave = part.split()
        bars = self._written["lines"][name].split("|")
        if len(chords) % len(bars):
            raise ValueError(f"{self.name}: {name} has {len(bars)} bars for {len(chords)} chords")
        line = _Line(instrument, loudness, start)
        for number, chord in enumerate(chords):
            line.add(bars[number % len(bars)], _voicing(chord))
            if line.now != start + (number + 1) * self.beats_a_bar:
                raise ValueError(f"{self.name}: bar {number + 1} of {name} has the wrong length")
        return [replace(note, pitch=note.pitch + 12 * len(octave)) for note in line.notes]


class _Line:
    def __init__(self, instrument: str, loudness: str, start: float) -> None:
        self.notes: list[Note] = []
        self.now = start
        self._instrument, self._velocity, self._length = instrument, VELOCITIES[loudness], 1.0

    def add(self, written: str, chord: list[int]) -> None:
        instrument = INSTRUMENTS[self._instrument]
        for word in written.split():
            names, _, length = word.partition(":")
            self._length = float(length or self._length)
            ending = {note.pitch: n for n, note in enumerate(self.notes) if note.end == self.now}
            for name in names.split("+"):
                if name == "~":
                    for n in ending.values():
                        self._hold(n)
                elif name.isdigit():
                    if (key := chord[int(name) - 1]) in ending and instrument.sustains:
                        self._hold(ending[key])
                    else:
                        self._play(key)
                elif name != "-":
                    self._play(instrument.program if name == "x" else pitch(name))
            self.now += self._length

    def _play(self, key: int) -> None:
        self.notes.append(Note(self._instrument, self.now, self._length, key, self._velocity))

    def _hold(self, n: int) -> None:
        self.notes[n] = replace(self.notes[n], length=self.notes[n].length + self._length)


def scores() -> Iterator[Score]:
    return map(Score, sorted(Path(__file__).parent.glob("*.toml")))


def pitch(name: str) -> int:
    """MIDI's number for a note such as 'Bb3'."""
    return _pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def _pitch_class(name: str) -> int:
    return "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")


def _voicing(symbol: str) -> list[int]:
    """Each voice keeps to a range of its own, and so moves little from chord to chord."""
    parts = re.fullmatch(r"([A-G][#b]?)(m|sus|5|)(?:/(.+))?", symbol)
    if parts is None:
        raise ValueError(f"{symbol} is no chord")
    classes = {(_pitch_class(parts[1]) + step) % 12 for step in _INTERVALS[parts[2]]}
    tones = [key for key in range(128) if key % 12 in classes]
    bass = pitch("D2") + (_pitch_class(parts[3] or parts[1]) - pitch("D2")) % 12
    tenor = next(key for key in tones if key >= bass + 7)
    return [bass, tenor, *[key for key in tones if key >= max(pitch("G3"), tenor + 1)][:3]]


def _effect(parts: dict[str, str]) -> list[Note]:
    notes = []
    for instrument, part in parts.items():
        written, _, loudness = part.rpartition(" ")
        line = _Line(instrument, loudness, 0)
        line.add(written, [])
        notes += line.notes
    return notes
