"""The owner's link, which opens the window's own menus in a browser."""

from collections.abc import Callable

import msgspec

from game.online.host import Host, Owner
from game.online.lobby import Lobby
from game.screens.navigator import Navigator
from game.shell.app import App
from game.storage.documents import Document
from game.table.notes import Invitations, new_token
from game.table.table import Table


class _Key(msgspec.Struct):
    token: str = ""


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

    token = _KEY.update(lambda key: key if len(key.token) >= 32 else _Key(new_token())).token
    host.owner = Owner(token, opening)
    return token
