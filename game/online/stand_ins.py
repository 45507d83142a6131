"""Going on unasked for a person who is away. Only a game's view knows when to."""

from ecs.turns.referee import Listener
from game.headless import NoDisplay
from game.play.exits import Exits
from game.play.layers import view_class
from game.play.view import GameView
from game.play.view_host import ViewHost
from game.shell.app import App
from game.storage.settings import Settings
from game.table.pacing import Visitor
from game.table.session import Session
from game.table.table import Table


class _Absent(Session):
    def listen(self, listener: Listener) -> None:
        """It does not come to the table, so its person still shows as away."""


class StandIns:
    """A view for each seat that is asked about. None is ever laid out."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._views: dict[int, tuple[_Absent, GameView]] = {}
        self._versions: dict[int, int] = {}

    def __call__(self, seat: int) -> Visitor:
        table = self._table
        if view_class(table.referee.views[seat]).automatic is GameView.automatic:
            return Visitor()
        if seat not in self._views:
            session = _Absent(table, [seat])
            view = ViewHost(App(NoDisplay(), Settings()), session, Exits()).view
            self._views[seat], session.automatic = (session, view), view.automatic
        session, view = self._views[seat]
        if self._versions.get(seat) != table.version:
            self._versions[seat] = table.version
            view.changed()
        return session
