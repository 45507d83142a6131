"""Choosing what a challenge asks: the game's own goals, and under Advanced any key of its state."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import Goal
from ecs.challenges.conditions import spelled
from game.editor.draft import Draft
from game.editor.measures import measures, worded
from game.ui.containers import Column, Grid
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, section


def goal_picker(
    draft: Draft, goals: Sequence[Goal], choose: Callable[[Goal], None], write: Callable[[], None]
) -> Dialog:
    is_open = False

    def pick(then: Callable[[], None]) -> None:
        dialog.close()
        then()

    def toggle() -> None:
        nonlocal is_open
        is_open = not is_open

    def label_of(goal: Goal) -> str:
        return worded([goal.when], [goal]).rstrip(".") if "{}" in goal.words else goal.words

    def offer(label: str, goal: Goal, detail: str = "") -> Widget:
        press, icon = partial(pick, partial(choose, goal)), "" if detail else goal.sprite
        return Button(label, press, icon=icon, icon_size=26, detail=detail)

    def fields() -> list[Widget]:
        parts = []
        for heading, group in measures(draft).items():
            buttons = [
                offer(one.label, Goal("", one.first_condition()), f"now {spelled(one.now)}"[:30])
                for one in group
            ]
            parts.append(section(heading, Grid(buttons, columns=4, least_width=130)))
        return [*parts, Button("Type one", partial(pick, write), icon="ui/pencil")]

    def body() -> Widget:
        plain = Grid([offer(label_of(goal), goal) for goal in goals], least_width=240)
        advanced = Button("Advanced", toggle, icon="ui/up" if is_open else "ui/down", style="quiet")
        return Column([plain, advanced, *(fields() if is_open else ())], gap=12)

    first = label_of(goals[0])
    dialog = Dialog("What should count?", body, [Answer("Cancel")], width=700, focus=first)
    return dialog
