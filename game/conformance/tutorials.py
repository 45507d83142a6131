"""A tutorial holds, whatever is pressed: each lesson can still be done as it says."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

from ecs import Lesson, Square, Stream
from ecs.core.ruleset import Ruleset
from ecs.opening import new_match
from game.conformance.report import Promise, Violation, upholding
from game.conformance.watchdog import still_alive
from game.controls.actions import Action
from game.headless import Headless
from game.table.notes import Notes
from game.table.session import Session
from game.table.table import Table

_SIZES = (1280, 720), (480, 800)
_ACTIONS = Action.END_TURN, Action.UNDO, Action.SPECIAL, Action.CONFIRM, Action.HINT
#: These leave the tutorial on purpose.
_WAYS_OUT = "Menu", "Skip tutorial"


@upholding(Promise.TUTORIAL)
def check_tutorial(ruleset: Ruleset, seed: int, slips: int) -> Table:
    """Go through it with that many random inputs before each lesson's own."""
    tutorial, dice = ruleset.tutorial, Stream(seed, "tutorial")
    assert tutorial is not None
    match = new_match(ruleset, seed=tutorial.seed, scenario=tutorial.scenario, bots=tutorial.bots)
    table = Table(match, notes=Notes(lesson=0))
    shown = Headless(Session(table, curtains=False), _SIZES[seed % len(_SIZES)])
    shown.app.change_settings(reduced_motion=True)
    with contextlib.closing(shown.screen):
        while lesson := table.lessons.current:
            still_alive()
            done = table.notes.lesson or 0
            shown.settle()
            if table.notes.lesson != done:
                continue  # Its move is one that the view plays unasked.
            if problem := _problem(table, lesson) or _blunder_through(shown, dice, slips):
                played = ", ".join(f"'{line}'" for line in match.log.lines[-4:]) or "nothing"
                where = f"Lesson {done + 1}, {lesson.text[:40]!r}"
                raise Violation(f"{where}: {problem} The last played were {played}.")
    return table


def _problem(table: Table, lesson: Lesson) -> str | None:
    if lesson.until is None:
        return None
    kind = lesson.until.__name__
    if not lesson.example:
        return None if table.lessons.moves() else f"it waits for a {kind}, but none is legal."
    command = table.match.parse(lesson.example)
    if reason := table.referee.refusal(command, table.match.people()):
        return f"its example '{command}' was refused: {reason!r}."
    if not isinstance(command, lesson.until):
        return f"its example '{command}' is not the {kind} that it waits for."
    return None


def _blunder_through(shown: Headless, dice: Stream, slips: int) -> str | None:
    table = shown.screen.table
    done, lessons = table.notes.lesson, table.lessons
    for _ in range(slips):
        dice.choice(_inputs(shown, dice))()
        shown.settle()
        if table.notes.lesson != done:
            break
    shown.screen.cancel()
    for dialog in shown.app.dialogs:
        dialog.close()
    if table.notes.lesson != done:
        return None
    if not lessons.asks_now:
        table.turn_to_lesson((done or 0) + 1)
    elif moves := lessons.moves():
        shown.screen.play(dice.choice(moves))
    return None if table.notes.lesson != done else "it can no longer be done."


def _inputs(shown: Headless, dice: Stream) -> list[Callable[[], object]]:
    """One of each kind: a control, a key, a square and a legal command."""
    screen = shown.screen
    shown.app.lay_out()
    spots = shown.app.surface.spots
    keys = [key for key, spot in spots.items() if spot.press and key not in _WAYS_OUT]
    inputs: list[Callable[[], object]] = [partial(shown.press, dice.choice(keys))] if keys else []
    if shown.app.surface is not screen.surface:
        return inputs or [partial(shown.act, Action.CANCEL)]
    inputs.append(partial(shown.act, dice.choice(_ACTIONS)))
    if legal := screen.session.view.legal():
        command = dice.choice(legal)
        inputs.append(partial(screen.play, command))
        inputs.append(partial(_choose_each, shown, screen.view.squares_of(command)))
    return inputs


def _choose_each(shown: Headless, squares: Sequence[Square]) -> None:
    for square in squares:
        shown.choose(square)
