"""Regenerate the pictures in docs/pictures from games that the bots play.

Usage: python build/screenshots.py [NAME ...]   (under xvfb-run where there is no display)
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from ecs import Match  # noqa: E402
from ecs.turns.referee import Referee  # noqa: E402
from game.cli.edit import draft_for  # noqa: E402
from game.launch import MatchOptions, reseated, start_match  # noqa: E402
from game.mods.catalog import Catalog  # noqa: E402
from game.window import open_window  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"

#: For each game: the round to stop at, and its match options.
SCENES: dict[str, tuple[int, dict[str, Any]]] = {
    "borderlines": (5, {"seed": 3, "bots": ["steward"]}),
    "siege": (19, {"seed": 4, "bots": ["tactician"], "preset": "easy"}),
    "campaign": (
        62,
        {"seed": 4, "bots": ["tactician"], "mods": ["siege-campaign"], "values": {"road": "map"}},
    ),
    "conquest": (
        6,
        {
            "seed": 2,
            "bots": ["merchant"],
            "mods": ["borderlines-conquest"],
            "values": {"map": "continent"},
        },
    ),
    "babel": (
        15,
        {"seed": 2, "bots": ["architect", "commander", "engineer"], "values": {"wrath": 2}},
    ),
}
MODES = {"campaign": "siege", "conquest": "borderlines"}
EDITOR, EDITED = "editor", MatchOptions("babel", scenario="after-the-fall")
ZOOMS = {"siege": 1.5, "babel": 1.3}


def played_to(catalog: Catalog, game: str) -> Match:
    last_round, options = SCENES[game]
    match = start_match(catalog, MatchOptions(MODES.get(game, game), **options))
    for _ in Referee(match).bot_turns():
        if match.world.progress.round == last_round and not match.world.progress.shared:
            break
    return match


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILEWRIGHT_HOME"] = home
        catalog = Catalog(safe=True)
        window = open_window(catalog)
        window.app.change_settings(explanations=False)
        for game in sys.argv[1:] or [*SCENES, EDITOR]:
            if game == EDITOR:
                window.navigator.edit(draft_for(catalog, EDITED))
                window.save_screenshot(PICTURES / f"{EDITOR}.png")
                continue
            match = played_to(catalog, game)
            people = reseated(match, ["human"] * len(match.setup.seats))
            screen = window.navigator.play(people, plain=True, keep=False)
            window.app.settle()
            screen.zoomed(ZOOMS.get(game, 1), None)
            window.save_screenshot(PICTURES / f"{game}.png")
        window.close()


if __name__ == "__main__":
    main()
