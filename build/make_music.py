"""Render the scores in build/music to each game's music/NAME.mp3 and sounds/NAME.wav.

Usage: python build/make_music.py [SCORE ...]

It needs the extra `music`, and Debian's fluidsynth, musescore-general-soundfont-small and lame.
It prints what it measures in each file that it wrote.
"""

import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import miniaudio
import numpy as np
from scipy import io, signal

import make_sounds
from music.notation import Score, scores
from music.orchestra import RATE, Sound, loudness, perform
from music.proofreading import mistakes

_LUFS = {"calm": -23, "tense": -21, "victory": -20, "defeat": -22}
#: For the last chord to die away in.
_TAIL_SECONDS, _EFFECTS_TAIL_SECONDS = 3, 0.15
_SECONDS_BETWEEN_EFFECTS = 8


def write_piece(score: Score, name: str) -> Path:
    piece, file = score.pieces[name], score.folder / "music" / f"{name}.mp3"
    seconds = piece.beats * score.seconds_a_beat + _TAIL_SECONDS
    sound = _faded(perform(piece.notes, score.seconds_a_beat, seconds, hall=True), 2)
    sound *= 10 ** ((_LUFS[name] - loudness(sound)) / 20)
    file.parent.mkdir(exist_ok=True)
    with tempfile.NamedTemporaryFile(suffix=".wav") as plain:
        io.wavfile.write(plain.name, RATE, (sound * 32767).astype(np.int16))
        quality = ["-V", "7.5", "--resample", str(RATE / 1000)]
        subprocess.run(["lame", "--quiet", *quality, plain.name, file], check=True)
    return file


def write_effects(score: Score) -> None:
    """They are played in one take, and none is louder than the built-in sound of its name."""
    beat, apart = score.seconds_a_beat, _SECONDS_BETWEEN_EFFECTS
    in_a_row = [
        replace(note, start=note.start + n * apart / beat)
        for n, notes in enumerate(score.effects.values())
        for note in notes
    ]
    take = perform(in_a_row, beat, len(score.effects) * apart, hall=False)
    (folder := score.folder / "sounds").mkdir(exist_ok=True)
    for n, (name, notes) in enumerate(score.effects.items()):
        seconds = max(note.end for note in notes) * beat + _EFFECTS_TAIL_SECONDS
        sound = _faded(take[n * apart * RATE :][: round(seconds * RATE)], seconds / 2)
        sound = signal.resample_poly(sound, make_sounds.RATE, RATE)
        usual = io.wavfile.read(make_sounds.SOUNDS / f"{name}.wav")[1] / 32768
        sound *= min(np.abs(usual).max() / np.abs(sound).max(), _punch(usual) / _punch(sound))
        make_sounds.write(folder / f"{name}.wav", sound.tolist())


def _punch(sound: Sound) -> float:
    """The level of its loudest tenth of a second, above what a small loudspeaker cannot play."""
    heard = signal.sosfilt(
        signal.butter(2, 150, "highpass", fs=make_sounds.RATE, output="sos"), sound
    )
    return float(np.convolve(heard**2, np.ones(make_sounds.RATE // 10)).max() ** 0.5)


def measured(file: Path) -> str:
    sound = np.array(miniaudio.mp3_read_f32(file.read_bytes()).samples)
    true_peak = np.abs(signal.resample_poly(sound, 4, 1)).max()
    seam = max(np.abs(sound[:32]).max(), np.abs(sound[-RATE // 20 :]).max(), 1e-6)
    return (
        f"{len(sound) / RATE:5.1f} s {file.stat().st_size / 1000:4.0f} kB, "
        f"{loudness(sound):.1f} LUFS, "
        f"true peak {20 * np.log10(true_peak):.1f} dB, seam {20 * np.log10(seam):.0f} dB"
    )


def _faded(sound: Sound, seconds: float) -> Sound:
    """Without rumble, and from silence to silence."""
    sound = signal.sosfilt(signal.butter(2, 45, "highpass", fs=RATE, output="sos"), sound)
    count = round(seconds * RATE)
    sound[-count:] *= np.linspace(1, 0, count) ** 2
    return sound


def main(names: list[str]) -> None:
    for score in (score for score in scores() if not names or score.name in names):
        if found := list(mistakes(score)):
            sys.exit("\n".join(f"{score.name}: {mistake}" for mistake in found))
        for name in score.pieces:
            print(f"{score.name:12}{name:8}{measured(write_piece(score, name))}", flush=True)
        if score.effects:
            write_effects(score)


if __name__ == "__main__":
    main(sys.argv[1:])
