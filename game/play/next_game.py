"""What a shared table's screens offer once its game is decided: the tally, and the next game."""

from functools import partial

from ecs import InputError, PluginFault
from game.hall import rematch
from game.hall.hall import Hall
from game.play.board_screen import BoardScreen
from game.shell.shell import Shell
from game.table import evening
from game.table.session import Session
from game.table.storage import for_guests
from game.ui.containers import Column, Grid, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

PLAY_AGAIN, ANOTHER_GAME = "Play again", "Play another game"


class NextGame:
    """The owner's choice starts it. A guest's is a proposal, which the others see."""

    def __init__(self, app: Shell, hall: Hall, session: Session) -> None:
        self._app, self._hall, self._session, self._table = app, hall, session, session.table
        self._again = session.match.ruleset.mode.id

    @classmethod
    def on(cls, screen: BoardScreen) -> "NextGame | None":
        """If one is due."""
        session, hall = screen.session, screen.exits.hall
        due = evening.is_shared(session.table) and session.match.world.progress.result
        return cls(screen.app, hall, session) if hall and due else None

    @property
    def has_a_say(self) -> bool:
        return self._session.is_owner or bool(self._session.held)

    def again(self) -> None:
        self._choose(self._again)

    def pick_another(self) -> None:
        def choose(mode: str) -> None:
            dialog.close()
            self._choose(mode)

        def body() -> Widget:
            offered = rematch.games_on_offer(self._hall)
            offered.pop(self._again, None)
            buttons = [Button(title, partial(choose, mode)) for mode, title in offered.items()]
            return Column([*buttons, Text("Everybody keeps their link.", "small", "muted")])

        dialog = Dialog(ANOTHER_GAME, body, [Answer("Cancel")], width=380)
        self._app.ask(dialog)

    def standing(self) -> Widget:
        """The tally, and what has been proposed."""
        wishes = map(self._proposal, evening.wishes(self._table).items())
        return Column([Text(evening.tally(self._table), "small", "accent"), *wishes], gap=6)

    def panel(self) -> Widget:
        again = Button(PLAY_AGAIN, self.again, style="primary")
        ways = Grid([again, Button(ANOTHER_GAME, self.pick_another)], least_width=130, gap=5)
        return Column([self.standing(), ways if self.has_a_say else None], gap=6)

    def _proposal(self, wish: tuple[str, list[str]]) -> Widget:
        (mode, names), session = wish, self._session
        what = (
            "again" if mode == self._again else rematch.games_on_offer(self._hall).get(mode, mode)
        )
        words = f"{' and '.join(names)} would like to play {what}."
        if any(self._table.invitations.places[seat].wish == mode for seat in session.held):
            return Text(f"{words} Waiting for the others, or the host.", "small", "good")
        label = "Start" if session.is_owner else "Me too"
        agree = Button(label, partial(self._choose, mode), style="good", key=f"{label} {mode}")
        return Row([Text(words, "small", "good", grow=1), agree if self.has_a_say else None])

    def _choose(self, mode: str) -> None:
        session, table = self._session, self._table
        try:
            if session.is_owner:
                rematch.play_next(self._hall, table, mode)
            else:
                rematch.propose(self._hall, table, session.held[0], mode)
        except (InputError, PluginFault) as error:
            table.report(error)
            words = str(error) if session.is_owner else for_guests(error)
            self._app.ask(Dialog("That game cannot start", words))
