"""A table: one match, who sits at it and what they say, all on disk before anybody hears of it."""

import contextlib
import itertools
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import msgspec

from ecs import InputError, Match, Outcome, Square
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.snapshot import check_that_it_loads
from ecs.formats.saves import decode_save, load_save
from ecs.matches.seats import HUMAN, player_named
from ecs.turns.referee import Referee
from game.online.limits import KEPT_CHAT_LINES
from game.storage.tables import (
    Place,
    Record,
    Said,
    encode_table,
    new_token,
    record_in,
    write_table,
)


class Visitor(Protocol):
    """A screen or a program at a table."""

    #: Whether it is still showing what last happened.
    animating: bool

    @property
    def seats(self) -> Sequence[int]:
        """None for a watcher."""

    @property
    def is_owner(self) -> bool: ...


class Person(NamedTuple):
    seat: int
    name: str
    present: bool
    awaited: bool
    #: The bot that plays the seat, or "".
    bot: str


class Ping(NamedTuple):
    number: int
    seat: int | None
    name: str
    square: Square


class Table:
    """Change it only inside `change`."""

    def __init__(self, table_id: str, match: Match, record: Record) -> None:
        self.id, self.record = table_id, record
        self.referee = Referee(match)
        self.referee.passed.update(record.passed)
        self.visitors: list[Visitor] = []
        self.pings: deque[Ping] = deque(maxlen=8)
        #: Told when something changes that the referee does not know of.
        self.listeners: list[Callable[[], object]] = []
        #: Goes up at every change of any kind.
        self.version = 0
        #: Why the bots have stopped, in words that give no secret away.
        self.trouble: str | None = None
        #: A program's line whose bots are still replying.
        self.line_under_way: Iterator[None] | None = None
        self._pings = itertools.count(1)
        self._stored, self._unstored = b"", True
        self.referee.listeners.append(self._played)
        self._store()

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def steps(self) -> int:
        return self.match.world.steps

    # Changes

    @contextlib.contextmanager
    def change(self) -> Iterator[None]:
        """What the block does is on disk when it ends. If either fails, none of it happened."""
        self.finish_line()
        with self.all_or_nothing():
            yield

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """`change`, for the line that is under way."""
        try:
            yield
            if self._unstored:
                self._store()
        except PLUGIN_FAILURES:
            self._put_back()
            raise

    def finish_line(self) -> None:
        for _ in self.line_under_way or ():
            pass
        self.line_under_way = None

    @contextlib.contextmanager
    def rewriting(self) -> Iterator[Record]:
        """A `change` to the record."""
        with self.change():
            yield self.record
            self._unstored = True
        self.announce()

    def announce(self) -> None:
        self.version += 1
        for listener in list(self.listeners):
            listener()

    def _played(self, _outcomes: Sequence[Outcome]) -> None:
        self._unstored, self.trouble = True, None
        self.version += 1

    def _store(self) -> None:
        check_that_it_loads(self.match.world)
        self.record.passed = sorted(self.referee.passed)
        content = encode_table(self.id, self.match, self.record)
        write_table(self.id, content)
        self._stored, self._unstored = content, False

    def _put_back(self) -> None:
        save = decode_save(self._stored.decode())
        self.record = record_in(save, f"table {self.id}")
        self.referee.take_over(load_save(self.match.ruleset, save))
        self.referee.passed.update(self.record.passed)
        self._unstored = False
        self.announce()

    # Who is here

    @property
    def hosts_seats(self) -> list[int]:
        return [seat for seat, place in enumerate(self.record.places) if place.here]

    @property
    def watchers(self) -> int:
        return sum(not (each.seats or each.is_owner) for each in self.visitors)

    def people(self) -> list[Person]:
        """Every player's seat, be it a person's or a bot's."""
        present = {seat for visitor in self.visitors for seat in visitor.seats}
        awaited = self.referee.waiting()
        return [
            Person(n, seat.name, n in present, n in awaited, seat.player * (seat.player != HUMAN))
            for n, seat in enumerate(self.match.setup.seats)
        ]

    def tokens(self) -> dict[str, int | None]:
        """The seat that each lets in. None watches."""
        seats = {place.token: seat for seat, place in enumerate(self.record.places)}
        return {**seats, self.record.watch: None}

    def arrive(self, visitor: Visitor, *, on_screen: bool) -> None:
        if any(self.record.places[seat].on_screen != on_screen for seat in visitor.seats):
            with contextlib.suppress(InputError), self.rewriting() as record:
                for seat in visitor.seats:
                    record.places[seat].on_screen = on_screen
        self.visitors.append(visitor)
        self.announce()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self.announce()

    # Talk

    @property
    def chat(self) -> Sequence[Said]:
        return self.record.chat

    def say(self, seat: int | None, name: str, text: str) -> None:
        with self.rewriting() as record:
            said = Said(record.chat[-1].number + 1 if record.chat else 1, seat, name, text)
            record.chat = [*record.chat, said][-KEPT_CHAT_LINES:]

    def ping(self, seat: int | None, name: str, square: Square) -> None:
        self.pings.append(Ping(next(self._pings), seat, name, square))
        self.announce()

    def rename(self, seat: int, name: str) -> None:
        with self.rewriting() as record:
            record.places[seat].named = True
            self._reseat(seat, name=name)

    # What the host may do

    def hand_to_bot(self, seat: int, bot: str) -> None:
        """A guest's link goes on showing the seat, for when it is handed back."""
        bot = player_named(self.match.ruleset, bot)
        with self.rewriting() as record:
            if record.places[seat].here:
                record.places[seat] = Place()
            self._reseat(seat, player=bot)

    def hand_to_person(self, seat: int, *, here: bool) -> None:
        """To the host, or else to whoever has the seat's link. Neither sees it after the other."""
        with self.rewriting() as record:
            if here != record.places[seat].here:
                record.places[seat] = Place(here=here, on_screen=here)
            self._reseat(seat, player=HUMAN)

    def new_link(self, seat: int | None) -> None:
        """For a seat or for watchers. The old one ends, with all who came by it."""
        with self.rewriting() as record:
            if seat is None:
                record.watch = new_token()
            else:
                record.places[seat].token, record.places[seat].named = new_token(), False

    def _reseat(self, seat: int, **changes: str) -> None:
        self.match.reseat(seat, msgspec.structs.replace(self.match.seats[seat], **changes))
        self.referee.publish([])
