"""Telling the player, while there is still time to care, that a game will not count."""

from ecs.challenges.judging import challenge_of
from game.storage.dailies import DAILIES
from game.table.earning import why_no_record
from game.table.table import Table


def is_the_days_attempt(table: Table) -> bool:
    goal = challenge_of(table.match.world)
    if goal is None or not goal.daily:
        return False
    return "start" in table.notes.owed or DAILIES.load()[0].attempt_in(table.id) is not None


def what_is_missed(table: Table, *, for_a_medal: bool) -> str | None:
    """None if it counts in full."""
    match, challenge = table.match, challenge_of(table.match.world)
    if not set(table.owners_seats).intersection(match.people()):
        return "Watching earns no achievement or best score."
    if challenge and challenge.daily:
        if not for_a_medal:
            return "Practice: only the first attempt at today's game counts."
        if table.notes.hints.help == "most":
            return "To win a medal, make as many moves of your own as you take hints."
        return "Your attempt for the day: it can win a medal, but no achievement or best score."
    if challenge and not (for_a_medal or table.notes.plain):
        return "This try earns no medal, achievement or best score."
    return why_no_record(match, table.notes)
