from tests.game.mods.conftest import brief_checks, home, mods, write_mod  # noqa: F401
