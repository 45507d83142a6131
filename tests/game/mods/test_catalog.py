import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ecs import InputError
from ecs.formats.saves import save_of
from game.launch import open_save
from game.mods.catalog import Catalog
from game.testing import play, start

NOTHING = "def register(plugin): pass"
LEVY = """
    from plugins.borderlines.api import recruits

    def register(plugin):
        plugin.wrap(recruits, lambda plain, world: plain(world) + {})
"""


def army_after_recruiting(*mods):
    match = start("borderlines", mods=mods)
    play(match, "recruit")
    return match.state()["army"]


def order(ruleset):
    return [source.id for source in ruleset.sources]


def tripwire(path):
    return f"open({str(path)!r}, 'w').close()\n{NOTHING}"


def test_making_a_catalog_imports_no_plugin_and_no_graphics(write_mod):
    write_mod("levy", {"plugin.py": LEVY.format(1)})
    Catalog().set_enabled("levy", True)
    script = (
        "import sys, game.mods.art; from game.mods.catalog import Catalog; Catalog().games()\n"
        "print([m for m in sys.modules if m.startswith(('plugins.', 'arcade', 'pyglet', 'PIL'))])"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"[]"


def test_a_folder_changes_a_value_and_a_rule(write_mod):
    write_mod("more", {"rules.toml": "recruits = 20"})
    write_mod("levy", {"plugin.py": LEVY.format(1)})
    assert army_after_recruiting("more", "Levy") == 18 + 20 + 1


@pytest.mark.parametrize("top", ["", "levy-main/"])
def test_a_zip_loads_and_is_read_again_when_it_changes(write_mod, zip_up, home, tmp_path, top):
    for bonus in (1, 2):
        folder = write_mod("levy", {"plugin.py": LEVY.format(bonus)}, into=tmp_path)
        zip_up(folder, home / "mods" / "Levy.ZIP", top)
        assert army_after_recruiting("levy") == 26 + bonus
    assert len(list((home / "cache").rglob("plugin.py"))) == 1


def test_an_installed_package_loads_through_its_entry_point(write_mod, tmp_path, monkeypatch):
    site = tmp_path / "site"
    write_mod("levy_pkg", {"plugin.py": LEVY.format(5), "__init__.py": ""}, into=site, id="levy")
    info = site / "levy-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: levy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[tilewright.mods]\nlevy = levy_pkg\nlost = no.such\n")
    (site / "damaged-1.0.dist-info").mkdir()
    (site / "damaged-1.0.dist-info/entry_points.txt").write_text("[other]\nno equals sign\n")
    monkeypatch.syspath_prepend(site)
    catalog = Catalog()
    assert catalog.mods["levy"].origin == "package"
    assert "no.such" in catalog.mods["lost"].error
    assert "levy_pkg" not in sys.modules
    assert army_after_recruiting("levy") == 31
    assert "levy" not in Catalog(safe=True).mods


def test_mods_import_each_others_api_and_their_own_files(write_mod):
    api = {"api.py": "from .deep.sums import BONUS", "deep/sums.py": "BONUS = 7"}
    write_mod("base-mod", {"plugin.py": NOTHING, **api})
    code = "    from plugins.base_mod.api import BONUS" + LEVY.format("BONUS")
    write_mod("top", {"plugin.py": code}, needs=["base-mod>=1"])
    assert army_after_recruiting("top", "base-mod") == 33


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_load_as_editors_save_them(write_mod, encoding):
    folder = write_mod("levy", {"Plugin.PY": LEVY.format(1), "Rules.toml": "Recruits = 2 # é"})
    (folder / "mod.toml").rename(folder / "MOD.toml")
    for file in folder.iterdir():
        file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert army_after_recruiting("levy") == 21


def test_needed_mods_are_added_and_come_first(write_mod):
    write_mod("a", needs=["c"])
    write_mod("b")
    write_mod("c")
    catalog = Catalog()
    assert order(catalog.build("borderlines", ["b", "a", "b"])) == ["borderlines", "b", "c", "a"]
    assert {"a", "b", "c"} <= {mod.id for mod in catalog.mods_for("borderlines")}


@pytest.mark.parametrize(
    ("files", "manifest", "complaint"),
    [
        ({"mod.toml": "id = "}, {}, "bad/mod.toml is not valid TOML"),
        ({"rules.toml": "x"}, {}, "bad/rules.toml is not valid TOML"),
        ({}, {"neds": []}, "unknown key 'neds'; did you mean 'needs'?"),
        ({}, {"api": 99, "shaders": True}, "needs a newer Tilewright (API 99"),
        ({}, {"needs": ["borderline"]}, "'borderline', which is not installed; did you mean"),
        ({}, {"needs": ["borderlines >= 1.10"]}, "needs borderlines 1.10 or later, but 1.0.0"),
        ({}, {"needs": ["borderlines<2"]}, 'write each as "ID" or "ID>=1.2"'),
        ({}, {"needs": []}, "name the game"),
        ({}, {"needs": ["bad"]}, "circle: bad needs bad"),
        ({}, {"version": "new"}, "version: write it like"),
        ({}, {"kind": "code"}, "has no plugin.py"),
        ({"rules.toml": "recruit = 1"}, {}, "bad/rules.toml: unknown key 'recruit'; did you"),
        ({"rules.toml": 'preset = "x"'}, {}, "bad/rules.toml: preset: unknown preset 'x'"),
        ({"rules.toml": "[presets.x]\nrecruits = -1"}, {}, "rules.toml: presets.x: recruits"),
        ({"plugin.py": "\ndef register(:"}, {}, "SyntaxError: invalid syntax (bad/plugin.py:2)"),
        ({"plugin.py": "import no_such"}, {}, "No module named 'no_such' (bad/plugin.py:1)"),
        ({"plugin.py": "raise SystemExit(3)"}, {}, "SystemExit: 3"),
        ({"plugin.py": "x = 1"}, {}, "has no function register"),
        ({"plugin.py": "def register(p):\n    1 / 0"}, {}, "by zero (bad/plugin.py:2)"),
        ({"plugin.py": "def register(p): p.replace('incom', id)"}, {}, "did you mean 'income'"),
    ],
)
def test_a_bad_mod_stays_listed_while_the_rest_work(write_mod, files, manifest, complaint):
    write_mod("bad", files, **manifest)
    write_mod("leaning", needs=["bad"])
    write_mod("good", {"rules.toml": "recruits = 1"})
    catalog = Catalog()
    for name in ("bad", "leaning", "good"):
        catalog.set_enabled(name, True)
    assert catalog.enabled_for("borderlines") == ["good"]
    assert complaint in catalog.mods["bad"].error
    assert "bad" in catalog.mods["leaning"].error
    assert order(catalog.build("borderlines", ["good"])) == ["borderlines", "good"]
    with pytest.raises(InputError, match="bad"):
        catalog.build("borderlines", ["bad"])


def test_a_cycle_is_reported_by_name(write_mod):
    write_mod("hen", needs=["borderlines", "egg"])
    write_mod("egg", needs=["hen"])
    assert "hen needs egg needs hen" in Catalog().mods["hen"].error


def test_a_second_plugin_with_one_id_is_listed_and_unused(write_mod):
    write_mod("a", {"rules.toml": "recruits = 1"}, id="twin")
    write_mod("b", {"rules.toml": "recruits = 2"}, id="Twin")
    write_mod("impostor", {"plugin.py": NOTHING}, id="borderlines", kind="ruleset")
    catalog = Catalog()
    assert "has the id 'twin', but so has" in catalog.mods["twin#2"].error
    assert "a built-in plugin" in catalog.mods["borderlines#2"].error
    assert army_after_recruiting("twin") == 19


def test_a_mod_fits_only_its_own_game(write_mod):
    write_mod("solo", {"plugin.py": NOTHING}, kind="ruleset")
    write_mod("extra", needs=["solo"])
    write_mod("both", needs=["solo", "borderlines"])
    catalog = Catalog()
    assert "needs both solo and borderlines" in catalog.mods["both"].error
    with pytest.raises(InputError, match="extra is a mod of solo, not a mod of borderlines"):
        catalog.build("borderlines", ["extra"])
    with pytest.raises(InputError, match="extra is a mod of solo, not a game"):
        catalog.build("extra")


def test_clashes_name_both_mods(write_mod):
    replace = "def register(plugin): plugin.replace('income', print)"
    for name, recruits in (("a", 1), ("b", 2)):
        write_mod(name, {"rules.toml": f"recruits = {recruits}", "art/ui/disc.png": b""})
        write_mod(f"{name}-code", {"plugin.py": replace})
    write_mod("child", {"rules.toml": "recruits = 3", "art/ui/disc.png": b""}, needs=["a", "b"])
    catalog = Catalog()
    for name in ("a", "b", "a-code", "b-code", "child"):
        catalog.set_enabled(name, True)
    assert catalog.clashes("borderlines") == [
        "b-code: a-code and b-code both replace the system 'income' (b-code/plugin.py:1)",
        "a and b both set recruits; b wins",
        "a and b both supply the sprite ui/disc; b wins",
    ]


@pytest.mark.parametrize("kind", ["data", "code"])
def test_code_never_runs_unasked(write_mod, tmp_path, kind):
    ran = tmp_path / "ran"
    write_mod("sly", {"plugin.py": NOTHING}, kind=kind)
    write_mod("front", needs=["sly"])
    save = save_of(start("borderlines", mods=["sly"]))
    write_mod("sly", {"plugin.py": tripwire(ran)}, kind=kind)
    catalog = Catalog()
    catalog.reload()
    catalog.set_enabled("front", True)
    assert catalog.mods["sly"].has_code
    assert catalog.probe("sly") is None
    assert catalog.enabled_for("borderlines") == catalog.clashes("borderlines") == []
    with pytest.raises(InputError, match=r"Mods screen or add --mod sly"):
        open_save(catalog, save)
    assert not ran.exists()

    catalog.set_enabled("sly", True)
    assert catalog.enabled_for("borderlines") == ["front", "sly"]
    assert open_save(catalog, save).state()["turn"] == 1
    assert ran.exists()


def test_a_data_mod_that_gains_code_is_off_again(write_mod):
    write_mod("quiet")
    Catalog().set_enabled("quiet", True)
    assert Catalog().is_enabled("quiet")
    write_mod("quiet", {"plugin.py": NOTHING})
    assert not Catalog().is_enabled("quiet")


def test_only_games_that_may_run_are_offered(write_mod):
    write_mod("solo", {"plugin.py": NOTHING}, kind="ruleset", order=0)
    catalog = Catalog()
    assert catalog.games()[0].id == "borderlines"
    assert catalog.is_enabled("borderlines")
    assert not catalog.is_enabled("borderlines-conquest")
    catalog.trust("SOLO")
    assert catalog.games()[0].id == "solo"
    with pytest.raises(InputError, match="always on"):
        catalog.set_enabled("borderlines", False)


def test_switches_last_and_safe_mode_leaves_them_alone(write_mod, home):
    write_mod("levy", {"plugin.py": NOTHING})
    Catalog().set_enabled("levy", True)
    safe = Catalog(safe=True)
    safe.set_enabled("borderlines-conquest", True)
    with pytest.raises(InputError, match="--safe"):
        safe.build("borderlines", ["levy"])
    assert Catalog().enabled_for("borderlines") == ["borderlines-conquest", "levy"]
    Catalog().set_enabled("levy", False)
    assert json.loads((home / "mods.json").read_text()) == {
        "format": 1,
        "enabled": {"borderlines-conquest": {"code": True}},
    }


def test_damaged_switches_give_a_notice(home):
    home.mkdir()
    (home / "mods.json").write_text("{")
    assert "mods.json" in Catalog().notices[0]


def test_a_save_that_needs_a_missing_mod_says_which(write_mod, tmp_path):
    folder = write_mod("gone", into=tmp_path)
    with pytest.raises(InputError, match="not installed: gone"):
        open_save(Catalog(), save_of(start("borderlines", mods=[folder])))


def test_reload_sees_an_edit_of_the_same_size_and_time(write_mod):
    files = {"plugin.py": "from . import n\ndef register(p): p.score(lambda w: n.N)"}
    folder = write_mod("levy", files | {"n.py": "N = 1"})
    catalog = Catalog()
    catalog.trust("levy")
    old = catalog.build("borderlines", ["levy"])
    stamp = (folder / "n.py").stat().st_mtime_ns
    (folder / "n.py").write_text("N = 2")
    os.utime(folder / "n.py", ns=(stamp, stamp))
    write_mod("late")
    catalog.reload()
    assert (old.score(None), catalog.build("borderlines", ["levy", "late"]).score(None)) == (1, 2)
    assert not list(folder.rglob("*.pyc"))


def test_the_way_to_the_main_menu_imports_neither_chardet_nor_filelock(home):
    home.mkdir()
    (home / "settings.json").write_text('{"tutorials_seen": ["осада"], "volume": 7}', "utf-8")
    script = (
        "import sys; import game.screens.navigator; from game.mods.catalog import Catalog\n"
        "from game.storage.settings import SETTINGS\n"
        "assert Catalog().games() and SETTINGS.load()[0].tutorials_seen\n"
        "sys.exit(' '.join({'chardet', 'filelock'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
