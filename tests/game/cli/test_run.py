"""`tilewright run` and `tilewright replay --verify`."""

import json
from pathlib import Path

import pytest

from tests.game.ladder import install_meddler

RUN = "run ladder --seed 1 --set gust=0 --json"


def kinds(reply):
    return [event["type"] for event in reply["events"]]


def test_one_reply_at_the_start_and_one_for_each_command(cli):
    typed = "\n# a comment\n  STEP  # why not\nfly\nUndo\nundo\n"
    start, stepped, refused, undone, too_far = cli(RUN, stdin=typed).replies
    assert list(start) == ["ok", "error", "state", "legal", "events", "waiting", "standings"]
    assert start["legal"] == ["step", "leap", "pray 0", "pray 1"]
    assert (stepped["ok"], stepped["error"], kinds(stepped)) == (True, None, ["climbed"])
    assert (refused["ok"], refused["state"], refused["events"]) == (False, stepped["state"], [])
    assert "unknown command 'fly'" in refused["error"]
    assert undone == start
    assert not too_far["ok"]


def test_a_reply_waits_for_bots_and_enemies_and_holds_their_events(cli):
    start, reply = cli(f"{RUN} --bots Bold,human", stdin="leap").replies
    assert kinds(start) == ["climbed"]
    assert kinds(reply) == ["climbed", "blew", "climbed"]
    assert reply["state"]["round"] == 2


def test_bots_alone_play_to_the_end_or_the_last_round(cli):
    [end] = cli(f"{RUN} --bots steady,bold").replies
    assert (end["state"]["result"], end["legal"]) == ("won", [])
    [stopped] = cli(f"{RUN} --bots steady,bold --max-rounds 1").replies
    assert (stopped["state"]["result"], stopped["state"]["round"]) == (None, 2)


@pytest.mark.parametrize("seat", ["1", "ELM"])
def test_a_view_hides_state_commands_and_events(cli, seat):
    _, theirs, mine = cli(f"{RUN} --view {seat}", stdin="pray 0\npray 1").replies
    assert [climber["wish"] for climber in mine["state"]["climbers"]] == [None, 8]
    assert mine["legal"] == ["pray 1"]
    assert (kinds(theirs), kinds(mine)) == ([], ["prayed"])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_input_reads_the_same_however_it_was_saved(cli, encoding, ending):
    typed = ending.join(["step", "# caf\u00e9", "leap", ""]).encode(encoding)
    assert cli(RUN, stdin=typed) == cli(RUN, stdin="step\nleap")


def test_unreadable_lines_are_refused_and_play_goes_on(cli):
    typed = b"step\n\xff\xfe\x80\n" + b"x" * 300_000 + b"\n\x00\x1b[2J\nstep"
    oks = [reply["ok"] for reply in cli(RUN, stdin=typed).replies]
    assert oks == [True, True, False, False, False, True]


def test_a_code_and_a_save_go_on_alike(cli):
    *_, coded, onward = cli(RUN, stdin="leap\ncode\nleap").replies
    cli(f"{RUN} --save deep/a.json", stdin="leap")
    for start in (["--code", coded["code"]], ["--load", "deep/a.json"]):
        assert cli("run ladder --json", *start, stdin="leap").replies[-1] == onward


@pytest.mark.parametrize("seat", [0, 2], ids=["in the player's command", "in the enemy's reply"])
def test_a_fault_is_a_refused_line_that_names_the_mod(cli, home, seat):
    body = f"print('noise'); 1 / (world.progress.active != {(seat + 1) % 3})"
    install_meddler(home, "gremlin", "leap", body)
    ran = cli(f"{RUN} --mod gremlin --bots human,bold --save a.json", stdin="step\nleap\nundo")
    start, stepped, faulted, undone = ran.replies
    assert (ran.status, faulted["ok"], faulted["state"]) == (0, False, stepped["state"])
    assert faulted["error"].startswith("gremlin failed")
    assert undone == start
    assert json.loads(Path("a.json").read_text())["log"] == []


def test_the_text_form_tells_the_story(cli):
    out = cli("run ladder --set top=2", stdin="fly\nstep\nstep").out
    assert "Commands: step, leap, pray SEAT, undo, resign, code" in out
    assert "Refused: unknown command" in out
    assert "Ash climbs 1" in out
    assert "The game is won. Score: 2." in out


def test_verify_passes_a_true_save_and_names_where_a_false_one_diverges(cli):
    cli("run borderlines --save a.json", stdin="end\nrecruit\nend")
    assert "3 commands" in cli("replay a.json --verify").out
    Path("b.json").write_text(Path("a.json").read_text().replace('"recruit",', '"build farm",'))
    assert "command 2, 'build farm', diverges" in cli("replay b.json --verify").complaint


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "world.progress.round = 0",
            "gremlin left a position that would not load: progress: round",
        ),
        ("world.progress.shared = object()", "would not load: progress: Encoding objects"),
        ("world.emit(Said(object()))", "Encoding objects of type object"),
    ],
)
def test_a_line_that_leaves_something_unsavable_is_taken_back(cli, home, body, cause):
    install_meddler(home, "gremlin", "pray", body)
    ran = cli(f"{RUN} --mod gremlin --save a.json", stdin="step\npray 0\nstep")
    _, stepped, faulted, onward = ran.replies
    assert (faulted["state"], onward["ok"]) == (stepped["state"], True)
    assert cause in faulted["error"]
    assert "2 commands" in cli("replay a.json --verify --mod ladder,gremlin").out


def test_undo_and_code_take_no_more_words(cli):
    errors = [reply["error"] for reply in cli(RUN, stdin="step\nUndo 2\ncode please").replies]
    assert errors == [None, None, "write it as: undo", "write it as: code"]


def test_a_game_that_safe_leaves_out_is_refused_with_that_reason(cli):
    assert "--safe leaves out" in cli("--safe run ladder").complaint


@pytest.mark.parametrize("card", ["common-tongue", "frenzied-works"])
def test_a_seat_cannot_try_a_bots_card(cli, tmp_path, card):
    scenario = tmp_path / "hand.json"
    leaders = [{}, {"schemes": [card]}]
    position = {"step": "confusion", "confusion": "silent-workshops", "leaders": leaders}
    scenario.write_text(json.dumps(position))
    command = f"run babel --json --view 0 --bots human,merchant --scenario {scenario}"
    _, reply = cli(command, stdin="play common-tongue 1").replies
    assert reply["error"] == "That is for another seat to decide."
