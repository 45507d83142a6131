"""A challenge's terms, as a match holds them."""

# ruff: noqa: RUF012 - msgspec gives each one a list of its own

from typing import Annotated, Literal

from msgspec import Meta

from ecs.basics.limits import Count
from ecs.core.components import Component, OwnResult

Medal = Literal["bronze", "silver", "gold"]

MOST_CONDITIONS = 21
ConditionText = Annotated[str, Meta(max_length=200)]
Sentence = Annotated[str, Meta(max_length=400)]
_Conditions = Annotated[list[ConditionText], Meta(max_length=MOST_CONDITIONS)]


class Challenge(Component, omit_defaults=True):
    """The goal of a match that has one. The engine spawns it, and judges it after each command."""

    goal: Sentence
    when: _Conditions
    by_round: Count | None = None
    #: In place of that, the goal may be judged only once, as this round ends.
    after_round: Count | None = None
    silver: _Conditions = []
    gold: _Conditions = []
    title: Sentence = ""
    about: Sentence = ""
    hint: Sentence = ""
    bots: list[str] = []
    #: The date, in a daily game.
    daily: str = ""
    medal: Medal | None = None
    #: What the game's own rules make of the position, while `Progress` follows the goal.
    own: OwnResult = OwnResult()

    @property
    def last_round(self) -> int | None:
        return self.by_round or self.after_round
