"""What an exported site keeps: over reloads, in two tabs, with no room, offline, and updated."""

import contextlib
import json

import pytest

from ecs.formats.codes import code_of
from ecs.formats.saves import read_save_file
from game.bench.chromium import FLAGS, chromium_program
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.testing import start
from game.web.unkept import TITLE

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]

WORKER = "navigator.serviceWorker.getRegistration()"


@pytest.fixture
def game(everything):
    return f"{everything}#{code_of(start('borderlines'))}"


@pytest.fixture
def profile(chromium, tmp_path):
    """Opens a Chromium that is not private, with these preferences."""
    with contextlib.ExitStack() as opened:

        def profile(**preferences):
            (folder := tmp_path / "profile" / "Default").mkdir(parents=True)
            (folder / "Preferences").write_text(json.dumps({"profile": preferences}))
            context = chromium.browser_type.launch_persistent_context(
                folder.parent, executable_path=chromium_program(), args=FLAGS
            )
            return opened.enter_context(contextlib.closing(context))

        yield profile


def test_two_tabs_in_one_match_keep_both_lines_and_each_others_settings(visit, everything, game):
    first = visit(game)
    first.press("End turn")
    second = visit(everything, beside=first.page.context)
    second.press("Continue", "End turn", "End turn", "Menu", "Settings", "Mute")
    first.press("End turn", "Menu", "Settings", "Colour-blind palette", "Back", "End turn")
    first.press("End turn")
    first.page.reload()
    second.page.reload()
    first.reads("Turn 5")
    second.reads("Turn 4")
    second.press("Menu", "Settings")
    for switch in ("Mute: on", "Colour-blind palette: on"):
        assert second.page.get_by_role("button", name=switch).count() == 1


def test_full_storage_offers_the_save_and_is_used_again_when_there_is_room(
    browser, visit, sites, game
):
    devtools, origin = browser.new_cdp_session(browser.new_page()), sites.address.rstrip("/")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2000})
    tab = visit(game, beside=browser)
    tab.reads(f"{TITLE} Its storage is full.")
    assert read_save_file(tab.download("Download the save")).ruleset == "borderlines"
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.press("End turn")
    tab.page.on("dialog", lambda asking: asking.accept())
    tab.page.reload()
    tab.reads("Turn 2")


def test_a_browser_that_stores_nothing_says_so_and_plays_on(profile, visit, game):
    tab = visit(game, beside=profile(default_content_setting_values={"cookies": 2}))
    tab.reads(f"{TITLE} It does not let this page store anything")
    tab.press("Play on", "End turn", "Menu", "Saves and replay", "Load")
    assert len(read_save_file(tab.download("Download")).log) == 1


def test_it_installs_plays_offline_takes_up_a_new_version_and_keeps_apart(
    profile, visit, sites, everything
):
    mod = new_mod(Catalog(), "duo", "duel")
    link = sites.export("duo", "duo")
    tab = visit(f"{link}#{code_of(start('duo'))}", beside=profile(), offline=True)
    devtools = tab.page.context.new_cdp_session(tab.page)
    tab.until(lambda: tab.run(f"{WORKER}.then((it) => !!it?.active)"))
    assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    assert tab.follow_a_hint()
    tab.reads("Azure: pick")

    manifest = mod.folder / "mod.toml"
    manifest.write_text(manifest.read_text().replace('"0.1.0"', '"0.2.0"'))
    sites.export("duo", "duo")
    tab.page.reload()
    tab.reads("Azure: pick")
    tab.press("Menu", "Leave", "Main menu")
    tab.reads("0.2.0")
    tab.until(lambda: tab.run(f"{WORKER}.then((it) => !!it.waiting)"))

    (sites.folder / "duo").rename(sites.folder / "gone")
    tab.page.context.set_offline(True)
    tab.page.reload()
    tab.reads("0.2.0")
    tab.press("Continue")
    assert tab.follow_a_hint()

    tab.page.context.set_offline(False)
    other = visit(everything, beside=tab.page.context)
    other.press("Load")
    other.reads("Nothing is saved yet")
