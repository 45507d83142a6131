"""Synthesise the sound effects into assets/sounds/<name>.wav.

Usage: python build/make_sounds.py
"""

import math
import random
import struct
import wave
from collections.abc import Callable, Iterable
from pathlib import Path

SOUNDS = Path(__file__).resolve().parent.parent / "assets" / "sounds"
RATE = 22050

Samples = list[float]
# Each partial is (multiple of the pitch, loudness).
Timbre = tuple[tuple[float, float], ...]

PURE: Timbre = ((1, 1),)
WOOD: Timbre = ((1, 1), (2.3, 0.5), (3.9, 0.25))
MARIMBA: Timbre = ((1, 1), (2, 0.12), (4, 0.2))
BELL: Timbre = ((1, 1), (2, 0.35), (3.01, 0.15), (4.2, 0.06))
METAL: Timbre = ((1, 1), (1.47, 0.7), (2.09, 0.5), (2.76, 0.35), (3.6, 0.2))
HORN: Timbre = ((1, 1), (2, 0.6), (3, 0.4), (4, 0.2), (5, 0.1), (6, 0.04))
CHOIR: Timbre = ((1, 1), (1.006, 0.5), (2, 0.3), (2.993, 0.15))


def hertz(note: str) -> float:
    """Return the pitch of a note such as 'A4' or 'F#5'."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") + 12 * int(note[-1])
    return 440 * math.pow(2, (semitone - 57) / 12)


def shape(samples: Samples, attack: float, decay: float) -> Samples:
    """Swell over `attack` seconds, fall by e**-decay, and end on silence so nothing clicks."""
    last = len(samples) - 1
    return [
        sample
        * min(1, i / (attack * RATE))
        * math.exp(-decay * i / last)
        * min(1, 4 * (1 - i / last))
        for i, sample in enumerate(samples)
    ]


def tone(
    pitch: float,
    seconds: float,
    timbre: Timbre = PURE,
    *,
    attack: float = 0.003,
    decay: float = 5,
    glide: float = 1,
) -> Samples:
    """Sound a note that slides to `glide` times its pitch. High partials die first."""
    count = int(seconds * RATE)
    samples = [0.0] * count
    for multiple, level in timbre:
        phase = 0.0
        for i in range(count):
            progress = i / count
            damping = math.exp(-0.25 * decay * (multiple - 1) * progress)
            samples[i] += level * damping * math.sin(phase)
            phase += math.tau * pitch * multiple * math.pow(glide, progress) / RATE
    return shape(samples, attack, decay)


def noise(cutoff: float, seconds: float, *, attack: float = 0.002, decay: float = 5) -> Samples:
    """Hiss or rumble with little above `cutoff` hertz."""
    rng = random.Random(int(cutoff))
    samples = [2 * rng.random() - 1 for _ in range(int(seconds * RATE))]
    smoothing = 1 - math.exp(-math.tau * cutoff / RATE)
    for _ in range(2):
        level = 0.0
        for i, sample in enumerate(samples):
            level += smoothing * (sample - level)
            samples[i] = level
    return shape(normalise(samples, 1), attack, decay)


def normalise(samples: Samples, peak: float) -> Samples:
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def mix(*layers: tuple[float, float, Samples]) -> Samples:
    """Add up layers, each (start in seconds, gain, samples)."""
    mixed = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in layers)
    for start, gain, samples in layers:
        for i, sample in enumerate(samples, int(start * RATE)):
            mixed[i] += gain * sample
    return mixed


def melody(
    notes: str, gap: float, seconds: float, timbre: Timbre, attack: float = 0.004, decay: float = 5
) -> Samples:
    """Start a note every `gap` seconds, each lasting `seconds`."""
    return mix(
        *(
            (i * gap, 1, tone(hertz(note), seconds, timbre, attack=attack, decay=decay))
            for i, note in enumerate(notes.split())
        )
    )


def knock(pitch: float, seconds: float = 0.09) -> Samples:
    """Tap wood on wood."""
    return mix(
        (0, 1, tone(pitch, seconds, WOOD, attack=0.0015, decay=7, glide=0.9)),
        (0, 0.6, noise(pitch * 4, 0.025)),
    )


def thud(pitch: float, seconds: float) -> Samples:
    return tone(pitch, seconds, MARIMBA, glide=0.45)


def clatter(knocks: Iterable[tuple[float, float]], fade: float) -> Samples:
    """Play knocks, each (start in seconds, pitch) and `fade` times as loud as the one before."""
    return mix(*((start, fade**i, knock(pitch, 0.06)) for i, (start, pitch) in enumerate(knocks)))


DICE_BOUNCES = ((0, 760), (0.04, 980), (0.14, 830), (0.2, 1050), (0.28, 790), (0.33, 940))
DICE_SETTLING = ((0.39, 860), (0.43, 1010), (0.46, 900))
RUBBLE = ((0.05, 310), (0.16, 220), (0.23, 390), (0.36, 260), (0.47, 440), (0.55, 300), (0.7, 480))

# Name: (peak level, recipe). The sounds heard most often are the quietest.
RECIPES: dict[str, tuple[float, Callable[[], Samples]]] = {
    "click": (0.22, lambda: knock(900, 0.045)),
    "refuse": (0.3, lambda: melody("C4 A3", 0.09, 0.15, MARIMBA, attack=0.008, decay=3)),
    "select": (0.25, lambda: tone(620, 0.11, MARIMBA, glide=1.25)),
    "move": (0.38, lambda: mix((0, 0.2, noise(1100, 0.05, attack=0.02)), (0.02, 1, knock(330)))),
    "capture": (
        0.52,
        lambda: mix((0, 0.9, knock(560)), (0.05, 1, knock(300, 0.14)), (0.05, 0.6, thud(170, 0.2))),
    ),
    "hit": (0.52, lambda: mix((0, 1, thud(190, 0.24)), (0, 1.1, noise(1300, 0.14)))),
    "place": (0.44, lambda: mix((0, 1, knock(250, 0.13)), (0, 0.6, thud(160, 0.16)))),
    "build": (
        0.44,
        lambda: mix(
            (0, 0.9, knock(380)),
            (0.11, 1, knock(430)),
            (0.22, 0.5, melody("G4 D5", 0.02, 0.35, MARIMBA)),
        ),
    ),
    "coin": (0.28, lambda: melody("A5 E6", 0.06, 0.3, BELL)),
    "turn": (0.3, lambda: melody("G4 C5", 0.11, 0.45, MARIMBA, attack=0.008)),
    "wave": (
        0.48,
        lambda: mix(
            (0, 1.4, thud(130, 0.4)),
            (0.03, 0.7, tone(hertz("D3"), 0.45, HORN, attack=0.08, decay=1)),
            (0.36, 1.2, thud(120, 0.4)),
            (0.36, 0.6, melody("D3 A3", 0, 0.75, HORN, attack=0.08, decay=2)),
        ),
    ),
    "dice": (0.42, lambda: clatter(DICE_BOUNCES + DICE_SETTLING, fade=0.84)),
    "card": (
        0.24,
        lambda: mix((0, 1, noise(2600, 0.15, attack=0.07, decay=2)), (0.11, 0.2, knock(700, 0.04))),
    ),
    "strike": (
        0.48,
        lambda: mix(
            (0, 0.8, noise(1900, 0.1, attack=0.07, decay=0.5)),
            (0.08, 0.5, tone(740, 0.4, METAL, decay=6)),
            (0.08, 0.9, thud(180, 0.2)),
        ),
    ),
    "crumble": (
        0.55,
        lambda: mix(
            (0, 1, thud(120, 0.45)),
            (0, 1.6, noise(320, 1, attack=0.03, decay=2.5)),
            (0, 0.3, noise(1700, 0.8, attack=0.05, decay=3)),
            (0, 0.6, clatter(RUBBLE, fade=0.8)),
        ),
    ),
    "heaven": (
        0.4,
        lambda: mix(
            (0, 1, melody("D4 A4 E5 G#5", 0.08, 1.2, CHOIR, attack=0.35, decay=1.5)),
            (0.3, 0.3, melody("D6 G#6 A6", 0.16, 0.7, BELL)),
        ),
    ),
    "fanfare": (
        0.44,
        lambda: mix(
            (0, 1, melody("G4 G4 C5", 0.12, 0.13, HORN, attack=0.02, decay=1)),
            (0.38, 0.6, melody("C4 G4 E5", 0, 0.65, HORN, attack=0.03, decay=2.5)),
        ),
    ),
    "win": (
        0.5,
        lambda: mix(
            (0, 1, melody("C5 E5 G5 E5 G5", 0.11, 0.4, MARIMBA)),
            (0.58, 0.9, tone(hertz("C6"), 0.95, BELL, decay=4)),
            (0.58, 0.35, melody("C4 G4 E5", 0.01, 0.95, HORN, attack=0.05, decay=3)),
        ),
    ),
    "lose": (
        0.42,
        lambda: mix(
            (0, 1, melody("E4 D4 C4", 0.22, 0.55, MARIMBA, attack=0.01, decay=4)),
            (0.68, 0.5, melody("A2 E3 A3", 0.01, 0.9, HORN, attack=0.05, decay=3)),
        ),
    ),
    "achievement": (0.38, lambda: melody("G5 B5 D6 G6", 0.075, 0.7, BELL)),
}


def write(target: Path, samples: Samples) -> None:
    with wave.open(str(target), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(b"".join(struct.pack("h", round(sample * 32767)) for sample in samples))


def main() -> None:
    SOUNDS.mkdir(parents=True, exist_ok=True)
    for name, (peak, recipe) in RECIPES.items():
        write(SOUNDS / f"{name}.wav", normalise(recipe(), peak))


if __name__ == "__main__":
    main()
