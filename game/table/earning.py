"""Whether a game earns best scores, achievements and what those unlock."""

from ecs import Match
from ecs.challenges.judging import challenge_of
from game.table.notes import Notes

MOSTLY_HINTS = "Most moves so far came from hints, so this game earns no achievement or best score."


def earns_achievements(notes: Notes) -> bool:
    return notes.plain and notes.hints.help != "most"


def why_no_record(match: Match, notes: Notes) -> str | None:
    """A sentence for the player, or None if the game counts in full."""
    mode = match.ruleset.mode
    if notes.lesson is not None:
        return "A tutorial earns no achievement or best score."
    if not notes.plain and challenge_of(match.world):
        return "A game with a goal earns no achievement or best score."
    if not notes.plain:
        return "This did not begin as a usual new game, so it earns no achievement or best score."
    if not earns_achievements(notes):
        return MOSTLY_HINTS
    if any(mod.id not in (mode.id, *mode.needs) for mod in match.ruleset.mods):
        return "A game with mods earns no best score."
    return None


def warning_after_hint(match: Match, before: Notes, after: Notes) -> str | None:
    """What a hint has just cost, if anything."""
    if before.hints.help == after.hints.help:
        return None
    if (goal := challenge_of(match.world)) and goal.daily:
        return 'This result will say "with hints". If most moves are hints, it wins no medal.'
    if earns_achievements(before) and not earns_achievements(after):
        return f"{MOSTLY_HINTS} Moves of your own mend that."
    return None
