"""Every challenge starts undecided, and its solution wins. Every daily twist starts."""

from datetime import date
from pathlib import Path

from ecs import InputError, Match
from ecs.challenges.section import challenge_in
from ecs.core.ruleset import Ruleset
from ecs.opening import new_match
from ecs.reading.files import read_mapping
from ecs.turns.solutions import play_solution
from game.challenges.daily import dealt
from game.conformance.report import Promise, Violation, upholding
from game.mods.mod import Mod


@upholding(Promise.SOLVED)
def check_challenge(ruleset: Ruleset, file: Path) -> tuple[Match, str | None]:
    """The match as its solution leaves it, and a note if that falls short of gold."""
    try:
        scenario = read_mapping(file)
        terms, match = challenge_in(scenario), new_match(ruleset, scenario=scenario)
        if terms is None:
            return match, None
        if result := match.world.progress.result:
            raise InputError(f"it is {result} before anything is played")
        if not terms.commands:
            return match, None if terms.daily else f"{file.name} has no solution to play."
        medal = play_solution(match, terms.commands)
    except InputError as error:
        raise Violation(f"{file.name}: {error}") from error
    return match, None if medal == "gold" else f"the solution of {file.name} wins only {medal}."


@upholding(Promise.STARTS)
def check_twists(ruleset: Ruleset, mod: Mod) -> None:
    for file in mod.twists().values():
        try:
            dealt(ruleset, file, date(2027, 1, 1)).start()
        except InputError as error:
            raise Violation(f"daily/{file.name}: {error}") from error
