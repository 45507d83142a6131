"""Choosing something on the board. An aim lists what can be chosen, marks it and previews it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ecs import Command, Square
from game.toolkit import Point, Scene, Widget
from plugins.babel.view.situation import Situation
from plugins.babel.view.style import CREAM, INK, OPTIONS, Livery, legible


class Option(NamedTuple):
    at: Square
    #: None when it only picks a Host, for a further choice.
    command: Command | None
    #: Where it is within its square.
    offset: Point = (0, 0)
    host: int = 0


class Aim:
    """By itself, nothing to choose. Of several options in one square, a pointer or a finger means
    the nearest, and any device can turn through them.
    """

    #: What to do, for the prompt.
    advice = ""
    #: What turning does, for the prompts; "" if nothing.
    turn_label = ""
    #: Whether the feature under the cursor matters enough to outline.
    shows_features = True

    def __init__(self, now: Situation, liveries: Sequence[Livery]) -> None:
        self.now = now
        self.world = now.world
        self.liveries = liveries
        self.turns = 0
        #: The option that a pointer has turned to, by the one that it is nearest.
        self._turned_to: dict[Option, Option] = {}

    def list_options(self) -> Iterable[Option]:
        return ()

    def targets(self) -> list[Square]:
        """The squares that have options, the most useful first."""
        return list(self.options)

    def must_see(self) -> Sequence[Square]:
        """What the choice cannot be made without seeing."""
        return ()

    def mark(self, scene: Scene, option: Option) -> None:
        """Show that an option is there."""
        size = legible(scene, 0.24, 11)
        for sprite, scale, tint in (
            ("glow", 2.4, "accent"),
            ("disc", 1, INK),
            ("disc", 0.7, CREAM),
        ):
            scene.sprite(
                f"ui/{sprite}", option.at, size * scale, z=OPTIONS, offset=option.offset, tint=tint
            )

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        """Show what a click would do."""

    def tip(self, option: Option) -> Widget | str | None:
        return None

    def attempt(self, at: Square) -> Command | None:
        """What a click means where there is no option, so that the rules can say why not."""
        return None

    def misclick(self, at: Square) -> str | None:
        """Why not, where the rules would answer in coordinates."""
        return None

    @cached_property
    def options(self) -> dict[Square, list[Option]]:
        found: dict[Square, list[Option]] = {}
        for option in self.list_options():
            found.setdefault(option.at, []).append(option)
        return found

    def chosen(self, at: Square, pointer: Point | None) -> Option | None:
        options = self.options.get(at)
        if not options:
            return None
        if pointer is None:
            return options[self.turns % len(options)]
        nearest = _nearest(options, pointer)
        return self._turned_to.get(nearest, nearest)

    def choices_at(self, at: Square) -> int:
        """How many choices `turn` goes through there."""
        return len(self.options.get(at, ()))

    def turn(self, at: Square | None, pointer: Point | None) -> None:
        self.turns += 1
        if at is not None and pointer is not None and (now := self.chosen(at, pointer)):
            options = self.options[at]
            following = options[(options.index(now) + 1) % len(options)]
            self._turned_to = {_nearest(options, pointer): following}

    def mark_all(self, scene: Scene) -> None:
        for at in filter(scene.area.holds, self.options):
            for option in self.options[at]:
                self.mark(scene, option)


def _nearest(options: Sequence[Option], pointer: Point) -> Option:
    return min(options, key=lambda option: math.dist(option.offset, pointer))
