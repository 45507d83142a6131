"""Playing the sound effects."""

import time
from pathlib import Path

import arcade

# Fifty enemies moving together should make one sound, not fifty.
_SECONDS_BETWEEN_REPEATS = 0.08


class Speaker:
    def __init__(self) -> None:
        self._loaded: dict[Path, arcade.Sound | None] = {}
        self._last_played: dict[Path, float] = {}

    def play(self, file: Path, volume: float) -> None:
        now = time.monotonic()
        if now - self._last_played.get(file, -1.0) < _SECONDS_BETWEEN_REPEATS:
            return
        self._last_played[file] = now
        try:
            if file not in self._loaded:
                self._loaded[file] = arcade.Sound(file)
            if sound := self._loaded[file]:
                sound.play(volume)
        except Exception:
            # Decoders and drivers fail in many ways, and none is worth stopping a game for.
            self._loaded[file] = None
