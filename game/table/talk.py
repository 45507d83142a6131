"""What one person may say to the others at a table: a name, a line of chat or a ping."""

from ecs import InputError, Square
from ecs.basics.words import JOINERS, one_line
from ecs.matches.seats import MAX_NAME_LENGTH
from game.table import seating
from game.table.allowance import Allowance
from game.table.notes import Place, Said
from game.table.pacing import Visitor
from game.table.table import Ping, Table

# docs/online.md states each of these.
MAX_CHAT_LENGTH = 200
_KEPT_CHAT_LINES = 50
_REMARKS_AT_ONCE, _REMARKS_A_SECOND = 8, 1

_HOST = "Host"


class Voice:
    """`rename`, `say` and `ping` raise `InputError` with words for the person."""

    def __init__(self, table: Table, visitor: Visitor) -> None:
        self._table, self._visitor = table, visitor

    @property
    def name(self) -> str:
        if self._seat is not None:
            return self._table.match.seats[self._seat].name
        if place := self._benched:
            return place.name
        name = one_line(self._visitor.called)  # A browser may have brought it from another table.
        usual = _HOST if self._visitor.is_owner else "Watcher"
        return usual if self._why_not(name) else name

    @property
    def is_a_watchers(self) -> bool:
        return self._seat is None and not (self._visitor.is_owner or self._benched)

    def rename(self, text: str) -> None:
        if reason := self._why_not(name := one_line(text)):
            raise InputError(reason)
        self._not_too_fast()
        if self._seat is not None:
            seating.rename(self._table, self._seat, name)
        elif place := self._benched:
            seating.rename_benched(self._table, place, name)
        else:
            self._visitor.called = name

    def say(self, text: str) -> None:
        if len(text := one_line(text)) > MAX_CHAT_LENGTH:
            raise InputError(f"A line of chat has at most {MAX_CHAT_LENGTH} letters.")
        if text:
            self._not_too_fast()
            chat = self._table.invitations.chat
            said = Said(self._table.invitations.last_said + 1, self._seat, self.name, text)
            self._table.change_invitations(chat=[*chat, said][-_KEPT_CHAT_LINES:])

    def ping(self, square: Square) -> None:
        self._not_too_fast()
        pings = self._table.pings
        pings.append(Ping(pings[-1].number + 1 if pings else 1, self._seat, self.name, square))
        self._table.announce()

    @property
    def _seat(self) -> int | None:
        return next(iter(self._visitor.held), None)

    @property
    def _benched(self) -> Place | None:
        """Its place in the evening, if this game has no seat for it."""
        bench = self._table.invitations.bench
        return next((place for place in bench if place.token == self._visitor.token), None)

    def _why_not(self, name: str) -> str | None:
        table, seat, seen = self._table, self._seat, _as_seen(name)
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            return f"A name has from 1 to {MAX_NAME_LENGTH} letters."
        if seen in map(str, range(len(table.match.seats))):
            return f"{name} is the number of a seat. Add a letter to make it a name."
        if seen == _as_seen(_HOST) and not self._visitor.is_owner:
            return f"Only the table's owner is called {_HOST}."
        others = [other.name for n, other in enumerate(table.match.seats) if n != seat]
        others += [place.name for place in table.invitations.bench if place is not self._benched]
        if seen in map(_as_seen, others):
            return f"Somebody else at this table is called {name}."
        return None

    def _not_too_fast(self) -> None:
        link = self._visitor.is_owner, self._seat, self._visitor.token
        fresh = Allowance(_REMARKS_AT_ONCE, _REMARKS_A_SECOND)
        if not self._table.remarks.setdefault(link, fresh).take():
            raise InputError("Not so fast. Try again in a moment.")


def _as_seen(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter not in JOINERS)
