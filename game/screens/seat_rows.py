"""The table on a game's page: how many play, who takes each seat, and their names and colours."""

from functools import partial

from ecs.matches.seats import HUMAN, MAX_NAME_LENGTH, bot_labels
from ecs.turns.bots import bot_named
from game.screens.match_choices import MatchChoices
from game.screens.page import setting
from game.ui.containers import Card, Grid, Pin, Row
from game.ui.inputs import Choice, Field
from game.ui.layout import Widget

# No bot has capitals in its name.
_FRIEND = "Friend"


def table_size(choices: MatchChoices) -> Widget | None:
    sizes, count = choices.ruleset.table.players, len(choices.seats)
    if len(sizes) == 1 or choices.scenario:
        return None
    labels = {n: "Solo" if n == 1 else str(n) for n in sorted(sizes)}
    choice = Choice("Players", labels, choices.players, choices.choose_players)
    solo = f"One person runs {count} seats." if choices.players < count else ""
    return setting("Players", choice, solo)


def players(choices: MatchChoices, friends: set[int] | None) -> list[Widget]:
    """`friends` are the seats to be played online, or None where that cannot be."""

    def change(number: int, player: str) -> None:
        choices.change_seat(number, "player", HUMAN if player == _FRIEND else player)
        if friends is not None:
            (friends.add if player == _FRIEND else friends.discard)(number)

    ruleset, seats, rows = choices.ruleset, choices.seats, []
    labels = {HUMAN: "Person"} | bot_labels(ruleset)
    if friends is not None:
        labels = {HUMAN: "", _FRIEND: "A friend, online"} | labels
    labels |= {seat.player: f"Bot: {seat.player}" for seat in seats if seat.player not in labels}
    for number, seat in enumerate(seats):
        player = _FRIEND if seat.player == HUMAN and number in (friends or ()) else seat.player
        choice = Choice(f"Player {number + 1}", labels, player, partial(change, number))
        about = bot.about if (bot := bot_named(ruleset, seat.player)) else ""
        about = "Joins from a phone or a browser, by a link." if player == _FRIEND else about
        rows.append(setting(seat.name if len(seats) > 1 else "Played by", choice, about))
    return rows


def names_and_colours(choices: MatchChoices) -> list[Widget]:
    colours, seats = choices.ruleset.table.colours, choices.seats
    rows: list[Widget] = []
    for number, seat in enumerate(seats):
        rename = partial(choices.change_seat, number, "name")
        cells: list[Widget] = [Field(f"Name {number + 1}", seat.name, rename, most=MAX_NAME_LENGTH)]
        if seat.colour:
            taken = {other.colour for other in seats} - {seat.colour}
            free = {name: name.capitalize() for name in colours if name not in taken}
            swatch = Pin(Card(Widget(), fill=colours[seat.colour], padding=10), width=20)
            recolour = partial(choices.change_seat, number, "colour")
            choice = Choice(f"Colour {number + 1}", free, seat.colour, recolour, grow=1)
            # First, since left and right turn a Choice, and so could never lead from it.
            cells.insert(0, Row([swatch, choice]))
        rows.append(Grid(cells, least_width=140))
    return rows
