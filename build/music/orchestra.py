"""Playing notes on the soundfont's instruments, with FluidSynth."""

import functools
import math
import random
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import mido
import numpy as np
import pyloudnorm

from music.notation import INSTRUMENTS, VELOCITIES, Note, pitch

SOUNDFONT = Path("/usr/share/sounds/sf3/MuseScore_General_Lite.sf3")
RATE = 32000

#: A NumPy array of samples, in one channel.
Sound = Any
_DRUMS, _ORCHESTRAS_KIT = 127, 48
_BANK, _VOLUME, _EXPRESSION, _REVERB, _SILENCE = 0, 7, 11, 91, 120
_HALL = {"room-size": 0.72, "damp": 0.45, "width": 0.6, "level": 0.7}
# Low enough that the weakest instrument can reach it.
_BALANCED_LUFS = -48


def loudness(sound: Sound, rate: int = RATE) -> float:
    """In LUFS, as ITU-R BS.1770 has it, from a pair of loudspeakers."""
    return float(pyloudnorm.Meter(rate).integrated_loudness(np.stack([sound, sound], axis=1)))


def perform(notes: Sequence[Note], beat: float, seconds: float, *, hall: bool) -> Sound:
    """`beat` is in seconds. Only in the `hall` do players phrase, and miss the beat a little."""
    chance = random.Random(len(notes))
    events: list[tuple[float, Any]] = []
    channels = (n for n in range(16) if n != 9)  # That one is for drums alone.
    for name, channel in zip(dict.fromkeys(n.instrument for n in notes), channels, strict=False):
        own = [note for note in notes if note.instrument == name]
        middle = sorted(note.pitch for note in own)[len(own) // 2]
        volume = _volume(name, [note.pitch for note in own])
        events += _seat(name, channel, volume, 70 if hall else 15)
        for note, following in zip(own, [*own[1:], None], strict=True):
            force, start, end = float(note.velocity), note.start * beat, note.end * beat
            if hall:
                # Higher notes sing out, and short ones pass lightly.
                force *= 1 + (note.pitch - middle) / 150 + chance.uniform(-0.06, 0.06)
                force *= 0.92 if end - start < 0.4 else 1
                start += chance.uniform(0, 0.014)
                if INSTRUMENTS[name].sustains and _is_alone(note, own):
                    breathes = following is None or following.start > note.end
                    events += _swell(channel, start, end, dies_away=breathes)
            events += _stroke(channel, note.pitch, round(force), start, end - 0.004)
    return _synthesise(events, seconds)


def _is_alone(note: Note, others: Sequence[Note]) -> bool:
    return sum(other.start < note.end and note.start < other.end for other in others) == 1


def _swell(channel: int, start: float, end: float, *, dies_away: bool) -> Iterator[Any]:
    steps = max(1, int((end - start) / 0.05))
    for step in range(steps):
        done = step / steps
        level = 112 + 15 * math.sin(math.pi * done) - 30 * done**2 * dies_away
        yield start + done * (end - start), _control(channel, _EXPRESSION, round(level))


@functools.cache
def _strengths() -> dict[str, dict[int, float]]:
    """How loud each instrument is, at some of its keys. The samples differ widely."""
    trials = []
    events: list[tuple[float, Any]] = []
    for name, (program, compass, _) in INSTRUMENTS.items():
        lowest, highest = map(pitch, compass.split()) if compass else (program, program)
        trials += [(name, key) for key in range(lowest, highest + 1, 7)]
    for n, (name, key) in enumerate(trials):
        events += [(n, message) for _, message in _seat(name, 0, 127, 0)]
        events += _stroke(0, key, VELOCITIES["mp"], n, n + 0.7)
        events.append((n + 0.9, _control(0, _SILENCE, 0)))
    sound = _synthesise(events, len(trials))
    strengths: dict[str, dict[int, float]] = {name: {} for name in INSTRUMENTS}
    for n, (name, key) in enumerate(trials):
        strengths[name][key] = loudness(sound[n * RATE : round((n + 0.7) * RATE)])
    return strengths


def _volume(name: str, keys: Sequence[int]) -> int:
    """The setting at which an instrument, playing these keys, is as loud as any other."""
    tried = _strengths()[name]
    excess = np.interp(keys, list(tried), list(tried.values())).mean() - _BALANCED_LUFS
    if not excess >= 0:
        raise ValueError(f"the {name} is too weak to be balanced")
    return round(127 * math.pow(10, -excess / 40))


def _seat(name: str, channel: int, volume: int, reverb: int) -> list[tuple[float, Any]]:
    program, compass, _ = INSTRUMENTS[name]
    settings = {_BANK: 0 if compass else _DRUMS, _VOLUME: volume, _REVERB: reverb}
    program = program if compass else _ORCHESTRAS_KIT
    chosen = mido.Message("program_change", channel=channel, program=program)
    return [*((0, _control(channel, *each)) for each in settings.items()), (0, chosen)]


def _control(channel: int, control: int, value: int) -> Any:
    return mido.Message("control_change", channel=channel, control=control, value=value)


def _stroke(channel: int, key: int, force: int, start: float, end: float) -> list[Any]:
    return [
        (start, mido.Message("note_on", channel=channel, note=key, velocity=force)),
        (end, mido.Message("note_off", channel=channel, note=key)),
    ]


def _synthesise(events: list[tuple[float, Any]], seconds: float) -> Sound:
    # At MIDI's usual tempo, a tick is then a millisecond.
    midi, last = mido.MidiFile(ticks_per_beat=500), 0
    track = midi.add_track()
    for when, message in sorted([*events, (seconds, _control(0, _SILENCE, 0))], key=lambda e: e[0]):
        track.append(message.copy(time=round(when * 1000) - last))
        last = round(when * 1000)
    settings = [f"synth.reverb.{name}={value}" for name, value in _HALL.items()]
    settings += ["synth.dynamic-sample-loading=1", "synth.chorus.active=0"]
    settings += ["synth.midi-bank-select=xg"]  # So that any channel can hold a drum.
    with tempfile.TemporaryDirectory() as folder:
        played, heard = Path(folder, "played.mid"), Path(folder, "heard.raw")
        midi.save(played)
        command = ["fluidsynth", "-niq", "-g1", f"-r{RATE}", "-Traw", "-Ofloat", f"-F{heard}"]
        subprocess.run([*command, *(f"-o{s}" for s in settings), SOUNDFONT, played], check=True)
        return np.fromfile(heard, np.float32).reshape(-1, 2).mean(axis=1)[: round(seconds * RATE)]
