"""Which views show a match: its game's, and its mods' over that."""

import pkgutil

from ecs.ruleset import Ruleset
from game.play.generic_view import CommandPicker, GenericView, Looks
from game.play.view import GameView, Layer
from game.play.view_screen import ViewScreen


def view_class(ruleset: Ruleset) -> type[GameView]:
    return pkgutil.resolve_name(ruleset.view) if ruleset.view else GenericView


def layers_over(view: GameView, screen: ViewScreen, ruleset: Ruleset) -> list[Layer]:
    """In drawing order."""
    of_mods: list[Layer] = [pkgutil.resolve_name(name)(screen) for name in ruleset.layers]
    # Commands of mods that bring no layer would otherwise be out of reach.
    picker = CommandPicker(screen)
    bare = tuple(
        f"{mod.package}."
        for mod in ruleset.mods
        if not any(name.startswith(f"{mod.package}.") for name in ruleset.layers)
    )
    if not isinstance(view, GenericView):
        picker.kinds = [k for k in ruleset.commands if f"{k.__module__}.".startswith(bare)]
    return [Looks(screen), *of_mods, picker]
