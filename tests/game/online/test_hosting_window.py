"""Hosting from the window. Every table here is opened to this computer only."""

import json
import socket
import threading

import pytest

from ecs import PluginFault
from game.controls.actions import Action
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.online.host import Host
from tests.game.online.test_watchdog import write_mod
from tests.game.online.visitors import PATIENCE, open_socket

QUESTION, ONLY_HERE = "Open this game to your network?", "This computer only"


@pytest.fixture(autouse=True)
def any_port(monkeypatch, ui):
    monkeypatch.setattr("game.online.at_the_window.DEFAULT_PORT", 0)
    yield
    if ui.window.hosting:
        ui.window.hosting.stop()


def socket_of(ui, seat):
    host = ui.window.hosting.host
    (table,) = host.hall.tables.values()
    return host.address_of(None).socket(table.invitations.places[seat].token)


def test_seating_a_friend_and_continuing_with_the_same_link(ui, hands):
    for key in ("BABEL", "Player 1", "Start"):
        hands.press(key)
    assert ui.dialog == QUESTION and ui.window.hosting.host is None
    hands.press(ONLY_HERE)
    ui.assert_tidy()
    link = socket_of(ui, 0)
    for key in ("Copy link 0", "Who plays 1", "You, on this screen", "To the game"):
        hands.press(key)
    assert ui.window.paste().endswith(f"#{link[-32:]}")
    assert ui.screen.session.seats == [1]
    ui.restart()
    for key in ("Continue", ONLY_HERE):
        hands.press(key)
    assert socket_of(ui, 0) == link


def test_inviting_to_a_match_in_progress_makes_a_shared_board_with_no_secrets(ui):
    ui.play("babel", scenario={"leaders": [{"schemes": ["common-tongue"]}, {}, {}]})
    ui.keyboard.act(Action.PAUSE)
    assert len([spot for spot in ui.app.surface.spots.values() if spot.press]) <= 7
    for key in ("Invite", ONLY_HERE):
        ui.mouse.press(key)
    for seat in range(3):
        ui.mouse.press(f"Who plays {seat}")
        ui.mouse.press("A friend, online")
    ui.mouse.press("To the game")
    assert ui.screen.view.match.state(0)["leaders"][0]["schemes"] == ["hidden"]
    assert not ui.screen.can_act and "Common Tongue" not in ui.text()

    port = ui.window.hosting.host.server.port
    ui.go.main_menu()
    ui.wait(0.05)
    with socket.create_server(("127.0.0.1", port)):
        for key in ("Continue", ONLY_HERE):
            ui.mouse.press(key)
        assert f"port {port} is in use" in ui.text()
        ui.mouse.press("Use another port")
    assert ui.window.hosting.host.server.port != port


def test_an_idle_window_sleeps_until_a_guest_speaks(ui, monkeypatch):
    ui.play("babel", players=2)
    ui.keyboard.act(Action.PAUSE)
    for key in ("Invite", ONLY_HERE, "To the game"):
        ui.mouse.press(key)
    assert any(not ui.window.tick(0.1) for _ in range(200))
    url, replies, threads = socket_of(ui, ui.match.world.progress.active), [], set()
    tick = Host.tick
    monkeypatch.setattr(
        Host, "tick", lambda *given: threads.add(threading.current_thread()) or tick(*given)
    )

    def guest():
        with open_socket(url) as line:
            line.send(json.dumps({"line": json.loads(line.recv(PATIENCE))["legal"][0]}))
            replies.append(json.loads(line.recv(PATIENCE)))

    (thread := threading.Thread(target=guest)).start()
    while thread.is_alive():
        ui.window.run_for(0.2)
    assert replies[0]["steps"] == len(ui.match) == 1
    assert threads == {threading.main_thread()}


def test_a_mod_that_loops_does_not_hang_the_window(ui, home, monkeypatch):
    monkeypatch.setattr("game.online.limits.SECONDS_TO_WORK", 0.5)
    write_mod(home, "plugin.system('loop', spoil_and_spin, on=api.End)")
    (catalog := Catalog()).trust("loopy")
    ui.go.play(match := start_match(catalog, MatchOptions("siege", mods=["loopy"])))
    ui.settle()
    ui.keyboard.act(Action.PAUSE)
    for key in ("Invite", ONLY_HERE, "To the game"):
        ui.mouse.press(key)
    with pytest.raises(PluginFault, match=r"loopy failed .* may loop for ever"):
        ui.screen.play("end")
    assert (len(match), match.world.progress.round) == (0, 1)


def test_the_window_sets_a_clock_and_goes_on_hosting_after_a_rematch(ui, hands):
    for key in ("BABEL", "Player 1", "Start", ONLY_HERE, "Time for a turn", "To the game"):
        hands.press(key)
    table, link = ui.screen.table, socket_of(ui, 0)
    ui.wait(0.3)
    assert table.invitations.turn_seconds == 15 and table.timer.shown in ui.text()
    ui.app.change_settings(reduced_motion=True)
    assert table.resign([0]).ok
    ui.wait(1)
    hands.press("Play again")
    ui.wait(0.3)
    assert ui.screen.table is not table and link in [socket_of(ui, seat) for seat in range(3)]
