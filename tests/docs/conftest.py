from tests.game.mods.conftest import brief_checks, home, write_mod  # noqa: F401
