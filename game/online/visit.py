"""One person's stay with a host: where they sit, and what they may say."""

import unicodedata
from collections.abc import Callable

from ecs import InputError, Square
from ecs.matches.seats import MAX_NAME_LENGTH
from game.online.allowance import Allowance
from game.online.limits import MAX_CHAT_LENGTH, REMARKS_A_SECOND, REMARKS_AT_ONCE
from game.online.table import Table

# Controls, surrogates, line breaks, and invisible marks such as those that turn text around.
_UNSHOWN = "Cc", "Cs", "Cf", "Zl", "Zp"


class Visit:
    """A guest stays at one table. The owner goes from one to another, and plays the host's seats.

    `rename`, `say` and `ping` raise `InputError` with words for the person.
    """

    def __init__(self, seat: int | None = None, *, is_owner: bool = False) -> None:
        self.table: Table | None = None
        self.seat, self.is_owner = seat, is_owner
        self.animating = False
        #: Each is called once, when it leaves the table.
        self.on_leaving: list[Callable[[], object]] = []
        self._name = "Host" if is_owner else "Watcher"
        self._remarks = Allowance(REMARKS_AT_ONCE, REMARKS_A_SECOND)

    def go_to(self, table: Table | None) -> None:
        while self.on_leaving:
            self.on_leaving.pop()()
        if self.table:
            self.table.leave(self)
        self.table, self.animating = table, False
        if table:
            table.arrive(self, on_screen=True)

    @property
    def seats(self) -> list[int]:
        if self.is_owner and self.table:
            return self.table.hosts_seats
        return [] if self.seat is None else [self.seat]

    @property
    def name(self) -> str:
        seat = self._own_seat
        return self._name if seat is None else self._table.match.seats[seat].name

    @property
    def needs_a_name(self) -> bool:
        """Whether this is a guest whose seat still has the name that it came with."""
        return self.seat is not None and not self._table.record.places[self.seat].named

    @property
    def my_turn(self) -> bool:
        return self.table is not None and any(s in self.seats for s in self.table.referee.waiting())

    def rename(self, text: str) -> None:
        table, seat, name = self._table, self._own_seat, _as_shown(text)
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"A name has from 1 to {MAX_NAME_LENGTH} letters.")
        if table.match.seat_names().get(name.lower(), seat) != seat:
            raise InputError(f"Somebody else at this table is called {name}.")
        self._not_too_fast()
        if seat is None:
            self._name = name
        else:
            table.rename(seat, name)

    def say(self, text: str) -> None:
        if len(text := _as_shown(text)) > MAX_CHAT_LENGTH:
            raise InputError(f"A line of chat has at most {MAX_CHAT_LENGTH} letters.")
        if text:
            self._not_too_fast()
            self._table.say(self._own_seat, self.name, text)

    def ping(self, square: Square) -> None:
        self._not_too_fast()
        self._table.ping(self._own_seat, self.name, square)

    @property
    def _table(self) -> Table:
        if self.table is None:
            raise InputError("You are not at a table.")
        return self.table

    @property
    def _own_seat(self) -> int | None:
        return next(iter(self.seats), None)

    def _not_too_fast(self) -> None:
        if not self._remarks.take():
            raise InputError("Not so fast. Try again in a moment.")


def _as_shown(text: str) -> str:
    letters = (" " if unicodedata.category(letter) in _UNSHOWN else letter for letter in text)
    return " ".join("".join(letters).split())
