"""What a challenge's end screen adds: a result to share, or the next rung."""

from collections.abc import Callable
from functools import partial

from ecs.challenges.judging import challenge_of
from game.challenges.ladder import Rung, ladder, rung_titled
from game.challenges.proofs import proof_if_any, result_line
from game.mods.catalog import Catalog
from game.screens.daily_page import share_box
from game.shell.shell import Shell
from game.storage.dailies import DAILIES
from game.table.table import Table
from game.ui.dialog import Answer
from game.ui.layout import Widget


def after_challenge(
    app: Shell, catalog: Catalog, start: Callable[[Rung], object], table: Table
) -> tuple[Widget | None, Answer | None]:
    match = table.match
    if (challenge := challenge_of(match.world)) and challenge.daily:
        first = DAILIES.load()[0].attempt_in(table.id)
        if first and first.line:
            return share_box(app, first.line, first.code), None
        practice = not (first or "start" in table.notes.owed)
        line = result_line(match) + " | practice" * practice
        return share_box(app, line, proof_if_any(catalog, match)), None
    if challenge and challenge.medal and (rung := rung_titled(catalog, match)):
        rungs = ladder(catalog, match.ruleset.id)
        for upcoming in rungs[rungs.index(rung) + 1 :]:
            return None, Answer("Next challenge", partial(start, upcoming), "primary")
    return None, None
