"""Playing the music on a thread of its own, so that no frame waits for it and the window sleeps."""

import atexit
import threading

from game.shell.frame import Music

# The first frames come before the decoder is even imported.
_SECONDS_LATE = 1


class MusicPlayer:
    def __init__(self) -> None:
        self._wanted: Music | None = None
        self._changed, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="music", daemon=True)

    def play(self, music: Music | None) -> None:
        if music != self._wanted:
            self._wanted = music
            self._changed.set()
            if self._thread.ident is None:
                self._thread.start()
                atexit.register(self.close)  # A device must not call into a Python that has gone.

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(2)

    def _run(self) -> None:
        if self._closed.wait(_SECONDS_LATE):
            return
        from game.desktop.mixer import Mixer, open_device  # noqa: PLC0415

        mixer, device = Mixer(), None
        while self._changed.wait():
            self._changed.clear()
            if self._closed.is_set():
                break
            mixer.cue(music := self._wanted)
            if device and (mixer.silent or not device.running):
                device = device.close()
            if music and device:
                device.set_master_volume(music.volume)
            elif music and not mixer.silent:
                device = open_device(mixer, music.volume, self._changed.set)
                mixer = mixer if device else Mixer()  # What was never heard is not faded out later.
        if device:
            device.close()
