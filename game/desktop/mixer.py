"""Decoding pieces of music as they play, and fading from one to the next.

The browser's `music.js` does the same, with the same timings.
"""

import array
import contextlib
import functools
import math
import threading
from collections.abc import Callable, Generator
from operator import add
from typing import TypeAlias

import miniaudio

from game.shell.frame import Music

Samples: TypeAlias = "array.array[int]"

RATE = 44100
_CROSSFADE_SECONDS, _CUT_SECONDS, _REST_SECONDS = 4, 0.6, 10
# In frames, of a sample for each ear. A fade moves on once a block.
_BLOCK, _MOST_DECODED = 441, 8820
_LOUDEST = 32767
_BACKEND = miniaudio.Backend
# Where ALSA and JACK find nothing to play on, they say so on the terminal at length.
_BACKENDS = [_BACKEND.WASAPI, _BACKEND.COREAUDIO, _BACKEND.PULSEAUDIO]


class _Voice:
    """A piece being played. One that repeats rests first."""

    #: Frames since it began, and how many of them came after its end.
    position: int
    rested: int

    def __init__(self, music: Music) -> None:
        self.music, self.fade = music, 1.0
        self._content = music.file.read_bytes()
        self._rewind()

    def is_partner(self, other: "_Voice") -> bool:
        return bool(self.music.suite) and self.music.suite == other.music.suite

    def read(self, frames: int) -> Samples:
        if self.rested >= _REST_SECONDS * RATE and self.music.repeats:
            self._rewind()
        try:
            samples: Samples = self._stream.send(frames)
        except (StopIteration, miniaudio.MiniaudioError):
            samples = array.array("h")
        missing = frames - len(samples) // 2
        self.position, self.rested = self.position + frames, self.rested + missing
        return samples + array.array("h", [0, 0]) * missing

    def faded(self, frames: int, change_a_second: float) -> Samples:
        """Except in a fade, no sample passes through Python, where frames would wait for it."""
        samples = self.read(frames)
        for start in range(0, 2 * frames, 2 * _BLOCK):
            self.fade = max(0, min(1, self.fade + change_a_second * _BLOCK / RATE))
            if self.fade < 1:
                gain = round(math.sin(self.fade * math.pi / 2) * (1 << 15))  # Faster than a float.
                block = slice(start, start + 2 * _BLOCK)
                samples[block] = array.array("h", [each * gain >> 15 for each in samples[block]])
        return samples

    def catch_up(self, other: "_Voice") -> None:
        while not self.rested and (behind := other.position - self.position) > 0:
            self.read(min(behind, _MOST_DECODED))

    def _rewind(self) -> None:
        self._stream = miniaudio.stream_memory(self._content, sample_rate=RATE)
        self.position = self.rested = 0


class Mixer:
    """One thread may `cue` while a device's own calls `mix`. The volume is the device's affair."""

    def __init__(self) -> None:
        self._voices: list[_Voice] = []
        self._lead: _Voice | None = None
        self._lock = threading.Lock()

    @property
    def silent(self) -> bool:
        """Nothing more will be heard until the next `cue`."""
        return not self._voices

    def cue(self, music: Music | None) -> None:
        """A piece takes over from its partner at the same bar. One that is spoilt is silence."""
        last, file = self._lead, music and music.file
        if last and last.music.file == file:
            return
        lead = next((voice for voice in self._voices if voice.music.file == file), None)
        partner = None
        if music and not lead:
            with contextlib.suppress(OSError, miniaudio.MiniaudioError):
                lead = _Voice(music)
            if lead and last and lead.is_partner(last) and not last.rested:
                lead.fade, partner = 0, last
                lead.catch_up(partner)
        with self._lock:
            if lead and partner:
                lead.catch_up(partner)  # It went on meanwhile.
            if lead and lead not in self._voices:
                self._voices.append(lead)
            self._lead = lead

    def mix(self, frames: int) -> Samples:
        mixed = array.array("h")
        with self._lock:
            for start in range(0, frames, _MOST_DECODED):
                mixed += self._mix(min(_MOST_DECODED, frames - start))
        return mixed

    def _mix(self, frames: int) -> Samples:
        lead, parts = self._lead, []
        for voice in self._voices:
            seconds = _CROSSFADE_SECONDS if lead and voice.is_partner(lead) else _CUT_SECONDS
            parts.append(voice.faded(frames, (1 if voice is lead else -1) / seconds))
        self._voices = [v for v in self._voices if v.fade and (v.music.repeats or not v.rested)]
        return functools.reduce(_added, parts or [array.array("h", [0, 0]) * frames])


def _added(one: Samples, other: Samples) -> Samples:
    sums = list(map(add, one, other))
    try:
        return array.array("h", sums)
    except OverflowError:
        return array.array("h", [max(-_LOUDEST, min(_LOUDEST, each)) for each in sums])


def open_device(
    mixer: Mixer, volume: float, fell_silent: Callable[[], None]
) -> miniaudio.PlaybackDevice | None:
    """None where there is nothing to play on."""

    def samples() -> Generator[Samples, int, None]:
        frames = yield array.array("h")
        while True:
            if mixer.silent:
                fell_silent()
            frames = yield mixer.mix(frames)

    next(stream := samples())
    try:
        device = miniaudio.PlaybackDevice(
            sample_rate=RATE, backends=_BACKENDS, app_name="Tilewright"
        )
        device.set_master_volume(volume)
        device.start(stream)
    except miniaudio.MiniaudioError:
        return None
    return device
