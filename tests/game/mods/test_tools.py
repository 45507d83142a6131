import runpy

import pytest

import assets
from game.mods.catalog import Catalog
from game.mods.lint import lint
from game.mods.scaffold import TEMPLATES
from game.testing import play, start

PNG = (assets.FOLDER / "sprites/ui/disc.png").read_bytes()
NOTHING = "def register(plugin): pass"
OTHER_GAMES = [game.id for game in Catalog(safe=True).games()[1:]]


@pytest.mark.parametrize(
    "options",
    [
        *(("--kind", kind) for kind in ("data", "code", "ruleset", "duel", "cards")),
        *(
            pytest.param(("--kind", kind, "--for", game), marks=pytest.mark.full)
            for kind in ("data", "code")
            for game in OTHER_GAMES
        ),
    ],
    ids=" ".join,
)
def test_a_new_mod_passes_its_own_tests(mods, home, options, brief_checks):
    assert mods("new", "My Mod", *options)[0] == 0
    catalog = Catalog()
    assert lint(catalog, catalog.mods["my-mod"]) == []
    module = runpy.run_path(str(home / "mods/my-mod/test_mod.py"))
    tests = [test for name, test in module.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


@pytest.mark.parametrize("game", Catalog(safe=True).games(), ids=lambda game: game.id)
def test_every_value_that_the_data_template_lists_can_be_switched_on(mods, home, game):
    mods("new", "all", "--for", game.id)
    changed = start(game.id, mods=["all"]).ruleset.book.defaults
    rules = home / "mods/all/rules.toml"
    lines = rules.read_text("utf-8").splitlines()
    rules.write_text("\n".join(line.removeprefix("# ") for line in lines if " = " in line), "utf-8")
    assert start(game.id, mods=["all"]).ruleset.book.defaults == changed


def test_the_ruleset_template_is_short_and_can_be_won_and_lost(mods):
    files = [file for file in (TEMPLATES / "ruleset").iterdir() if file.is_file()]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) <= 170
    mods("new", "yard", "--kind", "ruleset")
    results = set()
    for seed in range(30):
        match = start("yard", seed=seed, values={"robots": 2, "size": 11})
        while not match.world.progress.over:
            play(match, "step 5,5")
        results.add((match.state()["result"], match.state()["score"]))
    assert {("won", 20), ("lost", 0)} <= results


def test_new_refuses_bad_names_and_overwrites_nothing(mods, home, write_mod):
    write_mod("mine", {"notes.txt": "mine"}, id="other")
    for arguments, complaint in {
        ("../up",): "is no id",
        ("borderlines",): "already a plugin",
        ("mine",): "is in the way",
        ("x", "--for", "borderline"): "did you mean 'borderlines'",
    }.items():
        status, said = mods("new", *arguments)
        assert status == 1 and complaint in said
    assert sorted(p.name for p in (home / "mods").rglob("*")) == ["mine", "mod.toml", "notes.txt"]


def test_list_shows_states_and_errors_and_runs_nothing_unasked(mods, write_mod):
    write_mod("off", {"plugin.py": "print('ran')"}, name="[red]\x1b[2J")
    write_mod("typo", {"plugin.py": "def ("})
    status, said = mods("list")
    rows = {line.split()[0]: line.split()[1:5] for line in said.splitlines() if line}
    assert status == 0
    assert rows["borderlines"] == ["1.0.0", "ruleset", "built-in", "on"]
    assert rows["off"] == ["1.0.0", "code", "user", "off"]
    assert "typo/plugin.py:1" in said
    assert "[red]" in said and "\x1b" not in said and "ran" not in rows
    assert "typo" not in mods("list", "--safe")[1]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (
            {"art/borderlines/frm.png": PNG},
            "m/art/borderlines/frm.png: unknown sprite 'borderlines/frm'; "
            "did you mean 'borderlines/farm'?",
        ),
        ({"art/borderline/farm.png": PNG}, "did you mean 'borderlines'?"),
        ({"sounds/coins.wav": b"RIFF"}, "did you mean 'coin'?"),
        ({"art/card.png": b"GIF89a"}, "m/art/card.png: this is not a PNG file"),
        ({"art/card.jpg": b""}, "only .png files"),
        ({"art/a/b/c.png": PNG}, "too deep"),
        ({"rule.toml": ""}, "m/rule.toml: nothing reads this; did you mean 'rules.toml'?"),
        ({"plugin.py.txt": NOTHING}, "did you mean 'plugin.py'?"),
        ({"scenarios/a.toml.txt": ""}, "must end in .toml or .json"),
        ({"plugin.py": NOTHING, "view.py": "class"}, "m/view.py: SyntaxError"),
    ],
)
def test_slips_in_a_mods_files_are_named(write_mod, files, complaint):
    write_mod("m", files)
    catalog = Catalog()
    (problem,) = lint(catalog, catalog.mods["m"])
    assert complaint in problem


def test_art_that_is_meant_raises_no_complaint(write_mod):
    art = ("card", "borderlines/farm", "borderlines/farms", "borderlines/windmill")
    files = {f"art/{name}.png": PNG for name in art}
    write_mod("m", files | {"plugin.py": f"{NOTHING}\nX = 'farms'", "rules.py": ""})
    catalog = Catalog()
    problems = {mod.id: lint(catalog, mod) for mod in catalog.mods.values()}
    assert problems == {name: [] for name in catalog.mods}


def test_check_takes_a_folder_and_names_file_key_and_nearest(mods, write_mod, tmp_path):
    folder = write_mod("m", {"rules.toml": "[costs.farm]\ngld = 1"}, into=tmp_path)
    status, said = mods("check", folder)
    assert status == 1
    assert "m/rules.toml: costs.farm: unknown key 'gld'; did you mean 'gold'?" in said


def test_check_passes_a_good_mod(mods, write_mod, brief_checks):
    write_mod("m", {"rules.toml": "recruits = 2"})
    status, said = mods("check", "m")
    assert status == 0 and said.endswith("m passed.\n")


def test_copy_hands_over_a_games_source(mods, tmp_path):
    assert mods("copy", "borderlines", tmp_path / "read")[0] == 0
    assert "def register" in (tmp_path / "read/plugin.py").read_text("utf-8")
    assert "already exists" in mods("copy", "borderlines", tmp_path / "read")[1]


def test_the_ruleset_template_plays_by_mouse(mods, ui):
    mods("new", "yard", "--kind", "ruleset")
    ui.catalog.reload()
    ui.catalog.trust("yard")
    match = ui.play("yard")
    assert "Lure them into each other" in ui.text()
    ui.mouse.choose((8, 7))
    assert match.state()["you"] == [8, 7]
    ui.mouse.press("Jump")
    assert match.state()["jumps"] == 2
