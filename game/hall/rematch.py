"""Starting the evening's next game under a table's links."""

import secrets

from msgspec.structs import replace

from ecs import Challenge, InputError, Match
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.matches.seats import Seat
from ecs.opening import new_match
from game.hall.hall import Hall
from game.hall.saving import log_error
from game.launch import from_the_start, reseated
from game.storage.autosaves import Autosaver, new_match_id
from game.table import evening
from game.table.notes import Notes
from game.table.storage import NotStoredError
from game.table.table import Table


def games_on_offer(hall: Hall) -> dict[str, str]:
    """The title of each game and mode that the owner's own menus have, by its id."""
    catalog = hall.catalog
    return {
        mode.id: game.title if mode.is_game else f"{game.title}: {mode.title}"
        for game in catalog.games()
        for mode in catalog.modes_of(game.id)
    }


def propose(hall: Hall, table: Table, seat: int, mode: str) -> None:
    """A guest's wish. Once it is everybody's, the game starts, even with the owner away."""
    evening.wish_for(table, seat, mode)
    if evening.all_would_play(table, mode):
        play_next(hall, table, mode)


def play_next(hall: Hall, table: Table, mode: str | None = None) -> Table:
    """The same game again, or another mode. All who are at the table move to the one returned."""
    match, setup, plain = table.match, table.match.setup, table.notes.plain
    if hall.tables.get(table.id) is not table or not match.world.progress.result:
        raise InputError("The next game can start only when this one is decided.")
    ruleset, preset, values = match.ruleset, setup.preset, setup.values
    if mode and mode != ruleset.mode.id:
        game, *mods = (mod.id for mod in hall.catalog.with_needs(mode))
        ruleset = hall.catalog.build(game, mods)
        preset, values, plain = "", dict(ruleset.suggestion.values), True
    seed = secrets.randbits(63)

    def deal(players: int, seats: list[Seat]) -> Match:
        if ruleset is match.ruleset and match.world.each(Challenge):
            return reseated(from_the_start(match), (), seats)
        return new_match(
            ruleset, seed=seed, preset=preset, values=values, players=players, seats=seats
        )

    # A game may draw lots for who begins, and no rule reads who sits where.
    first = deal(*evening.seat_again(table, ruleset)[:2]).world.progress.active
    players, seats, invitations = evening.seat_again(table, ruleset, first)
    following = deal(players, seats)
    _keep_for_replay(table)
    notes = Notes(plain=plain, match_id=new_match_id())
    successor = hall.restart(table, following, notes, invitations)
    for visitor in list(table.visitors):
        try:
            visitor.move_on()
        except PLUGIN_FAILURES as error:  # One screen's fault must not leave the others behind.
            log_error(error, f"table {table.id}")
    return successor


def _keep_for_replay(table: Table) -> None:
    """Among the owner's saves, since the table's own file is about to hold another match."""
    table.flush()
    notes = replace(table.notes, match_id=table.notes.match_id or table.id)
    autosaver = Autosaver(f"{table.id}-game-{table.invitations.games + 1}")
    autosaver.save(table.match, notes.written())
    autosaver.flush()
    if autosaver.problem:
        raise NotStoredError(f"The last game cannot be saved: {autosaver.problem}")
