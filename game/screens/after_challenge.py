"""What a challenge's end screen adds: a result to share, or the next rung."""

from collections.abc import Callable
from functools import partial

from ecs.challenges.judging import challenge_of
from game.challenges.ladder import Rung, ladder, rung_titled
from game.challenges.proofs import Manner, proof_if_any, result_line
from game.challenges.umpire import Umpire
from game.play.stakes import is_the_days_attempt
from game.screens.daily_results import against_par, par_line, share_box
from game.shell.shell import Shell
from game.storage.contest import CONTEST
from game.storage.dailies import DAILIES
from game.table.table import Table
from game.ui.containers import Column
from game.ui.dialog import Answer
from game.ui.layout import Widget


def after_challenge(
    app: Shell, umpire: Umpire, start: Callable[[Rung], object], table: Table
) -> tuple[Widget | None, Answer | None]:
    match, catalog = table.match, umpire.catalog
    if (challenge := challenge_of(match.world)) and challenge.daily:
        return _daily_result(app, umpire, table), None
    if challenge and challenge.medal and (rung := rung_titled(catalog, match)):
        rungs = ladder(catalog, match.ruleset.id)
        for upcoming in rungs[rungs.index(rung) + 1 :]:
            return None, Answer("Next challenge", partial(start, upcoming), "primary")
    return None, None


def _daily_result(app: Shell, umpire: Umpire, table: Table) -> Widget:
    match, first, name = table.match, DAILIES.load()[0].attempt_in(table.id), CONTEST.load()[0].name
    if first and first.line:
        line, code = first.line, first.code
    else:
        manner = Manner(table.notes.hints.help, not is_the_days_attempt(table))
        line, code = result_line(match, manner), proof_if_any(umpire.catalog, match, manner)
    par = umpire.par_of(match) if code else None  # With no code, it is not the game that has one.
    marks = against_par(line, par), par_line(par, pending=False)
    return Column([*marks, share_box(app, line, code, name)])
