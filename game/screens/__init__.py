"""The screens around a match: menu, new game, saves, mods, settings, statistics and rules."""
