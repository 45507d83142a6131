"""Running a release as a player would: unpacked somewhere else, with no Python to be found."""

import http.client
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from PIL import Image
from websockets.sync.client import connect

from environment import ROOT, TaskError
from game import __version__
from release.archive import FOLDER
from release.target import Target

GAMES = ("borderlines", "siege", "babel")

_PATIENCE_SECONDS = 600
# A frame with only a backdrop has a few dozen colours, and a game has thousands.
_FEWEST_COLOURS = 1000

_MOD_MANIFEST = """\
id = "levy"
name = "Levy"
version = "1.0.0"
api = 1
kind = "code"
needs = ["borderlines"]
"""
# The game itself imports neither of these standard modules.
_MOD_CODE = """\
import graphlib
import sqlite3

from plugins.borderlines import api


def register(plugin):
    plugin.wrap(api.recruits, lambda recruits, world: recruits(world) + 100)
"""
_LISTENING_CODE = """\
from game.desktop.mixer import RATE, Mixer
from game.mods.music import music_files
from game.shell.frame import Music


def register(plugin):
    mixer = Mixer()
    mixer.cue(Music(music_files([])["calm"], 1))
    assert max(mixer.mix(RATE)) > 100
"""


@dataclass(frozen=True)
class Installed:
    """An unpacked release, and the folder in which its player works."""

    target: Target
    folder: Path
    desk: Path
    #: The archive that it came from.
    packed: Path | None = None

    @property
    def home(self) -> Path:
        return self.desk / "Мои игры 遊戯"

    def variables(self) -> dict[str, str]:
        hidden = ("PYTHON", "VIRTUAL_ENV", "LD_LIBRARY_PATH")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
        # An emulator needs this machine's PATH, and gives its programs another.
        path = {} if self.target.emulator else {"PATH": str(self.folder)}
        return {**kept, **path, **self.target.variables, "TILEWRIGHT_HOME": str(self.home)}

    def run(self, *arguments: str, typed: str = "", windowed: bool = False) -> str:
        """What the command prints. It must succeed."""
        program = self.target.window_program if windowed else self.target.console_program
        done = subprocess.run(
            [*self.target.emulator, str(self.folder / program), *arguments],
            cwd=self.desk,
            env=self.variables(),
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
        if done.returncode:
            command = " ".join([program, *arguments])
            raise TaskError(f"`{command}` ended with {done.returncode}\n{done.stdout}{done.stderr}")
        return done.stdout

    def replies(self, *arguments: str, typed: str = "") -> list[Any]:
        lines = self.run("run", *arguments, "--json", typed=typed).splitlines()
        return [json.loads(line) for line in lines]

    def frame(self, *arguments: str) -> Image.Image:
        self.run("play", *arguments, "--screenshot", "frame.png", windowed=True)
        with Image.open(self.desk / "frame.png") as frame:
            picture: Image.Image = frame.convert("RGB")
        (self.desk / "frame.png").unlink()
        return picture


def unpack(packed: Path, target: Target, place: Path) -> Installed:
    shutil.unpack_archive(packed, place / "Spiele für alle")
    return Installed(target, place / "Spiele für alle" / FOLDER, place, packed)


def unpack_export(game: Installed, name: str) -> Installed:
    """The game's own program, which was exported to `programs`, at another player's desk."""
    (packed,) = (game.desk / "programs").glob(f"{name}-*")
    desk = game.desk / f"{name} player"
    shutil.unpack_archive(packed, desk / "Spiele für alle")
    (folder,) = (desk / "Spiele für alle").iterdir()
    return Installed(replace(game.target, program=name), folder, desk, packed)


def is_blank(frame: Image.Image) -> bool:
    return frame.getcolors(_FEWEST_COLOURS) is not None


def the_command_line_prints(game: Installed) -> None:
    _expect(game.run("--version").strip(), f"tilewright {__version__}", "--version")
    _expect("--seed" in game.run("run", "--help"), True, "having --seed in the help")


def every_game_draws_a_frame(game: Installed) -> None:
    for name in GAMES:
        if is_blank(game.frame(name, "--seed", "1")):
            raise TaskError(f"{name} drew a blank frame")


def an_outside_mod_changes_a_rule(game: Installed) -> None:
    mod = game.home / "mods" / "levy"
    mod.mkdir(parents=True)
    (mod / "mod.toml").write_text(_MOD_MANIFEST, "utf-8")
    (mod / "plugin.py").write_text(_MOD_CODE, "utf-8")
    plain, modded = (
        game.replies("borderlines", *mods, typed="recruit\n")[-1]["state"]["army"]
        for mods in ((), ("--mod", "levy"))
    )
    _expect(modded, plain + 100, "the army recruited under the mod")


def the_music_decodes(game: Installed) -> None:
    """A build machine has no loudspeaker, so a mod runs the window's mixer."""
    mod = game.home / "mods" / "ears"
    mod.mkdir(parents=True)
    (mod / "mod.toml").write_text(_MOD_MANIFEST.replace("levy", "ears"), "utf-8")
    (mod / "plugin.py").write_text(_LISTENING_CODE, "utf-8")
    game.replies("borderlines", "--mod", "ears")


def a_scenario_in_a_windows_code_page_is_read(game: Installed) -> None:
    scenario = 'title = "Осада"\n[challenge]\nwhen = "gold > 999"\n'
    (game.desk / "old.toml").write_text(scenario, "cp1251")
    state = game.replies("borderlines", "--scenario", "old.toml")[-1]["state"]
    _expect(state["challenge"]["title"], "Осада", "the title")


def a_modder_has_the_manual_and_the_templates(game: Installed) -> None:
    _expect((game.folder / "docs" / "reference.md").is_file(), True, "having the reference")
    game.run("mods", "new", "magpies", "--kind", "cards")
    if is_blank(game.frame("magpies", "--bots", "human,search")):
        raise TaskError("the cards template drew a blank frame")


def a_game_with_a_view_is_exported(game: Installed) -> None:
    game.run("mods", "new", "lodestones", "--kind", "duel")
    game.run("export", "lodestones", "--exe", "programs", "--web", "site")
    _plays_alone(unpack_export(game, "lodestones"))
    page = (game.desk / "site" / "index.html").read_text("utf-8")
    _expect("<title>Lodestones</title>" in page, True, "whether the page has the game's name")


def games_are_printed(game: Installed) -> None:
    game.run("mods", "new", "lamps", "--kind", "roles")
    game.run("export", "lamps", "--print", "lamps.pdf", "--tts", "lamps")
    pdf = (game.desk / "lamps.pdf").read_bytes()
    _expect(b"/FontFile2" in pdf, True, "whether the PDF has its fonts")
    with Image.open(game.desk / "lamps" / "1-roles-faces-1.png") as deck:
        _expect(is_blank(deck), False, "whether a deck is blank")


def a_game_of_cards_is_exported_from_the_archive(game: Installed) -> None:
    """By this checkout, which for Windows is on another platform."""
    game.run("mods", "new", "bazaar", "--kind", "market")
    export = ["export", str(game.home / "mods" / "bazaar"), "--from", str(game.packed)]
    command = [sys.executable, "-m", "game", *export, "--exe", str(game.desk / "programs")]
    variables = os.environ | {"TILEWRIGHT_HOME": str(game.desk / "designer")}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise TaskError(f"`export --from` failed\n{done.stdout}{done.stderr}")
    _plays_alone(unpack_export(game, "bazaar"))


def _plays_alone(own: Installed) -> None:
    _expect(own.run("--version").split()[:2], [own.target.program, "0.1.0"], "its --version")
    listed = own.run("mods", "list")
    _expect([name for name in GAMES if name in listed], [], "the games of ours in it")
    ending = own.replies("--seed", "1", "--bots", "random,random")[-1]["state"]
    _expect(bool(ending["result"]), True, "whether bots finish it with no game named")
    if is_blank(own.frame()) or is_blank(own.frame("--bots", "human,search")):
        raise TaskError(f"{own.target.program} drew a blank frame")


def sim_runs_on_two_workers(game: Installed) -> None:
    sim = ("sim", "borderlines", "--games", "4", "--seed", "1", "--json", "--workers")
    alone, shared = (json.loads(game.run(*sim, workers))["results"] for workers in ("1", "2"))
    _expect([result["seed"] for result in shared], [1, 2, 3, 4], "the seeds played")
    _expect(shared, alone, "the results of two workers")


def a_table_is_served(game: Installed) -> None:
    program = [*game.target.emulator, str(game.folder / game.target.console_program)]
    command = [*program, "serve", "babel", "--players", "2", "--port", "0", "--json"]
    # Under Wine, Python cannot start with a stream that is a file of ours.
    pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=game.desk, env=game.variables(), **pipes) as host:
        try:
            if not (line := host.stdout and host.stdout.readline()):
                raise TaskError("`serve` ended without printing its links")
            visit(json.loads(line))
        finally:
            host.kill()


def visit(links: dict[str, Any]) -> None:
    """As a browser would, as far as the lobby with its QR codes, and then as a program."""
    place = urlsplit(links["owner"])
    with connect(f"ws://{place.netloc}/screen/{place.fragment}", proxy=None) as screen:
        screen.send(json.dumps({"type": "hello", "size": [1280, 720]}))
        frame = str(screen.recv(_PATIENCE_SECONDS))
    _expect("Has not joined yet" in frame, True, "whether the owner is shown the lobby")
    for path in ("", "client/main.js", *json.loads(frame)["fonts"].values()):
        web = http.client.HTTPConnection(place.netloc, timeout=_PATIENCE_SECONDS)
        web.request("GET", f"/{path}")
        with web.getresponse() as response:
            _expect(response.status, 200, f"the status of /{path}")
    with connect(links["watch"]["socket"], proxy=None) as watcher:
        seat = json.loads(watcher.recv(_PATIENCE_SECONDS))["waiting"][0]
    with connect(links["seats"][seat]["socket"], proxy=None) as socket:
        socket.send(json.dumps({"line": json.loads(socket.recv(_PATIENCE_SECONDS))["legal"][0]}))
        _expect(json.loads(socket.recv(_PATIENCE_SECONDS))["steps"], 1, "the commands played")


CHECKS = (
    the_command_line_prints,
    every_game_draws_a_frame,
    an_outside_mod_changes_a_rule,
    the_music_decodes,
    a_scenario_in_a_windows_code_page_is_read,
    a_modder_has_the_manual_and_the_templates,
    a_game_with_a_view_is_exported,
    games_are_printed,
    a_game_of_cards_is_exported_from_the_archive,
    sim_runs_on_two_workers,
    a_table_is_served,
)


def _expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise TaskError(f"{what} should be {wanted!r}, not {found!r}")
