"""BABEL through `run`'s lines, with a named sender."""

import pytest

from game.lines import Conversation
from game.table.table import Table
from game.testing import start


def confused(*hands, view=None, **options):
    leaders = [{"schemes": list(cards)} for cards in hands]
    position = {"step": "confusion", "confusion": "lost-ledgers", "first": 0, "leaders": leaders}
    conversation = Conversation(Table(start("babel", scenario=position, **options)), view)
    return conversation, conversation.begin()


TWO_HANDS = (), ["common-tongue"], ["frenzied-works"]


def test_the_confusion_step_goes_on_when_all_who_hold_a_card_have_passed():
    talk, first = confused(*TWO_HANDS)
    assert first["waiting"] == [1, 2]
    assert talk.answer("@0 continue") == first | {"events": []}
    assert talk.answer("@sargon continue") == first | {"events": [], "waiting": [1]}
    last = talk.answer("@ 1  CONTINUE")
    assert (last["state"]["step"], last["waiting"]) == ("place", [0])
    assert talk.table.match.log.lines == ["continue"]


def test_a_bare_line_passes_for_all_the_people():
    talk, _ = confused(*TWO_HANDS)
    assert talk.answer("continue")["state"]["step"] == "place"


def test_a_step_that_waits_for_no_person_goes_on_at_anybodys_word():
    talk, first = confused((), (), ["frenzied-works"], bots=["human", "human", "merchant"])
    assert first["waiting"] == [0]
    assert talk.answer("@1 continue")["state"]["step"] == "place"


def test_another_seats_card_gets_one_and_the_same_refusal():
    talk, first = confused(*TWO_HANDS, view=0)
    tried = [talk.answer(f"@0 play common-tongue {seat}") for seat in (1, 2)]
    assert tried[0] == tried[1]
    assert (tried[0]["ok"], tried[0]["state"]) == (False, first["state"])


def test_a_card_is_credited_to_its_holder():
    talk, _ = confused(*TWO_HANDS)
    assert talk.answer("@1 play common-tongue 1")["ok"]
    assert talk.table.match.outcomes[-1].seat == 1


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("@", "write it as: @SEAT LINE"),
        ("@0", "write it as: @SEAT LINE"),
        ("@nimrud continue", "unknown seat 'nimrud'; did you mean 'nimrod'?"),
        ("@2 continue", "Sargon is played by a bot"),
    ],
)
def test_a_line_must_name_a_persons_seat(line, error):
    talk, _ = confused(*TWO_HANDS, bots=["human", "human", "merchant"])
    assert talk.answer(line)["error"] == error


def test_babel_stands_for_all_and_the_glory_goes_to_the_most_prestige():
    talk = Conversation(Table(start("babel", players=3, bots=["architect"] * 3)), None)
    reply = talk.begin()
    state = reply["state"]
    assert state["result"] == "won"
    assert [s["score"] for s in reply["standings"]] == [o["prestige"] for o in state["leaders"]]
    assert [s["seat"] for s in reply["standings"] if s["result"] == "won"] == state["winners"]
    assert "lost" in [s["result"] for s in reply["standings"]]
