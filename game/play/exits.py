"""Where the screen of a match may lead."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ecs import Match
from ecs.formats.saves import Save
from game.hall.hall import Hall
from game.table.seen_match import MatchAsSeen
from game.table.table import Table
from game.ui.dialog import Answer
from game.ui.gallery import Gallery
from game.ui.layout import Widget
from game.ui.theme import Theme

NOT_HERE = "That cannot be done from this screen."


@dataclass(frozen=True, kw_only=True)
class Exits:
    """Whoever opens the screen gives it these. One that is left out is not offered."""

    rules: Callable[[MatchAsSeen, Gallery, Theme], object] | None = None
    settings: Callable[[], object] | None = None
    saves: Callable[[], object] | None = None
    #: Also takes how many commands in to open it.
    replay: Callable[[Save, int], object] | None = None
    #: Takes the id of the mode in play, or else of the game.
    new_game: Callable[[str], object] | None = None
    #: Start a game of that mode that counts, as its page suggests it.
    real_game: Callable[[str], object] | None = None
    #: Whether winning a challenge would earn its medal.
    for_a_medal: Callable[[Match], object] | None = None
    #: Play this match again from its start.
    retry: Callable[[], object] | None = None
    #: What a game's end screen adds: what it earned, and the next thing to try.
    after_game: Callable[[Table], tuple[Widget | None, Answer | None]] | None = None
    #: What a challenge's end screen adds: a result to share, and a way to the next one.
    after_challenge: Callable[[Table], tuple[Widget | None, Answer | None]] | None = None
    #: The challenges of a game, by its id.
    ladder: Callable[[str], object] | None = None
    #: Go on from a share code. It raises `InputError` at a bad one.
    load_code: Callable[[str], object] | None = None
    #: Go on under the mods as they are now on disk.
    reload_mods: Callable[[], object] | None = None
    #: Leave a replay, to play a match from where it stands, with that table's logs.
    play_on: Callable[[Match, Table], object] | None = None
    #: Open the editor on this position.
    edit: Callable[[Match], object] | None = None
    #: Open the match to friends, or show their links again.
    invite: Callable[[], object] | None = None
    #: Where the next game starts, at a table that is shared.
    hall: Hall | None = None
    #: Leave a guest's tutorial, for the table that waits for them.
    end_practice: Callable[[], object] | None = None
    main_menu: Callable[[], object] | None = None
    quit: Callable[[], object] | None = None

    def in_company(self) -> "Exits":
        """Without those that would show a friend's secrets, or swap the match under them."""
        return replace(self, retry=None, load_code=None, reload_mods=None, edit=None)
