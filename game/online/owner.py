"""The owner's link, which opens the window's own menus in a browser."""

import contextlib
from collections.abc import Callable

import msgspec

from ecs import InputError
from game.online.host import Host, Owner
from game.online.lobby import Lobby
from game.screens.navigator import Navigator
from game.shell.app import App
from game.storage.documents import Document
from game.storage.tables import is_stored
from game.table.notes import Invitations, new_token
from game.table.table import Table


class _Key(msgspec.Struct):
    token: str = ""
    #: The table that the owner was at, by the port of each host that shares this folder.
    tables: dict[int, str] = {}


_KEY = Document("tables/owner.json", _Key, private=True)


def admit_owner(host: Host) -> str:
    """Returns the owner's token, which is kept so that their link outlasts this process."""

    def opening(app: App) -> Callable[[BaseException], None]:
        def inviting(sent: Invitations | None, show: Callable[[], Table]) -> None:
            with app.explaining("Cannot host that game"):
                app.push(Lobby(app, host, host.invite(show())))

        bookmark, go = host.hall.bookmark, Navigator(app, host.hall, inviting, remote=True)
        go.main_menu()
        if bookmark:
            with app.explaining("Cannot open that table"):
                go.show(table := host.hall.open(bookmark))
                if not any(place.on_screen for place in table.invitations.places):
                    app.push(Lobby(app, host, table))
        return go.trouble

    key = _KEY.update(lambda key: key if len(key.token) >= 32 else _Key(new_token()))
    hall, port = host.hall, host.server.port

    def keep_bookmark(table_id: str | None) -> None:
        def change(old: _Key) -> _Key:
            places = (old.tables | {port: table_id or ""}).items()
            return _Key(old.token, {at: kept for at, kept in places if is_stored(kept)})

        nonlocal key
        if key.tables.get(port) != table_id:
            with contextlib.suppress(InputError):  # The menu still has Continue.
                key = _KEY.update(change)

    hall.when_bookmarked = keep_bookmark
    hall.bookmark = hall.bookmark or next(filter(is_stored, [key.tables.get(port, "")]), None)
    host.owner = Owner(key.token, opening)
    return key.token
