"""Game after game with the same people: who sits where next, what they wish for, and the tally."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ecs.core.ruleset import Ruleset
from ecs.core.standings import winners
from ecs.matches.replay import Replay
from ecs.matches.seats import HUMAN, Seat, seat_table, stand_in
from game.table.notes import Invitations, Place
from game.table.table import Table


class Member(NamedTuple):
    """A person or a bot of the evening, with or without a seat in this game."""

    place: Place
    seat: Seat


class Seated(NamedTuple):
    players: int
    seats: list[Seat]
    invitations: Invitations


def is_shared(table: Table) -> bool:
    """Whether a game at another table would leave anybody behind."""
    return bool(table.invitations.port) or table.has_friends


def members(table: Table) -> list[Member]:
    """In order of play, with this game's win counted. Whoever gave up is a person again."""
    world, sent = table.match.world, table.invitations
    won, gave_up = winners(world), world.progress.resigned or ()
    seated = [
        Member(
            replace(place, wins=place.wins + (n in won)),
            replace(seat, player=HUMAN) if n in gave_up else seat,
        )
        for n, (place, seat) in enumerate(zip(sent.places, table.match.setup.seats, strict=True))
    ]
    return [*seated, *(Member(place, Seat(place.name)) for place in sent.bench)]


def tally(table: Table) -> str:
    ranked = sorted(members(table), key=lambda member: -member.place.wins)
    games = table.invitations.games + bool(table.match.world.progress.result)
    wins = ", ".join(f"{member.seat.name} {member.place.wins}" for member in ranked)
    return f"Wins in {games} game{'s' * (games != 1)}: {wins}"


def wishes(table: Table) -> dict[str, list[str]]:
    """Who would like each game or mode next, by its id."""
    wished: dict[str, list[str]] = {}
    for place, seat in members(table):
        if place.wish:
            wished.setdefault(place.wish, []).append(seat.name)
    return wished


def wish_for(table: Table, seat: int, mode: str) -> None:
    places = table.invitations.places
    table.change_invitations(
        places=[replace(place, wish=mode) if n == seat else place for n, place in enumerate(places)]
    )


def all_would_play(table: Table, mode: str) -> bool:
    """Of the people who had a seat in this game."""
    seated = members(table)[: len(table.invitations.places)]
    return all(place.wish == mode for place, seat in seated if seat.player == HUMAN)


def seat_again(table: Table, ruleset: Ruleset, first: int = 0) -> Seated:
    """For a game in which the seat `first` begins. Whoever began the last one now comes last.

    If there are too few seats, the last in that order watch.
    """
    setup, sent, before = table.match.setup, table.invitations, members(table)
    same_game = ruleset is table.match.ruleset
    # Where seats have no colours to choose from, their names are their sides.
    keeps_name = same_game and bool(ruleset.table.colours)
    usual = {seat.name for seat in seat_table(table.match.ruleset, len(before))}
    opening = Replay(table.match.ruleset, setup, table.match.log).match.world
    began, seated = opening.progress.active % len(setup.seats), len(setup.seats)
    line = [*before[began + 1 : seated], *before[:began], *before[seated:], before[began]]
    if same_game:
        players, count = setup.players, len(setup.seats)
    else:
        line = [one for one in line if one.seat.player == HUMAN or one.place.on_screen]
        sizes = sorted(ruleset.table.players)
        players = next((size for size in sizes if size >= len(line)), sizes[-1])
        count = max(players, ruleset.table.least_seats)
    line += [Member(Place(), Seat("", "bot")) for _ in range(count - len(line))]
    line[:count] = [line[(n - first) % count] for n in range(count)]
    chosen = [
        seat.name if keeps_name or place.named or seat.name not in usual else ""
        for place, seat in line
    ]
    defaults = seat_table(ruleset, len(line) + len(before))
    names = _told_apart(chosen, defaults)
    taken = [seat.colour for _, seat in line[:count]] if keeps_name else []
    free = (colour for colour in ruleset.table.colours if colour not in taken)
    seats = [
        Seat(
            name,
            seat.player if same_game or seat.player == HUMAN else stand_in(ruleset),
            (keeps_name and seat.colour) or next(free, ""),
        )
        for name, (_, seat) in zip(names[:count], line, strict=False)
    ]
    places = [replace(one.place, wish="", name=name) for one, name in zip(line, names, strict=True)]
    now_at = {place.token: n for n, place in enumerate(places[:count])}
    moved = {n: now_at.get(place.token) for n, place in enumerate(sent.places)}
    chat = [
        said if said.seat is None else replace(said, seat=moved[said.seat]) for said in sent.chat
    ]
    after = replace(sent, places=places[:count], bench=places[count:], chat=chat)
    return Seated(players, seats, replace(after, games=sent.games + 1))


def _told_apart(chosen: Sequence[str], defaults: Sequence[Seat]) -> list[str]:
    """Each who has chosen no name takes their seat's, or else one that nobody has."""
    names = list(chosen)
    for n, name in enumerate(chosen):
        taken = {other.lower() for other in names}
        offered = (seat.name for seat in (defaults[n], *reversed(defaults)))
        names[n] = name or next(each for each in offered if each.lower() not in taken)
    return names
