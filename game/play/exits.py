"""Where the screen of a match may lead."""

from collections.abc import Callable
from dataclasses import dataclass

from ecs import Match
from ecs.formats.saves import Save
from game.play.session import Session
from game.ui.gallery import Gallery
from game.ui.theme import Theme

NOT_HERE = "That cannot be done from this screen."


@dataclass(frozen=True, kw_only=True)
class Exits:
    """Whoever opens the screen gives it these. One that is left out is not offered."""

    rules: Callable[[Match, Gallery, Theme], object] | None = None
    settings: Callable[[], object] | None = None
    saves: Callable[[], object] | None = None
    replay: Callable[[Save], object] | None = None
    #: Takes the game's id.
    new_game: Callable[[str], object] | None = None
    #: Go on from a share code, with this session's log. It raises `InputError` at a bad one.
    load_code: Callable[[str, Session], object] | None = None
    #: Go on under the mods as they are now on disk. Takes the id that the match is saved under.
    reload_mods: Callable[[Session, str | None], object] | None = None
    #: Leave a replay, to play its match from where it stands.
    play_on: Callable[[Match, Session], object] | None = None
    main_menu: Callable[[], object] | None = None
    quit: Callable[[], object] | None = None
