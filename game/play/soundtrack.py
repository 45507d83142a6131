"""Which piece of music a match calls for: calm, tense, or its ending."""

from collections.abc import Sequence
from pathlib import Path

from game.mods.art import Folders
from game.mods.music import music_files
from game.play.results import outcome
from game.play.view import Layer
from game.table.session import Session

# Between the two it stays as it is, so that a close fight does not flip it at every move.
_TENSE_FROM, _CALM_FROM = 0.6, 0.3
_ENDINGS = {"won": "victory", "lost": "defeat", "drawn": "calm"}


class Soundtrack:
    def __init__(self, session: Session, folders: Folders) -> None:
        self._session, self._files = session, music_files(folders)
        #: The match has changed since the piece was chosen.
        self.stale = True
        self._name = "calm"
        # A game that was decided before it was opened gets no fanfare.
        self._decided = session.view.progress.result is not None

    def piece(self, layers: Sequence[Layer]) -> Path:
        # Behind the curtain, the music would tell the room what the next person sees.
        if self.stale and self._session.curtain is None:
            self.stale = False
            self._name = self._choose(layers)
        return self._files[self._name]

    def _choose(self, layers: Sequence[Layer]) -> str:
        world = self._session.view
        was_decided, self._decided = self._decided, world.progress.result is not None
        if self._decided and not was_decided:
            return _ENDINGS[outcome(world, self._session.held)]
        if world.progress.over:
            return self._name
        danger = max(map(_danger_of, layers))
        tense = danger > _CALM_FROM if self._name == "tense" else danger >= _TENSE_FROM
        return "tense" if tense else "calm"


def _danger_of(layer: Layer) -> float:
    danger: object = layer.danger()
    if not isinstance(danger, int | float):
        raise TypeError(f"{type(layer).__name__}.danger must give 0 to 1, not {danger!r:.60}")
    return danger
