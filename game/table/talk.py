"""What one person may say to the others at a table: a name, a line of chat or a ping."""

from ecs import InputError, Square
from ecs.basics.words import JOINERS, one_line
from ecs.matches.seats import MAX_NAME_LENGTH
from game.table import seating
from game.table.allowance import Allowance
from game.table.notes import Said
from game.table.pacing import Visitor
from game.table.table import Ping, Table

# docs/online.md states each of these.
MAX_CHAT_LENGTH = 200
_KEPT_CHAT_LINES = 50
_REMARKS_AT_ONCE, _REMARKS_A_SECOND = 8, 1


class Voice:
    """`rename`, `say` and `ping` raise `InputError` with words for the person."""

    def __init__(self, table: Table, visitor: Visitor) -> None:
        self._table, self._visitor = table, visitor
        self._name = "Host" if visitor.is_owner else "Watcher"
        self._remarks = Allowance(_REMARKS_AT_ONCE, _REMARKS_A_SECOND)

    @property
    def name(self) -> str:
        return self._name if self._seat is None else self._table.match.seats[self._seat].name

    def rename(self, text: str) -> None:
        table, seat, name = self._table, self._seat, one_line(text)
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"A name has from 1 to {MAX_NAME_LENGTH} letters.")
        seen = _as_seen(name)
        if seen in map(str, range(len(table.match.seats))):
            raise InputError(f"{name} is the number of a seat. Add a letter to make it a name.")
        if any(
            _as_seen(other.name) == seen for n, other in enumerate(table.match.seats) if n != seat
        ):
            raise InputError(f"Somebody else at this table is called {name}.")
        self._not_too_fast()
        if seat is None:
            self._name = name
        else:
            seating.rename(table, seat, name)

    def say(self, text: str) -> None:
        if len(text := one_line(text)) > MAX_CHAT_LENGTH:
            raise InputError(f"A line of chat has at most {MAX_CHAT_LENGTH} letters.")
        if text:
            self._not_too_fast()
            chat = self._table.invitations.chat
            said = Said(chat[-1].number + 1 if chat else 1, self._seat, self.name, text)
            self._table.change_invitations(chat=[*chat, said][-_KEPT_CHAT_LINES:])

    def ping(self, square: Square) -> None:
        self._not_too_fast()
        pings = self._table.pings
        pings.append(Ping(pings[-1].number + 1 if pings else 1, self._seat, self.name, square))
        self._table.announce()

    @property
    def _seat(self) -> int | None:
        return next(iter(self._visitor.held), None)

    def _not_too_fast(self) -> None:
        if not self._remarks.take():
            raise InputError("Not so fast. Try again in a moment.")


def _as_seen(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter not in JOINERS)
