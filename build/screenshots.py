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
from game.mods.scaffold import new_mod  # noqa: E402
from game.play.play_screen import PlayScreen  # noqa: E402
from game.screens.title import TitleScreen  # noqa: E402
from game.shell.app import App  # noqa: E402
from game.window import open_window  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"

BABEL = {"seed": 2, "bots": ["architect", "commander", "engineer"], "values": {"wrath": 2}}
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
    "babel": (17, BABEL),
    "ending": (17, BABEL),
    "market": (11, {"seed": 5, "players": 4, "bots": ["builder"] * 4}),
    "phone": (14, BABEL),
}
#: These go on against bots, so that the screen has heard what happened: to this round and step.
PLAYED_ON = {"babel": (19, "action"), "ending": (0, "over"), "phone": (16, "place")}
PLAYED_ON |= {"market": (11, "")}
MODES = {"ending": "babel", "phone": "babel", "campaign": "siege", "conquest": "borderlines"}
MODES |= {"market": "riverside"}
EDITOR, EDITED = "editor", MatchOptions("babel", scenario="after-the-fall")
TITLE = "title"
ZOOMS = {"siege": 1.5, "babel": 1.15}
PHONE = 585, 1266


def played_to(catalog: Catalog, game: str) -> Match:
    last_round, options = SCENES[game]
    match = start_match(catalog, MatchOptions(MODES.get(game, game), **options))
    for _ in Referee(match).bot_turns():
        if match.world.progress.round == last_round and not match.world.progress.shared:
            break
    return match


def play_on(app: App, screen: PlayScreen, last_round: int, step: str) -> None:
    match = screen.session.match
    while (match.world.progress.round, match.state().get("step", "")) != (last_round, step):
        if match.world.progress.over:
            return
        screen.play(next(filter(None, screen.session.hint())))
        app.settle()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILEWRIGHT_HOME"] = home
        catalog = Catalog()
        catalog.trust(new_mod(catalog, MODES["market"], "market").id)
        window = open_window(catalog)
        window.app.change_settings(explanations=False)
        for game in sys.argv[1:] or [TITLE, EDITOR, *SCENES]:
            if game == TITLE:
                alone = Catalog(safe=True)
                alone.mods = {"babel": (exported := alone.named("babel"))}
                window.app.push(TitleScreen(window.app, alone, exported, window.navigator))
                window.save_screenshot(PICTURES / f"{TITLE}.png")
                continue
            if game == EDITOR:
                window.navigator.edit(draft_for(catalog, EDITED))
                window.save_screenshot(PICTURES / f"{EDITOR}.png")
                continue
            match = played_to(catalog, game)
            others = [seat.player for seat in match.seats[1:] if game in PLAYED_ON]
            if game == "phone":
                window.set_size(*PHONE)
                window.get_location()  # A round trip, so that the display has resized it.
                window.dispatch_events()
                window.flip()
                window.app.change_settings(interface_scale=1.5)
                window.app.devices.fingers = True
            people = reseated(match, ["human", *others])
            screen = window.navigator.play(people, plain=True, keep=game == "ending")
            window.app.settle()
            if game in PLAYED_ON:
                play_on(window.app, screen, *PLAYED_ON[game])
                window.app.toasts = []
            if game == "phone":
                in_sight = map(screen.camera.to_pixel, screen.view.targets())
                window.app.router.touch.tap(
                    next(p for p in in_sight if screen.camera.clear.holds(*p))
                )
            screen.zoomed(ZOOMS.get(game, 1), None)
            window.save_screenshot(PICTURES / f"{game}.png")
        window.close()


if __name__ == "__main__":
    main()
