"""Playing the sound effects."""

import io
import random
import time
from pathlib import Path

from pyglet import media

from game.mods.sounds import plain_wav

# Fifty enemies moving together should make one sound, not fifty.
_SECONDS_BETWEEN_REPEATS = 0.08
# No two repeats are quite alike. A longer sound has notes, which must stay in tune with the music.
_KNOCK_SECONDS, _KNOCKS_BEND, _TUNES_BEND, _SOFTEST = 0.45, 0.02, 0.005, 0.8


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
                bend = _KNOCKS_BEND if (sound.duration or 0) < _KNOCK_SECONDS else _TUNES_BEND
                player.pitch = 1 + random.uniform(-bend, bend)
                player.volume = volume * random.uniform(_SOFTEST, 1)
                player.queue(sound)
                player.play()
                self._players = [player, *(other for other in self._players if other.playing)]
        except Exception:
            # Decoders and drivers fail in many ways, and none is worth stopping a game for.
            self._loaded[file] = None
