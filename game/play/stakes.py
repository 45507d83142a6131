"""Telling the player, while there is still time to care, that a game will not count."""

from ecs.challenges.judging import challenge_of
from game.table.earning import why_no_record
from game.table.table import Table


def what_is_missed(table: Table, *, for_a_medal: bool) -> str | None:
    """None if it counts in full."""
    match, challenge = table.match, challenge_of(table.match.world)
    if table.notes.lesson is not None:
        return "A tutorial earns no achievement or best score."
    if not set(table.owners_seats).intersection(match.people()):
        return "Watching earns no achievement or best score."
    if challenge and not (challenge.daily or for_a_medal or table.notes.plain):
        return "This try earns no medal, achievement or best score."
    return why_no_record(match, table.notes)
