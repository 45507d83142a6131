"""The page's Python, run here as its worker would run it."""

import base64
import json

import msgspec
import pytest

from ecs.formats.codes import code_of, decode_code
from game.board import recorded_physics
from game.storage.library import list_saves, read_save
from game.testing import start
from game.web import page as web_page
from game.web.unkept import TITLE
from web.flights import recorded_flights


@pytest.fixture
def open_page(tmp_path, monkeypatch):
    monkeypatch.setattr(web_page, "ROOT", tmp_path)
    (tmp_path / web_page.ADDRESSES).write_text("{}")

    def open_page(fragment="", bookmark=""):
        page = web_page.Page(json.dumps({"link": "/", "fragment": fragment, "bookmark": bookmark}))
        return page, tell(page, type="hello", size=[1280, 720])

    return open_page


def tell(page, **message):
    updates, _ = page.turn([json.dumps(message)])
    return {name: value for update in updates for name, value in json.loads(update).items()}


def words_of(update):
    return " ".join(m[3] for m in update["marks"] if isinstance(m, list) and m[0] == "words")


def test_a_move_is_in_its_file_when_it_is_shown_and_a_reload_goes_on(open_page):
    page, first = open_page(code_of(start("borderlines")).replace("+", "%2B"))
    tell(page, type="press", key="End turn")
    (entry,) = list_saves()
    assert (entry.match_id, len(read_save(entry)[0].log)) == (first["bookmark"], 1)
    assert "Turn 2" in words_of(open_page(bookmark=entry.match_id)[1])


def test_a_spoilt_link_a_lost_match_and_a_mod_leave_the_menu(open_page):
    assert "The code is cut short." in words_of(open_page("TW1.siege.AA")[1])
    page, menu = open_page(bookmark="gone")
    assert menu["title"] == "Tilewright"
    content = base64.b64encode(b"PK").decode()
    assert "installs no mods" in words_of(tell(page, type="file", name="a.zip", content=content))


def test_it_warns_once_for_each_match_that_is_not_stored(open_page):
    page, _ = open_page(code_of(start("borderlines")))
    page.not_stored(True, [str(list_saves()[0].path)])
    assert TITLE in words_of(tell(page, type="idle"))
    name, content = tell(page, type="press", key="Download the save")["download"]
    assert (name, json.loads(base64.b64decode(content))["ruleset"]) == (
        "borderlines.json",
        "borderlines",
    )
    tell(page, type="press", key="End turn")
    page.not_stored(True, [str(list_saves()[0].path)])
    assert "depth" not in tell(page, type="idle")


@pytest.mark.parametrize("lead", ["https://example.org/a/b?c=d#", "Look: <http://127.0.0.1:80/#"])
def test_a_link_is_read_as_its_code(lead):
    code = code_of(start("borderlines"))
    assert decode_code(lead + code) == decode_code(code)


def test_recorded_flights_go_the_way_that_they_are_sent(monkeypatch):
    recordings = msgspec.json.decode(recorded_flights(), type=recorded_physics.Recordings)
    monkeypatch.setattr(recorded_physics, "_all", lambda: recordings)
    x, y, *_ = recorded_physics.knocked((0, -3), 0.55)[-1]
    assert y < -abs(x)
    assert min(pose.y for pose in recorded_physics.toppled((1, 0.4), 3, 1.3)) < -2.5
    assert len(recorded_physics.thrown(19, 0.8)) == 19
