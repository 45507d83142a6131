"""Which views show a match: its game's, and its mods' over that."""

import pkgutil
from typing import Any

from ecs import Reader
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.ruleset import Ruleset
from game.play.generic_view import GenericView, Looks, make_room_for
from game.play.tabletop.command_picker import CommandPicker
from game.play.view import GameView, Layer
from game.play.view_screen import ViewScreen
from game.ui.theme import Theme


def view_class(world: Reader) -> type[GameView]:
    ruleset = world.ruleset
    usual: type[GameView] = _class_named(ruleset.view, ruleset) if ruleset.view else GenericView
    return _class_named(other, ruleset) if (other := usual.instead(world)) else usual


def theme_of(ruleset: Ruleset) -> Theme:
    """The game's colours, for a screen that shows no match."""
    theme = _class_named(ruleset.view, ruleset).theme if ruleset.view else None
    return theme if isinstance(theme, Theme) else Theme()


def layers_over(view: GameView, screen: ViewScreen, ruleset: Ruleset) -> list[Layer]:
    """In drawing order."""
    of_mods: list[Layer] = [_class_named(name, ruleset)(screen) for name in ruleset.layers]
    make_room_for(view, of_mods)
    # Commands of mods that bring no layer would otherwise be out of reach.
    picker = CommandPicker(screen)
    bare = tuple(
        f"{mod.package}."
        for mod in ruleset.mods
        if not any(name.startswith(f"{mod.package}.") for name in ruleset.layers)
    )
    if not isinstance(view, GenericView):
        added = [kind for kind in ruleset.commands if f"{kind.__module__}.".startswith(bare)]
        picker.kinds = [kind for kind in added if not view.offers(kind)]
    return [Looks(screen), *of_mods, picker]


def _class_named(name: str, ruleset: Ruleset) -> type[Any]:
    """A missing class or a syntax error leaves no trace of its plugin on the traceback."""
    try:
        found: type[Any] = pkgutil.resolve_name(name)
    except PLUGIN_FAILURES as error:
        owner = next((s.id for s in ruleset.sources if name.startswith(f"{s.package}.")), None)
        raise ruleset.fault("loading its window code", error, suspect=owner) from error
    return found
