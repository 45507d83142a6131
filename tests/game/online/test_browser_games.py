"""Whole games in Chromium. Each player follows hints, by tapping the board where it can."""

import pytest

from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.play.play_screen import PlayScreen
from game.table.session import Session
from game.testing import start

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("chromium")]

MOST_COMMANDS = 1500
# Painting in software is most of these tests' time, and nobody looks at it.
DENSITY = 0.25


def hint_for(screen):
    return next(filter(None, screen.session.hint()))


def take_a_step(player, table):
    screen, before = player.screen, (table.match.world.steps, set(table.referee.passed))

    def played():
        return (table.match.world.steps, table.referee.passed) != before

    player.catch_up()
    if played():
        return
    command = hint_for(screen)
    if (key := screen.view.control_for(command)) and player.has(key):
        player.press(key)
    for square in screen.view.squares_of(command):
        if not (played() or player.app.dialogs):
            player.choose(square)
    while player.app.dialogs and not played():
        player.page.keyboard.press("Escape")
        player.catch_up()
        player.app.surface  # noqa: B018 - it forgets the dialogs that have closed
    if not played():
        player.press("Hint")
        player.party.until(lambda: player.has("Do it") or played())
        if not played():
            player.press("Do it")


def play_out(party, table, players, window=None):
    """`players` are by seat. The window has any other."""

    def deciding():
        seats = [s for s in table.referee.waiting() if not table.referee.bots_pending]
        screens = ((s, players[s].screen if s in players else window.screen) for s in seats)
        return [seat for seat, screen in screens if screen.view.automatic() is None]

    for _ in range(MOST_COMMANDS):
        party.until(lambda: deciding() or table.match.world.progress.result)
        if table.match.world.progress.result:
            break
        version = table.version
        if (seat := deciding()[0]) in players:
            take_a_step(players[seat], table)
        else:
            window.settle()  # A new Stage has a scene.
            if window.dialog == "Your new Scheme":
                window.mouse.press("Keep it")
            window.mouse.press("Hint")
            window.mouse.press("Do it")
        assert table.version != version, (players.get(seat) or window).text()
    assert table.match.world.progress.result
    for player in party.players:
        party.until(lambda player=player: player.screen.view.headline() in player.text())


def seated(party, table, sizes):
    return {
        seat: party.join(
            table.invitations.places[seat].token, size, name=f"Guest {seat}", density=DENSITY
        )
        for seat, size in sizes.items()
    }


def test_babel_at_the_window_on_two_phones_and_before_a_watcher(party, ui):
    table = party.host.invite(party.host.hall.start(start("babel", players=3), here=[0]))
    ui.app.push(PlayScreen(ui.app, Session(table)))
    party.meanwhile = lambda: ui.app.update(0.1)
    phones = seated(party, table, {1: (360, 640), 2: (844, 390)})
    party.join(table.invitations.watch, (800, 500), touch=False, density=DENSITY)
    play_out(party, table, phones, ui)
    assert {outcome.seat for outcome in table.match.outcomes} >= {0, 1, 2}


def test_siege_for_two(party):
    table = party.host.start(start("siege", players=2, preset="hard"))
    play_out(party, table, seated(party, table, {0: (390, 844), 1: (844, 390)}))
    assert {outcome.seat for outcome in table.match.outcomes} >= {0, 1}


def test_borderlines(party):
    table = party.host.start(start("borderlines"))
    play_out(party, table, seated(party, table, {0: (360, 640)}))
    assert table.match.world.progress.result == "won"


def test_a_game_from_outside_that_has_no_web_code(party):
    new_mod(Catalog(), "robots", "ruleset")
    table = party.host.start(start("robots"))
    play_out(party, table, seated(party, table, {0: (390, 844)}))
    assert len(table.match) > 1


@pytest.mark.parametrize(
    ("game", "mode", "values"),
    [
        ("siege", "siege-campaign", {}),
        ("borderlines", "borderlines-conquest", {"map": "generated"}),
    ],
)
def test_each_mode_takes_taps_on_a_phone(party, game, mode, values):
    table = party.host.start(start(game, mods=[mode], values=values))
    (phone,) = seated(party, table, {0: (390, 844)}).values()
    for _ in range(10):
        party.until(lambda: table.referee.waiting() and not table.referee.bots_pending)
        before = table.match.world.steps
        take_a_step(phone, table)
        assert table.match.world.steps > before, phone.text()
