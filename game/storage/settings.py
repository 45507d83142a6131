"""What the player chose on the settings screen."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from game.storage.documents import Document

_UNSAID = -1.0


class Settings(msgspec.Struct, frozen=True):
    full_screen: bool = False
    interface_scale: Annotated[float, Meta(ge=0.75, le=2)] = 1.0
    animation_speed: Annotated[float, Meta(ge=0.5, le=3)] = 1.0
    reduced_motion: bool = False
    colour_blind: bool = False
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    music_volume: Annotated[float, Meta(ge=0, le=1)] = _UNSAID
    muted: bool = False
    #: The keys, and the gamepad buttons, of each action that the player rebound.
    keys: dict[str, list[str]] = {}
    buttons: dict[str, list[str]] = {}
    tutorials_seen: list[str] = []
    explanations: bool = True
    #: A fingerprint of each thing that has been explained, oldest first.
    explained: list[int] = []
    #: What a guest calls themselves while they only watch.
    watchers_name: Annotated[str, Meta(max_length=100)] = ""

    def __post_init__(self) -> None:
        # Whoever turned the sound down before there was music wants none that is louder.
        if self.music_volume == _UNSAID:
            msgspec.structs.force_setattr(self, "music_volume", min(self.volume, 0.6))


SETTINGS = Document("settings.json", Settings)


def load_settings() -> tuple[Settings, str | None]:
    """The settings, and a notice for the player if the file could not be used."""
    return SETTINGS.load()


def change_settings(**changes: Any) -> Settings:
    """Store these fields, keeping whatever another copy of the game did to the rest."""
    return SETTINGS.update(lambda settings: msgspec.structs.replace(settings, **changes))
