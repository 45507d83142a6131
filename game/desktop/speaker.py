"""Playing the sound effects."""

import io
import time
from pathlib import Path

from pyglet import media

from game.mods.sounds import plain_wav

# Fifty enemies moving together should make one sound, not fifty.
_SECONDS_BETWEEN_REPEATS = 0.08


class Speaker:
    def __init__(self) -> None:
        self._loaded: dict[Path, media.Source | None] = {}
        #: pyglet silences a player that nothing refers to.
        self._players: list[media.Player] = []
        self._last_played: dict[Path, float] = {}

    def play(self, file: Path, volume: float) -> None:
        now = time.monotonic()
        if now - self._last_played.get(file, -1.0) < _SECONDS_BETWEEN_REPEATS:
            return
        self._last_played[file] = now
        try:
            if file not in self._loaded:
                content = io.BytesIO(plain_wav(file))
                self._loaded[file] = media.load("sound.wav", content, streaming=False)
            if sound := self._loaded[file]:
                player = media.Player()
                player.volume = volume
                player.queue(sound)
                player.play()
                self._players = [player, *(other for other in self._players if other.playing)]
        except Exception:
            # Decoders and drivers fail in many ways, and none is worth stopping a game for.
            self._loaded[file] = None
