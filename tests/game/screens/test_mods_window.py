"""Mods in the window: switches, reloading, the generic view, and mods that fail."""

import textwrap

import pytest

from ecs.formats.saves import read_save_file
from game.controls.actions import Action
from game.launch import open_replay
from game.storage.library import list_saves


@pytest.fixture
def install(ui, home):
    def install(name, kind="code", needs='["borderlines"]', *, enable=True, **files):
        folder = home / "mods" / name
        folder.mkdir(parents=True, exist_ok=True)
        manifest = f'id = "{name}"\nversion = "1"\napi = 1\nkind = "{kind}"\nneeds = {needs}\n'
        (folder / "mod.toml").write_text(manifest)
        for file, text in files.items():
            (folder / file.replace("_", ".")).write_text(textwrap.dedent(text))
        ui.restart()
        ui.catalog.reload()
        if enable:
            ui.catalog.set_enabled(name, True)
        return folder

    return install


def test_a_code_mod_runs_only_after_its_warning_is_accepted(ui, hands, install, tmp_path):
    ran = tmp_path / "ran"
    code = f"open({str(ran)!r}, 'w').close()\ndef register(plugin): pass"
    install("spy", enable=False, plugin_py=code)
    hands.press("Mods")
    hands.press("spy")
    assert "all your rights" in ui.text()
    hands.press("Leave it off")
    assert not ran.exists()
    hands.press("spy")
    hands.press("Enable")
    assert ran.exists()


def test_a_broken_mod_is_listed_with_its_error_and_the_rest_work(ui, install):
    install("quitter", plugin_py="import sys\nsys.exit('no thanks')")
    ui.mouse.press("Mods")
    assert "no thanks" in ui.text()
    for name in ("Back", "Borderlines", "Classic", "Start"):
        ui.mouse.press(name)
    assert ui.match.ruleset.mods == ()


def test_a_bundled_mode_needs_no_switch(ui):
    for name in ("Borderlines", "Conquest", "Start"):
        ui.mouse.press(name)
    assert [mod.id for mod in ui.match.ruleset.mods] == ["borderlines-conquest"]
    ui.assert_tidy()


def test_reloading_takes_up_an_edit_and_keeps_the_match(ui, install):
    folder = install("rich", "data", rules_toml="income.gold = 100")
    ui.play("borderlines", mods=["rich"])
    ui.keyboard.act(Action.END_TURN)
    (folder / "rules.toml").write_text("income.gold = = 1")
    ui.keyboard.act(Action.RELOAD)
    assert "rules.toml" in ui.text()
    ui.keyboard.press("OK")
    (folder / "rules.toml").write_text("income.gold = 1000")
    ui.keyboard.act(Action.RELOAD)
    ui.keyboard.act(Action.END_TURN)
    assert ui.match.state()["gold"] == 125 + 110 + 1010


FAULTY = {
    "system": """
        from plugins.borderlines.api import End
        def register(plugin):
            plugin.system("boom", lambda world, end: 1 / 0, on=End)
    """,
    "view": """
        from game.toolkit import Layer
        class Boom(Layer):
            def board(self, scene):
                self.world.progress.round > 1 and 1 / 0
        def register(plugin):
            plugin.layer("plugin:Boom")
    """,
    "bot": """
        def boom(view, dice):
            yield 1 / 0
        def register(plugin):
            plugin.bot("steward", boom)
    """,
}


@pytest.mark.parametrize("part", FAULTY)
def test_a_failing_mod_is_named_and_the_game_goes_on_without_it(ui, install, part):
    install("faulty", plugin_py=FAULTY[part])
    ui.play("borderlines", mods=["faulty"])
    ui.mouse.press("Build farm")
    ui.window.reraise = False
    ui.keyboard.act(Action.HINT if part == "bot" else Action.END_TURN, settle=False)
    ui.wait(0.2)
    assert ui.dialog == "Something went wrong"
    assert "faulty failed" in ui.text()
    assert ui.spot("Save and quit")
    ui.mouse.press("Go on without faulty")
    assert ui.match.ruleset.mods == ()
    assert ui.match.state()["gold"] == (133 if part == "view" else 95)


def test_an_unexpected_error_saves_the_match_and_says_where_the_report_is(ui, home, monkeypatch):
    match = ui.play("borderlines")
    ui.mouse.press("Expand border")
    ui.window.reraise = False
    monkeypatch.setattr(type(ui.screen.view), "highlights", lambda *_: 1 / 0)
    ui.keyboard.act(Action.RIGHT, settle=False)
    ui.wait(0.1)
    (report,) = (home / "reports").iterdir()
    assert report.name in ui.text().replace(" ", "")
    replay = open_replay(ui.catalog, read_save_file(report))
    replay.seek(replay.length)
    assert replay.match.state() == match.state()
    assert len(list_saves()) == 1


BARE_GAME = """
    from ecs import Command, Look, Position, SetUp, Square

    class Hop(Command, frozen=True):
        form = "hop {start} {to}"
        start: Square
        to: Square

        def refusal(self, world):
            return None if self in self.candidates(world) else "Too far."

        @classmethod
        def candidates(cls, world):
            x, y = world.one(Position).at
            return [cls((x, y), (x + 1, y)), cls((x, y), (x, y + 1))]

    class Rest(Command, frozen=True):
        form = "rest"

    def hop(world, command):
        world.one(Position).at = command.to

    def register(plugin):
        plugin.commands(Hop, Rest)
        plugin.system("set-up", lambda world, _: world.spawn(Position((0, 0)), Look()), on=SetUp)
        plugin.system("hop", hop, on=Hop)
        plugin.system("rest", lambda world, _: world.progress.finish("won"), on=Rest)
"""


def test_a_game_with_no_view_is_playable_by_every_device(ui, install, hands):
    install("frog", "ruleset", "[]", plugin_py=BARE_GAME)
    ui.go.main_menu()
    hands.press("frog")
    hands.press("Start")
    hands.choose((0, 0))
    hands.choose((1, 0))
    hands.press("Rest")
    assert ui.match.log.lines == ["hop 0,0 1,0", "rest"]
    assert ui.dialog == "Victory"


def test_a_command_that_a_mod_adds_appears_in_the_panel(ui, install):
    code = """
        from ecs import Command
        from plugins.borderlines.api import Goods, receive
        class Tax(Command, frozen=True):
            form = "tax"
        def register(plugin):
            plugin.commands(Tax)
            plugin.system("tax", lambda world, _: receive(world, Goods(gold=5)), on=Tax)
    """
    install("taxes", plugin_py=code)
    match = ui.play("borderlines", mods=["taxes"])
    ui.mouse.press("Tax")
    assert match.state()["gold"] == 130
