"""Each game in an exported site, in real browsers."""

import csv

import pytest

from ecs import let_bots_play
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import encode_save, read_save_file, save_of
from game.editor.sharing import scenario_code
from game.launch import open_replay, open_save, reseated
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.testing import start
from tests import engines
from tests.ecs.workbooks import write_workbook
from tests.game.web.visitors import Visitor

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]

SMALL = 360, 640


def nearly_over(game, **options):
    """The last round of a game between its own bots, with a person now in the first seat."""
    opening = start(game, **options)
    bots = [opening.ruleset.table.bots[0]] * len(opening.seats)
    whole, match = (start(game, bots=bots, **options) for _ in range(2))
    let_bots_play(whole, 200)
    let_bots_play(match, whole.world.progress.round - 1)
    return reseated(match, ["human", *bots[1:]])


@pytest.mark.parametrize(
    ("game", "options"), [("borderlines", {}), ("siege", {"preset": "hard"}), ("babel", {})]
)
def test_a_desktop_save_is_played_to_its_end_on_a_phone_and_comes_back(
    visit, everything, tmp_path, game, options
):
    match = nearly_over(game, **options)
    (file := tmp_path / "mine.json").write_text(encode_save(save_of(match)).decode(), "utf-16")
    phone = visit(everything, SMALL, touch=True)
    phone.open_file(file)
    while phone.follow_a_hint():
        pass
    phone.run("sessionStorage.clear()")
    phone.page.reload()
    phone.press("Statistics")
    phone.reads("Games 1")
    phone.press("Back", "Load")
    save = read_save_file(phone.download("Download"))
    ended, replay = open_save(Catalog(), save), open_replay(Catalog(), save)
    replay.seek(len(ended))
    assert ended.world.progress.result
    assert len(ended) > len(match)
    assert code_of(replay.match) == code_of(ended)


def test_the_tutorial_the_daily_game_a_challenge_and_the_editor(visit, everything):
    desk = visit(everything)
    desk.page.keyboard.press("Tab")
    desk.page.keyboard.press("Enter")
    desk.reads("Classic")
    desk.press("Classic", "Tutorial")
    desk.press("Next lesson")
    desk.reads("2 of")
    desk.press("Menu", "Leave", "Main menu", "Daily game", "Play borderlines")
    assert desk.follow_a_hint()
    desk.press("Menu", "Leave", "Main menu", "Endless Siege", "Challenges", "Start")
    desk.reads("Captures 0 of")
    desk.press("Menu", "Editor and tools", "Edit this position", "Share", "Make a mod")
    assert desk.download("OK").read_bytes().startswith(b"PK")
    desk.run("sessionStorage.clear()")
    desk.page.reload()
    desk.press("Editor")
    desk.reads("Not saved yet My Endless Siege challenge")


def test_a_link_opens_a_position_or_a_challenge_and_a_copied_one_opens_on_the_desktop(
    visit, everything
):
    match = start("borderlines", seed=7)
    desk = visit(f"{everything}#{code_of(match)}")
    desk.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.run("""() => {
      const buttons = Array.from({ length: 17 }, (_, n) => ({ value: n === 8 ? 1 : 0 }));
      navigator.getGamepads = () => [{ mapping: "standard", axes: [0, 0, 0, 0], buttons }];
      dispatchEvent(new Event("gamepadconnected"));
    }""")
    desk.reads("Turn 2")
    assert desk.page.url == everything
    desk.press("Menu", "Saves and replay", "Copy link")
    link = desk.until(lambda: desk.run("navigator.clipboard.readText()"))
    match.play("end")
    assert link.startswith(f"{everything}#TW")
    assert decode_code(link) == decode_code(code_of(match))

    challenge = scenario_code(["borderlines"], 'title = "Rich"\n[challenge]\nwhen = "gold > 999"')
    with desk.page.expect_event("load"):
        desk.page.goto(f"{everything}#{challenge.rstrip('.')}")
    desk.reads("Rich A challenge for Borderlines")
    # Closing its brief goes back in the browser's history, where the code must no longer be.
    assert desk.run("navigation.entries().some((entry) => entry.url.includes('#'))") is False
    desk.page.keyboard.press("Escape")
    desk.until(lambda: "dialog" not in desk.controls() and not desk.run("history.state"))
    assert desk.page.url == everything


def test_a_game_from_a_workbook_is_played_against_its_bot_in_another_sites_frame(sites, browser):
    mod = new_mod(Catalog(), "bazaar", "market")
    with (sheet := mod.folder / "cards.csv").open(encoding="utf-8-sig") as text:
        write_workbook(sheet.with_suffix(".xlsx"), cards=list(csv.reader(text)))
    sheet.unlink()
    link = sites.export("bazaar", "bazaar")
    shop = link.replace("127.0.0.1", "localhost") + "shop.html"
    frame = f'<body style="margin:0"><iframe src="{link}" width=900 height=700 frameborder=0>'
    (sites.folder / "bazaar" / "shop.html").write_text(frame)
    (page := browser.new_page()).goto(shop)
    framed = Visitor(page.frames[1].evaluate, page.mouse.click)
    framed.reads(mod.manifest.about)
    assert page.frames[1].title() == "Bazaar"
    assert "BABEL" not in framed.text()
    framed.press("Play on", "Play", "Start")  # In a private window, such a frame stores nothing.
    framed.press("Play on")
    for _ in range(3):
        assert framed.follow_a_hint()
    framed.reads("Round 4")


def test_opened_as_a_file_it_says_what_it_needs(sites, everything, browser):
    (page := browser.new_page()).goto((sites.folder / "some/path/index.html").as_uri())
    assert "put it on a web server" in page.inner_text("#notice")


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_other_browsers_play_and_go_on_after_a_reload(everything, engine):
    with engines.firefox("127.0.0.1") if engine == "firefox" else engines.webkit() as page:
        page.go(everything)
        visitor = Visitor(page.run, page.click)
        visitor.press("Borderlines", "Classic", "Start", "End turn")
        visitor.reads("Turn 2")
        page.reload()
        visitor.reads("Turn 2")
        visitor.press("End turn")
        visitor.reads("Turn 3")
