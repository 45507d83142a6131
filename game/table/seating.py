"""Who sits in each seat of a table, and changing that."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ecs import SeatView
from ecs.matches.seats import HUMAN, Seat, player_named
from game.table.notes import Place, new_token
from game.table.table import Table


class Person(NamedTuple):
    seat: int
    name: str
    present: bool
    awaited: bool
    #: The bot that plays the seat, or "".
    bot: str


def people(table: Table, eyes: SeatView) -> list[Person]:
    """Every player's seat, be it a person's or a bot's."""
    present, awaited = table.present(), table.referee.waiting(eyes)
    return [
        Person(n, seat.name, n in present, n in awaited, seat.player * (seat.player != HUMAN))
        for n, seat in enumerate(table.match.setup.seats)
    ]


def watchers(table: Table) -> int:
    return sum(not (each.held or each.is_owner) for each in table.visitors)


def who_plays(seat: Seat) -> str:
    return (
        f"A person now plays {seat.name}."
        if seat.player == HUMAN
        else f"A bot now plays for {seat.name}."
    )


def rename(table: Table, seat: int, name: str) -> None:
    _reseat(table, seat, replace(table.invitations.places[seat], named=True), name=name)


def rename_benched(table: Table, place: Place, name: str) -> None:
    renamed = replace(place, name=name, named=True)
    table.change_invitations(
        bench=[renamed if one is place else one for one in table.invitations.bench]
    )


def hand_to_bot(table: Table, seat: int, bot: str) -> None:
    """A guest's link goes on showing the seat, for when it is handed back."""
    place, bot = table.invitations.places[seat], player_named(table.match.ruleset, bot)
    _reseat(table, seat, Place(wins=place.wins) if place.here else place, player=bot)


def hand_to_person(table: Table, seat: int, *, here: bool) -> None:
    """To the owner, or else to whoever has the seat's link. Neither sees it after the other."""
    place = table.invitations.places[seat]
    place = place if place.here == here else Place(here=here, on_screen=here, wins=place.wins)
    _reseat(table, seat, place, player=HUMAN)


def new_link(table: Table, seat: int | None) -> None:
    """For a seat or for watchers. The old one ends, with all who came by it."""
    if seat is None:
        table.change_invitations(watch=new_token())
    else:
        place = replace(table.invitations.places[seat], token=new_token(), named=False)
        table.change_invitations(places=_places_with(table, seat, place))


def unbench(table: Table, token: str) -> None:
    """Take somebody who has no seat out of the evening, and end their link."""
    table.change_invitations(bench=[one for one in table.invitations.bench if one.token != token])


def _reseat(table: Table, seat: int, place: Place, **changes: Any) -> None:
    def change() -> None:
        before = table.match.seats[seat]
        table.invitations = replace(table.invitations, places=_places_with(table, seat, place))
        table.match.reseat(seat, replace(table.match.seats[seat], **changes))
        if (now := table.match.seats[seat]).player != before.player:
            table.note_for_all(lambda _view: who_plays(now))
        table.referee.publish([])

    table.carry_out(change)


def _places_with(table: Table, seat: int, place: Place) -> list[Place]:
    return [place if n == seat else old for n, old in enumerate(table.invitations.places)]
