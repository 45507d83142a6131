from typing import Annotated

import pytest

from ecs import (
    CardPile,
    CurrentPhase,
    InputError,
    Move,
    Phase,
    Pick,
    PluginFault,
    Purse,
    Role,
    Stream,
    Table,
    Track,
)
from ecs.core.ruleset import Source
from ecs.core.standings import standings
from ecs.formats.saves import decode_save, encode_save, save_of, setup_of
from ecs.kit.plugin import assemble
from ecs.matches.handover import hand_over
from ecs.matches.resuming import resume_match
from ecs.opening import new_match
from ecs.turns.referee import Referee
from game.testing import play
from tests.ecs.kit.tabletops import Bid, Earn, Grab, Spend, coins, game, start

EARN, GRAB = Phase("earn", [Earn], "Earn some coins."), Phase("grab", [Grab])


def where(match):
    progress = match.world.progress
    return progress.round, progress.active, match.world.one(CurrentPhase).name


def lines(match, seat=None):
    return list(map(str, match.legal(seat)))


def results(match):
    return [standing.result for standing in standings(match.world)]


def test_phases_follow_in_order_and_then_the_next_seat_plays():
    match = start(game(EARN, GRAB), players=2)
    assert lines(match) == ["earn 1", "earn 2"]
    assert match.play("grab axe").error == "Not now. Earn some coins."
    assert match.play("earn 1 as 1").error == "It is Ada's turn."
    seen = []
    for _ in range(4):
        match.play(match.legal()[0])
        seen.append(where(match))
    assert seen == [(1, 0, "grab"), (1, 1, "earn"), (1, 1, "grab"), (2, 0, "earn")]


def test_a_phase_repeats_while_it_has_moves_and_is_skipped_with_none():
    match = start(game(Phase("spend", [Spend], times=None), EARN), players=2)
    assert where(match) == (1, 0, "earn")
    play(match, "earn 2", "earn 1", "spend")
    assert where(match) == (2, 0, "spend")
    play(match, "spend")
    assert where(match) == (2, 0, "earn")


def test_free_moves_do_not_count_and_done_ends_an_optional_phase():
    class Peek(Move, frozen=True):
        free = True

    match = start(game(Phase("earn", [Earn, Peek], times=2, optional=True)))
    play(match, "peek", "earn 1", "peek")
    assert where(match) == (1, 0, "earn")
    play(match, "earn 1", "done")
    assert (where(match), coins(match.world)) == ((1, 2, "earn"), [2, 0, 0])


def test_an_end_chooses_what_follows():
    def again(world, moves):
        return "earn" if moves[world.progress.active].count == 1 else None

    match = start(game(Phase("earn", [Earn], end=again, then="next turn"), GRAB))
    play(match, "earn 1", "earn 1", "earn 2")
    assert (where(match), coins(match.world)) == ((1, 1, "earn"), [4, 0, 0])


@pytest.mark.parametrize(
    ("earned", "tie_break", "expected"),
    [
        ("221", None, ["drawn", "drawn", "lost"]),
        ("221", lambda world, seat: seat, ["lost", "won", "lost"]),
        ("211", None, ["won", "lost", "lost"]),
    ],
)
def test_the_last_round_is_played_out_and_ties_are_broken_or_shared(earned, tie_break, expected):
    match = start(game(EARN, last_round=lambda w: max(coins(w)) >= 2, tie_break=tie_break))
    told = [event.describe(match.world) for event in play(match, f"earn {earned[0]}")]
    assert told == ["This is the last round."]
    play(match, f"earn {earned[1]}", f"earn {earned[2]}")
    assert results(match) == expected


def test_open_teams_add_up_their_scores():
    def teams(plugin):
        plugin.roles(lambda w, seats: [Role(f"s{n}", "ns"[n % 2]) for n in seats], secret=False)

    match = start(game(EARN, more=teams, last_round=lambda world: True), players=4)
    play(match, "earn 2", "earn 2", "earn 1", "earn 2")
    assert results(match) == ["lost", "won", "lost", "won"]
    assert match.state(0)["cast"]["teams"] == list("nsns")


@pytest.mark.parametrize(("secret", "unknown"), [(True, 2), (False, 0)])
def test_a_mods_roles_are_as_secret_as_the_mod_says(secret, unknown):
    def roles(secret):
        return lambda plugin: plugin.roles(lambda w, seats: list(map(Role, "abc")), secret=secret)

    match = start(game(EARN, more=roles(not secret)), Source("masks", register=roles(secret)))
    assert match.state(0)["cast"]["roles"].count("?") == unknown


def test_a_game_in_which_nobody_can_move_ends_on_its_scores():
    match = start(game(GRAB), players=2)
    while match.legal():
        match.play(match.legal()[0])
    assert (len(match), results(match)) == (6, ["drawn", "drawn"])
    assert where(match)[:2] == (3, 1)


def test_choices_made_at_once_stay_hidden_until_all_are_in():
    bids = {}
    match = start(game(Phase("bid", [Bid], who="all", end=lambda w, moves: bids.update(moves))))
    referee = Referee(match)
    assert referee.send("bid 3", [1]).ok
    assert referee.send("bid 1", [1]).error == "You have chosen already."
    assert not referee.send("bid 1 as 0", [2]).ok
    assert match.state(1)["phase"]["chosen"] == ["", "bid 3", ""]
    assert match.state(0)["phase"]["chosen"] == ["", "?", ""]
    assert referee.waiting(match.view(0)) == [0, 2]
    play(match, "bid 0", "bid 2")
    assert {seat: bid.coins for seat, bid in bids.items()} == {0: 0, 1: 3, 2: 2}
    assert (where(match), match.undoable) == ((2, 1, "bid"), 0)
    assert match.log.lines == ["bid 3 as 1", "bid 0 as 0", "bid 2 as 2"]


def test_a_sample_makes_up_the_choices_that_it_cannot_see():
    guessed = set()
    match = start(game(Phase("bid", [Bid], who="all", end=lambda w, m: guessed.add(m[1].coins))))
    play(match, "bid 3 as 1", "bid 0 as 2")
    for seed in range(30):
        play(match.view(0).sample(Stream(seed, "sample")), "bid 0")
    assert guessed == {0, 1, 2, 3}


def test_of_two_who_choose_one_card_the_seat_nearer_the_turn_gets_it():
    market = {"name": "market", "cards": ["axe", "bow"]}
    scenario = {"active": 1, "piles": [market]}
    match = start(game(Phase("grab", [Grab], who="all")), scenario=scenario)
    events = play(match, "grab axe as 0", "grab bow as 1", "grab axe as 2")
    hands = [CardPile.of(match.world, "hand", seat).cards for seat in range(3)]
    assert hands == [[], ["bow"], ["axe"]]
    assert [len(match.view(seat).events(events)) for seat in range(3)] == [1, 0, 0]


def test_a_secret_group_waits_for_everybody_and_an_open_one_for_itself():
    def odd(world, seat):
        return seat == 1

    match = start(game(Phase("earn", [Earn], who=odd, secret=True)))
    assert [lines(match, seat) for seat in (0, 1)] == [
        ["done as 0"],
        ["earn 1 as 1", "earn 2 as 1"],
    ]
    assert Referee(match).waiting(match.view(0)) == [0, 1, 2]
    play(match, "earn 2 as 1", "done as 0")
    assert (coins(match.world), match.state(2)["phase"]["chosen"]) == ([0, 0, 0], ["?", "?", ""])
    play(match, "done as 2")
    assert coins(match.world) == [0, 2, 0]
    assert Referee(start(game(Phase("earn", [Earn], who=odd)))).waiting() == [1]


def test_a_secret_phase_for_all_does_not_tell_who_has_a_move():
    scenario = {"purses": [{"seat": 1, "tokens": {"coin": 1}}]}
    match = start(game(Phase("spend", [Spend], who="all", secret=True)), scenario=scenario)
    assert lines(match) == ["spend as 1", "done as 0", "done as 2"]


def test_a_mod_adds_a_move_to_a_phase_or_one_for_any_time():
    class Boast(Move, frozen=True):
        pass

    def register(plugin):
        plugin.phases(Phase("earn", [Bid]))
        plugin.commands(Boast)

    match = start(game(EARN, GRAB), Source("more", register=register))
    play(match, "boast", "bid 2", "boast")
    assert where(match) == (1, 0, "grab")


def test_mistakes_in_a_declaration_are_named():
    class Say(Move, frozen=True):
        word: str

    with pytest.raises(PluginFault, match=r"Say\.word: say what it may hold"):
        start(game(Phase("say", [Say])))
    with pytest.raises(InputError, match="unknown phase 'ern'; did you mean 'earn'"):
        start(game(Phase("earn", [Earn], then="ern")))
    with pytest.raises(TypeError, match="a secret one needs who"):
        Phase("night", secret=True)
    with pytest.raises(TypeError, match="thing must be a function"):
        Annotated[str, Pick("market")]


def test_a_prompt_is_always_given_a_seats_view():
    def prompt(view):
        return f"You have {Purse.of(view, view.seat)['coin']}, {view.names[view.seat]}."

    match = start(game(Phase("earn", [Earn], prompt), GRAB))
    assert Referee(match).send("grab axe", [0]).error == "Not now. You have 0, Ada."
    assert match.play("grab axe").error == "Not now. Earn."
    assert match.ruleset.text(match.world).endswith("Ada: You have 0, Ada.")


def test_each_size_of_table_has_the_faces_of_its_own_roles():
    def cast(plugin):
        plugin.roles(
            lambda w, seats: [Role(name) for name in ("ace", "bard", "cook")][: len(seats)]
        )

    ruleset = assemble(game(EARN, more=cast))
    texts = [ruleset.text(new_match(ruleset, players=count).world) for count in (2, 3)]
    assert ["Cook" in text for text in texts] == [False, True]


def test_an_enemys_seat_is_not_asked_and_gets_no_parts():
    def beast(plugin):
        plugin.table(Table((2,), ("Ada", "Bo"), enemies={"Beast": "random"}))

    def register(plugin):
        plugin.parts(lambda world, seats: [Track("fear", 3, seat) for seat in seats])

    source = game(Phase("bid", [Bid], who="all"), more=beast)
    match = start(source, scenario={"phase": {"name": "bid", "waiting": [1]}})
    play(match, "bid 1")
    assert match.state()["phase"]["waiting"] == [0, 1]
    joined = hand_over(match, assemble(source, Source("fear", register=register)))
    assert [track.seat for track in joined.world.all(Track)] == [0, 1]
    assert joined.world.names == ["Ada", "Bo", "Beast"]


@pytest.mark.parametrize("ending", ["given up", "goal", "last round"])
def test_a_game_that_ends_while_all_are_choosing_is_saved_and_is_a_scenario(ending):
    source = game(Phase("bid", [Bid], who="all"), last_round=lambda world: world.progress.round > 1)
    goal = {"challenge": {"when": ["round >= 2"]}} if ending == "goal" else None
    match = start(source, players=2, scenario=goal)
    if ending == "given up":
        play(match, "bid 1")
        assert Referee(match).resign(None).ok
    while not match.world.progress.over:
        play(match, "bid 1")
    save = decode_save(encode_save(save_of(match)).decode())
    loaded = resume_match(match.ruleset, setup_of(match.ruleset, save), save.snapshot)
    assert loaded.state() == match.state()
    state = {key: value for key, value in match.state().items() if key != "challenge"}
    assert new_match(match.ruleset, players=2, scenario=state).state()["piles"] == state["piles"]
