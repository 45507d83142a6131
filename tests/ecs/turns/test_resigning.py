import pytest

from ecs import Command, PluginFault
from ecs.core.ruleset import Source
from ecs.core.standings import standings, winners
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import encode_save, load_save, save_of
from ecs.kit.plugin import assemble
from ecs.matches.replay import Replay
from ecs.opening import new_match
from ecs.turns.referee import Referee
from game.mods.catalog import Catalog
from tests.ecs import duels
from tests.ecs.duels import nim, relay
from tests.ecs.quarry.helpers import reloaded, snapshot


def table(game, *bots):
    return Referee(duels.start(game, bots=bots))


def results(match):
    return [standing.result for standing in standings(match.world)]


def check_that_it_lasts(match):
    replay = Replay(match.ruleset, match.setup, match.log)
    assert replay.verify(snapshot(match)), replay.problem
    for copy in reloaded(match), load_save(match.ruleset, decode_code(code_of(match))):
        assert (results(copy), copy.state()) == (results(match), match.state())
        assert copy.seats == match.seats


def test_the_last_person_gives_up_on_a_bots_turn_and_the_bot_wins():
    referee = table(nim(take_backs=True), "human", "perfect")
    match = referee.match
    referee.send("take 1")
    outcome = referee.resign()
    assert [event.describe(match.world) for event in outcome.events] == ["Ann gives up."]
    assert (results(match), match.state()["result"]) == (["lost", "won"], "won")
    assert (match.legal(), referee.waiting(), referee.let_bots_play()) == ([], [], [])
    assert referee.undo().error == "The game is over."
    assert referee.resign().error == "The game is over."
    check_that_it_lasts(match)


def test_a_bot_takes_the_seat_which_has_lost_even_if_the_bot_wins():
    referee = table(nim())
    match = referee.match
    assert referee.resign().seat == 0
    assert (match.seats[0].player, results(match)) == ("perfect", ["lost", None])
    while referee.let_bots_play() and referee.waiting():
        referee.send("take 1", [1])
    assert match.world.progress.winners == [0]
    assert (results(match), winners(match.world)) == (["lost", "lost"], [])
    check_that_it_lasts(match)


def test_those_who_passed_are_not_kept_waiting_by_one_who_gave_up():
    referee = table(relay())
    referee.send("rest", [0, 1])
    referee.resign([2])
    referee.let_bots_play()
    assert (referee.match.world.progress.round, referee.waiting()) == (2, [0, 1])


def test_undo_in_a_loaded_game_reads_past_a_resignation_and_stops_there():
    referee = table(relay())
    referee.resign([2])
    assert referee.undo([2]).error == "Giving up cannot be taken back."
    referee.send("run 0", [0])
    loaded = Referee(reloaded(referee.match))
    assert (loaded.undo([0]).ok, loaded.undo([0]).ok, len(loaded.match)) == (True, False, 1)


def test_nobody_gives_up_for_another_or_by_typing_the_logs_line():
    referee = table(nim(), "human", "perfect")
    assert referee.resign([1]).error == referee.resign([]).error != None  # noqa: E711
    assert not referee.send("(resign 1 end)", [0]).ok
    assert len(referee.match) == 0
    assert b"resign" not in encode_save(save_of(referee.match))


def test_a_line_that_fails_gives_the_seat_back():
    referee = table(nim())
    with pytest.raises(PluginFault), referee.all_or_nothing():
        referee.resign([0])
        raise PluginFault("nim", "testing", ValueError())
    assert (referee.match.people(), results(referee.match)) == ([0, 1], [None, None])


def test_a_games_own_resign_is_another_command():
    class Resign(Command, frozen=True):
        form = "resign"

    def register(plugin):
        plugin.commands(Resign)
        plugin.system("draw", lambda world, _: world.progress.finish("drawn"), on=Resign)

    ruleset = assemble(nim(), Source("polite", register=register))
    referee = Referee(new_match(ruleset))
    referee.resign([1])
    assert referee.send("resign", [0]).ok
    assert results(referee.match) == ["drawn", "lost"]
    check_that_it_lasts(referee.match)


@pytest.mark.parametrize(
    ("game", "mods", "players", "expected"),
    [
        ("borderlines", [], 1, ["lost"]),
        ("borderlines", ["borderlines-conquest"], 1, ["lost"]),
        ("siege", [], 2, ["lost", "lost"]),
        ("siege", ["siege-campaign"], 1, ["lost"]),
        ("babel", [], 1, ["lost", "lost"]),
        ("babel", [], 3, ["lost", "won", "won"]),
    ],
)
def test_each_bundled_game_can_be_given_up(game, mods, players, expected):
    ruleset = Catalog().build(game, mods)
    bots = ["human", *["random"] * (players - 1)]
    match = new_match(ruleset, players=players, bots=bots)
    assert Referee(match).resign().ok
    assert (results(match), match.state()["result"]) == (expected, "lost")
    check_that_it_lasts(match)


def test_giving_up_is_told_in_a_sentence_and_not_as_a_defeat_by_the_rules():
    siege, babel = (new_match(Catalog().build(game), players=1) for game in ("siege", "babel"))
    (event,) = Referee(siege).resign().events
    assert event.describe(siege.world) == "White gives up."
    Referee(babel).resign()
    assert babel.ruleset.text(babel.world).endswith("The game was given up.")


def test_an_enemys_moves_so_far_are_shown_first_even_after_a_failure():
    referee, shown = Referee(new_match(Catalog().build("siege"))), []
    match = referee.match
    referee.listeners.append(shown.extend)
    while len(match) == len(shown):
        if referee.enemys_turn:
            referee.run_bots(0)
        else:
            referee.send("end")
    with pytest.raises(OSError, match="full"), referee.all_or_nothing():
        referee.resign()
        raise OSError("the disk is full")
    del shown[len(match) - 1 :]
    referee.resign()
    assert shown == match.outcomes


def test_a_game_that_is_decided_keeps_its_result():
    referee = table(nim())
    referee.match.world.progress.result = "won"
    referee.resign([0])
    referee.resign([1])
    assert referee.match.world.progress.over
    assert results(reloaded(referee.match)) == ["won", "won"]


def test_a_challenge_that_is_given_up_is_lost():
    goal = {"goal": "Take the last.", "when": ["left == 0"], "bots": ["human", "perfect"]}
    match = duels.start(nim(), scenario={"challenge": goal})
    Referee(match).resign()
    assert (results(match)[0], match.state()["result"]) == ("lost", "lost")
    check_that_it_lasts(match)
