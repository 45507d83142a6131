"""Keeping a page's screens while its connection is lost, and handing them back."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from game.online.guest import Guest
from game.play.play_screen import PlayScreen
from game.screens.page import Page

# docs/game-night.md states both.
_SECONDS_KEPT, _MOST_KEPT = 1800, 100


@dataclass(eq=False)
class Visit:
    """One open page, over however many connections."""

    link: str
    #: Random, and the same until the page is reloaded.
    page: str
    guest: Guest
    #: Ends the connection that it has now.
    hang_up: Callable[[], object]
    trouble: Callable[[BaseException], None] | None = None
    left_at: float | None = None

    @property
    def games(self) -> list[PlayScreen]:
        screens = self.guest.app.screens if self.guest.app else ()
        return [screen for screen in screens if isinstance(screen, PlayScreen)]


#: Oldest first.
_visits: list[Visit] = []


def arrive(new: Visit) -> tuple[Visit, PlayScreen | None]:
    """That page's visit if it can go on, or else `new`, with any game screen that it follows."""
    for visit in list(_visits):
        if (visit.link, visit.page, visit.left_at) == (new.link, new.page, None):
            visit.hang_up()  # What it delivers late, the player may have done again on the new one.
    away = [one for one in reversed(_visits) if one.link == new.link and one.left_at is not None]
    same = next((visit for visit in away if visit.page == new.page), None)
    # After a reload only the link tells who it is, and watchers share theirs.
    if earlier := same or next((visit for visit in away if not _only_watches(visit)), None):
        _visits.remove(earlier)
    if same and not same.games[0].table.closed:
        for game in same.games:
            game.reopen()
        same.hang_up, same.left_at = new.hang_up, None
        same.guest.expect_hello()
        _visits.append(same)
        return same, None
    if new.page:
        _visits.append(new)
    return new, earlier.games[0] if earlier else None


def leave(visit: Visit, *, may_return: bool) -> None:
    app = visit.guest.app
    # An editor or a replay has more to close than its place at a table.
    simple = (
        app
        and visit.games
        and all(isinstance(screen, PlayScreen | Page) for screen in app.screens[1:])
    )
    if visit in _visits and not (may_return and simple):
        _visits.remove(visit)
    if app is None or visit not in _visits:
        visit.guest.close()
        return
    visit.left_at = now = time.monotonic()
    away = [each for each in _visits if each.left_at is not None]
    for count, each in enumerate(reversed(away)):
        if count >= _MOST_KEPT or now - (each.left_at or 0) > _SECONDS_KEPT:
            _visits.remove(each)
    app.router.release_all()
    for game in visit.games:
        game.close()


def _only_watches(visit: Visit) -> bool:
    session = visit.games[0].session
    return not (session.held or session.is_owner)
