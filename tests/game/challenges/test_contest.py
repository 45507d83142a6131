"""Par, medals, and friends' results from a chat to the tables."""

from datetime import date

import pytest

from ecs import InputError
from ecs.turns.referee import Referee
from game.challenges import contest, daily, proofs
from game.challenges.chats import MOST_PASTED, MOST_RESULTS, results_in
from game.challenges.contest import Result
from game.challenges.proofs import Manner, claim_in, proof_of, result_line
from game.challenges.umpire import Umpire
from game.controls.actions import Action
from game.storage.contest import CONTEST, Entry
from game.storage.dailies import DAILIES
from tests.game.screens.test_modes_and_endings import Menus
from tests.robustness.games import CATALOG, GAMES
from tests.samples.write_samples import SAMPLES

pytestmark = pytest.mark.skipif("borderlines" not in GAMES, reason="that game is not installed")
DAY = date(2026, 12, 30)
LINES = (SAMPLES / "proof-1/many-days.txt").read_text("ascii").splitlines()
WON, DAY_BEFORE = "\n".join(LINES[2:4]), "\n".join(LINES[4:6])
LOST = (SAMPLES / "proof-2/borderlines.txt").read_text("ascii").strip()


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    def set_to(day):
        monkeypatch.setattr(daily, "today", lambda: day)

    set_to(DAY)
    return set_to


@pytest.fixture
def menus():
    menus = Menus()
    yield menus
    menus.app.quit()


def checked(text):
    (umpire := Umpire(CATALOG)).check(text)
    umpire.work()
    return [verdict.words for verdict in umpire.verdicts]


def given_up(manner):
    match = daily.daily_game(CATALOG, "borderlines", DAY).start()
    Referee(match).resign()
    return result_line(match, manner), proof_of(CATALOG, match, manner)


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "  "])
@pytest.mark.parametrize(
    "label",
    [
        "{}: ",
        "[30/12/2026, 09:14:07] {}: beat this\n",
        "30/12/2026, 09:14 - {}: ",
        "12/30/26, 9:14\u202fAM - {}: ",
        "09:14 <{}> ",
        "{} \u2014 Today at 9:14 AM\n",
        "{}, [30.12.2026 09:14]\n",
        "{}  9:14 AM\n",
    ],
)
def test_a_chat_says_whose_each_result_is(label, line_break):
    said = [("Ana María", WON), ("Bo", "nice one"), ("Чен", LOST)]
    chat = "\n".join(label.format(name) + words for name, words in said)
    found = results_in(chat.replace("\n", line_break))
    assert [one.name for one in found] == ["Ana María", "Чен"]
    assert [claim_in(one.code).score for one in found] == [3000, 200]
    assert [one.line.split()[-1] for one in found] == ["3000", "200"]


def test_a_signature_goes_before_the_chats_label_and_stays_text():
    line, code = WON.splitlines()
    chat = f"Bo: look\n> {line} | 3-day streak | by <b>A\x1b[2J\u202e\n> `{code[:9]}\n> {code[9:]}`"
    assert checked(chat) == ["It is in the table, as <b>A [2J's."]


def test_a_line_with_no_code_is_not_taken_for_the_next_persons():
    assert checked(f"Ana: {LINES[2]}\nBo: {LOST.splitlines()[1]}") == [
        "It is in the table, as Bo's."
    ]


def test_each_result_has_its_own_verdict():
    practice = "\n".join(given_up(Manner(practice=True)))
    chat = [
        f"Ana: {WON}",
        f"Bo: {WON}",
        f"ana: {LOST}",
        f"Cy: {DAY_BEFORE.replace('score 2940', 'score 9999')}",
        f"Di: {DAY_BEFORE[:-9]}",
        f"Ed: {practice.replace(' | practice', '')}",
        f"Flo: {LINES[0]}\n{LINES[1]}",
        f"Gus: {DAY_BEFORE}",
    ]
    wanted = ["as Ana's", "already, as Ana's", "first stands", "does not match", "cut short"]
    wanted += ["Practice", "has not begun", "as Gus's"]
    for words, part in zip(checked("\n".join(chat)), wanted, strict=True):
        assert part in words
    assert [entry.name for entry in CONTEST.load()[0].friends] == ["Gus", "Ana"]


def test_results_with_no_name_are_told_apart():
    assert checked(f"{WON}\n{LOST}") == [f"It is in the table, as Friend {n}'s." for n in (1, 2)]


def test_hints_are_in_the_code_even_if_the_line_is_edited():
    line, code = given_up(Manner("some"))
    checked(f"{line.replace(' | with hints', '')}\n{code}")
    assert CONTEST.load()[0].friends[0].line.endswith("| score 200 | with hints")


def test_a_code_of_a_game_that_is_missing_is_not_called_forged():
    start = f"TD1.chess.{DAY}.5."
    (words,) = checked(start + proofs._sealed(start, b"x"))
    assert words.startswith("The code cannot be checked here: unknown game 'chess'")
    assert "forged" not in words


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("hello", "no daily code"),
        ("x" * (MOST_PASTED + 1), "200,000 letters"),
        (WON * (MOST_RESULTS + 1), "200 results"),
    ],
    ids=["none", "long", "many"],
)
def test_the_limits(text, complaint):
    with pytest.raises(InputError, match=complaint):
        results_in(text)


def line(score, result="won", more=""):
    return f"Tilewright daily {DAY} | Game: A | B | {result} in turn 3 | score {score}{more}"


@pytest.mark.parametrize(
    ("said", "medal"),
    [
        (line(200), "gold"),
        (line(199, more=" | with hints | 2-day streak"), "silver"),
        (line(180), "silver"),
        (line(140), "bronze"),
        (line(139), None),
        (line(300, "lost"), "bronze"),
        (line(300, more=" | with hints on most moves"), None),
    ],
)
def test_medals_against_a_par_of_200(said, medal):
    assert Result.of(said).medal(200) == medal


def test_the_day_is_ranked_by_score_and_the_week_by_medals():
    monday, sunday_before = date(2026, 12, 28), date(2026, 12, 27)
    entries = [
        Entry(DAY, "g", "Cy", line(900, more=" | with hints on most moves"), ""),
        Entry(DAY, "g", "", line(180), ""),
        Entry(DAY, "g", "Bo", line(180), ""),
        Entry(DAY, "g", "Ana", line(200), ""),
        Entry(monday, "g", "bo", line(185), ""),
        Entry(sunday_before, "g", "Ana", line(200), ""),
    ]
    placings = contest.day_tables(entries, DAY, lambda *_: 200)["g"]
    assert [(p.place, p.entry.name) for p in placings] == [
        (1, "Ana"),
        (2, ""),
        (2, "Bo"),
        (4, "Cy"),
    ]
    week = contest.week_table(entries, DAY, lambda *_: 200)
    assert [(t.name, t.points) for t in week] == [("bo", 4), ("Ana", 3), ("", 2), ("Cy", 0)]


def test_no_screen_waits_for_a_par_and_it_is_found_once():
    umpire = Umpire(CATALOG)
    assert umpire.par("borderlines", DAY) is None
    umpire.work()
    assert umpire.par("borderlines", DAY) == Umpire(CATALOG).par("borderlines", DAY) == 3000


def test_a_hint_marks_the_result_though_the_game_was_left_and_continued(menus):
    menus.press("Daily game", "Play borderlines")
    menus.app.router.act(Action.HINT)
    assert 'will say "with hints"' in menus.text()
    assert "To win a medal, make as many moves of your own" in menus.text()
    menus.go.main_menu()
    menus.press("Daily game", "Play borderlines")
    for _ in range(40):
        menus.app.screen.play("end")
    assert "No medal: 2,800 short of par" in menus.text()
    first = DAILIES.load()[0].attempt("borderlines", DAY)
    assert first.line.endswith("| with hints")
    assert claim_in(first.code).manner == Manner("some")
    menus.press("Practise")
    assert "Practice: only the first attempt" in menus.text()


def test_a_chat_is_pasted_and_a_result_renamed_and_removed(menus):
    menus.app.copy(f"Ana: {WON}\nBo: {LOST}")
    menus.press("Daily game", "Paste and check")
    assert "Proven: 2 of 2" in menus.text()
    menus.press("OK", "Result borderlines Bo", "Rename")
    menus.spots()["Name"].typing.change("Bob")
    menus.press("Save", "Result borderlines Ana", "Remove")
    assert "1 Bob lost in turn 3 200" in menus.text()
    assert [entry.name for entry in CONTEST.load()[0].friends] == ["Bob"]


@pytest.mark.parametrize("pressed_first", [True, False])
def test_a_page_left_open_overnight_starts_the_new_day(menus, clock, pressed_first):
    menus.press("Daily game")
    play = menus.spots()["Play borderlines"]
    clock(tomorrow := date(2027, 1, 1))
    if pressed_first:
        menus.app.router.press(play)
    assert "A new day has begun" in menus.text()
    assert not DAILIES.load()[0].attempts
    menus.press("OK", "Play borderlines-conquest")
    assert DAILIES.load()[0].attempt("borderlines-conquest", tomorrow)
