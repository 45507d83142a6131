"""An exported game's own screens and command line, and exporting from the Mods screen."""

import io
import json
import shutil
import sys
import time

import pytest

from game import __version__
from game.cli import run_command
from game.storage.folders import exports_folder, home


def test_it_has_its_own_folder_and_needs_no_game_named(duo, become, capsys, monkeypatch):
    # As an editor on Windows might have saved it.
    (duo / "view.py").rename(duo / "View.py")
    (duo / "plugin.py").write_text((duo / "plugin.py").read_text("utf-8"), "utf-16")
    become("duo")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    assert (run_command(["--version"]), run_command(["run", "--json"])) == (0, 0)
    version, reply = capsys.readouterr().out.splitlines()
    assert version == f"duo 0.1.0 (tilewright {__version__})"
    assert json.loads(reply)["legal"]
    assert run_command(["run", "siege"]) == 1
    assert capsys.readouterr().err.startswith("duo: unknown game 'siege'")
    monkeypatch.delenv("TILEWRIGHT_HOME")
    assert home().name == "Tilewright-duo"


def test_the_title_screen_leads_to_the_credits_and_the_game(duo, become, ui, hands):
    become("duo")
    ui.restart()
    assert "Version 0.1.0 · By the Duo team" in ui.text()
    assert "Badge.png" in str(ui.app.marks)
    hands.press("Credits")
    assert "Zoë & <b>" in ui.text()
    assert "Tilewright is under the MIT licence." in ui.text()  # The game may not be.
    for name in ("OK", "Play", "Start"):
        hands.press(name)
    assert ui.match.ruleset.id == "duo"


def test_the_longest_name_fits_a_phone(duo, become, ui):
    manifest = (duo / "mod.toml").read_text("utf-8")
    name = "The Extraordinarily Long Counterrevolution of Forty Two Kings"[:60]
    (duo / "mod.toml").write_text(manifest.replace('"Duo"', f'"{name}"'), "utf-8")
    become("duo")
    ui.restart()
    for size in ((360, 640), (1280, 720)):
        ui.resize(*size)
        ui.assert_tidy()


@pytest.mark.parametrize("subject", ["siege-fairy", "siege-campaign"])
def test_an_exported_mod_or_mode_is_what_play_starts(become, ui, subject):
    become(subject)
    ui.restart()
    assert ui.spot("Tutorial") and ui.spot("Challenges")
    for name in ("Play", "Start"):
        ui.mouse.press(name)
    assert [mod.id for mod in ui.match.ruleset.mods] == [subject]


@pytest.fixture
def at_export(duo, release, ui):
    exports_folder().mkdir()
    shutil.move(
        release("windows"), exports_folder() / f"tilewright-{__version__}-windows-x86_64.zip"
    )
    ui.restart()
    ui.catalog.set_enabled("duo", True)
    ui.settle = lambda: ui.wait(0.1)  # Or each press would wait for the export to end.


def test_a_game_that_is_off_is_switched_on_where_it_is_exported(duo, ui, hands):
    ui.restart()
    for name in ("Mods", "Export"):
        hands.press(name)
    assert "switch that on first" in ui.text()
    ui.resize(360, 640)
    ui.assert_tidy()
    for name in ("Duo", "Enable"):
        hands.press(name)
    assert "switch that on first" not in ui.text()
    assert ui.catalog.is_enabled("duo")


def test_an_export_shows_its_progress_and_can_be_stopped(at_export, ui, hands):
    for name in ("Mods", "Export"):
        hands.press(name)
    assert "Windows x86_64" in ui.text()
    hands.press("Export program")
    assert ui.dialog == "Exporting Duo"
    (exports_folder() / ".export-of-a-killed-process").mkdir()
    hands.press("Stop")
    assert "The export was stopped." in ui.text()
    assert len(list(exports_folder().iterdir())) == 1


@pytest.mark.full
def test_the_mods_screen_prints_on_the_paper_that_was_chosen(at_export, ui):
    for name in ("Mods", "Export", "Save ink"):
        ui.mouse.press(name)
    ui.spot("Paper").adjust(1)
    ui.app.refresh()
    ui.mouse.press("Export paper")
    for _ in range(1200):
        if ui.dialog != "Exporting Duo":
            break
        time.sleep(0.1)
        ui.wait(0.3)
    assert ui.dialog == "Exported"
    assert b"/MediaBox [0 0 612 792]" in (exports_folder() / "duo.pdf").read_bytes()


@pytest.mark.full
def test_the_mods_screen_exports_a_program(at_export, ui):
    for name in ("Mods", "Export", "Export program"):
        ui.mouse.press(name)
    seen = set()
    for _ in range(1200):
        if ui.dialog != "Exporting Duo":
            break
        seen.add(ui.text())
        time.sleep(0.1)
        ui.wait(0.1)
    assert ui.dialog == "Exported"
    assert any("Checking Duo" in text for text in seen)
    assert (exports_folder() / "duo-0.1.0-windows-x86_64.zip").is_file()
