"""Changing one seat's secrets changes no byte that is sent to anybody else."""

import json
import random
from functools import partial

import pytest

from game.online.browsers import show_to_guest
from game.online.guest import Guest
from game.testing import start

CARDS = "common-tongue", "frenzied-works"
OTHERS = 0, 2, None


def dealt(hosted, card):
    leaders = [{}, {"schemes": [card]}, {}]
    position = {"step": "confusion", "confusion": "lost-ledgers", "first": 0, "leaders": leaders}
    return hosted.host.start(start("babel", scenario=position))


def next_line(table):
    """Any that leaves the card in its holder's hand, and the deck alone."""
    seat = table.referee.waiting()[0]
    lines = map(str, table.referee.views[seat].legal())
    return seat, next(line for line in lines if not line.startswith(("play", "scheme", "buy")))


def test_over_sockets(hosted, soak):
    def heard(card):
        table = dealt(hosted, card)
        sockets = {seat: hosted.program(table, seat) for seat in (1, *OTHERS)}
        for guess in CARDS:
            for line in (f"play 1 {guess}", f"@1 play 1 {guess}", "undo"):
                assert not any(sockets[seat].say(line)["ok"] for seat in OTHERS)
        for _ in range(soak(20, 80)):
            seat, line = next_line(table)
            assert sockets[seat].say(line)["ok"]
        for each in sockets.values():
            each.catch_up()
        return {seat: each.heard for seat, each in sockets.items()}

    one, other = map(heard, CARDS)
    assert [one[seat] == other[seat] for seat in (*OTHERS, 1)] == [True, True, True, False]
    assert json.loads(one[None][0])["state"]["leaders"][1]["schemes"] == ["hidden"]


@pytest.mark.parametrize("size", [(1280, 720), pytest.param((390, 844), marks=pytest.mark.full)])
def test_in_browsers_frames(hosted, size, soak):
    """On a clock of the test's own, since real time would cut animations at other frames."""

    def heard(card):
        random.seed(1)  # Debris tumbles at random.
        table, guests, frames = dealt(hosted, card), {}, {}
        for seat in (1, *OTHERS):
            guests[seat], frames[seat] = Guest(partial(show_to_guest, table, seat)), []
            guests[seat].receive({"type": "hello", "number": 1, "size": size})
            guests[seat].app.dialogs.clear()

        def show(seat):
            for _ in range(2):
                guests[seat].update(0.1)
                frames[seat] += guests[seat].outgoing()

        def look_around(seat):
            """Open whatever can be opened, and ask for a hint."""
            guest, before = guests[seat], table.version
            guest.receive({"type": "key", "number": 2, "name": "H", "down": True})
            guest.receive({"type": "key", "number": 2, "name": "H", "down": False})
            guest.app.settle()
            show(seat)
            for control in guest.app.frame().controls:
                if seat != 1 and table.version == before:
                    guest.receive({"type": "press", "number": 3, "key": control.key})
                    show(seat)
                    guest.app.dialogs.clear()

        for seat in guests:
            look_around(seat)
        for _ in range(soak(6, 60)):
            seat, line = next_line(table)
            assert guests[seat].app.screen.play(line)
            for seat in guests:
                show(seat)
        for guest in guests.values():
            guest.close()
        return frames

    one, other = map(heard, CARDS)
    assert [one[seat] == other[seat] for seat in (*OTHERS, 1)] == [True, True, True, False]
