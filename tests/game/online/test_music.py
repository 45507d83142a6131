"""Music in a browser."""

import pytest

from game.online.art import file_at
from game.testing import start
from tests.game.online.test_guest import Phone, table_of

SPY = """() => {
  const start = AudioBufferSourceNode.prototype.start;
  window.pieces = [];
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    const loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
    if (this.buffer.duration > 5) pieces.push([this.buffer.duration, offset, loudest]);
    start.call(this, when, offset);
  };
}"""
FETCHED = "performance.getEntriesByType('resource').filter((r) => r.name.endsWith('.mp3')).length"


def test_a_guests_phone_is_sent_no_music_until_it_asks():
    table = table_of("siege")
    assert Phone(table).shown["music"] is None
    assert Phone(table, settings={"volume": 0.2}).shown["music"] is None
    music = Phone(table, settings={"music_volume": 0.4}).shown["music"]
    assert file_at(music.pop("address")).parts[-3:] == ("siege", "music", "calm.mp3")
    assert music == {"volume": 0.4, "repeats": True, "suite": "siege"}


@pytest.mark.full
@pytest.mark.xdist_group("chromium")
def test_chromium_loads_it_late_crossfades_in_step_and_plays_the_ending(party):
    table = party.host.start(start("borderlines"))
    token = table.invitations.places[0].token
    desk = party.join(token, size=(1280, 720), touch=False)
    desk.page.evaluate(SPY)
    assert desk.page.evaluate(FETCHED) == 0
    desk.fill_in("Name", "Ana")

    def piece(number):
        party.until(lambda: desk.page.evaluate("pieces.length") > number)
        return desk.page.evaluate("pieces")[number]

    desk.press("End turn")
    seconds, offset, loudest = piece(0)
    assert (seconds > 120, offset, 0.1 < loudest < 0.9) == (True, 0, True)
    desk.app.screen.view.danger = lambda: 1
    desk.press("End turn")
    assert piece(1)[1] > 0
    desk.app.screen.give_up([0])
    desk.page.mouse.move(9, 9)
    seconds, offset, _ = piece(2)
    assert (seconds < 15, offset, desk.page.evaluate(FETCHED)) == (True, 0, 3)
