"""What holds throughout any game, on every preset and at every table size."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs import Position, Stream
from ecs.core.snapshot import check_position
from ecs.turns.referee import Referee
from plugins.babel import api
from plugins.babel.indexes.invaders import Invaders
from tests.plugins.babel.positions import (
    PRESETS,
    RICH,
    new,
    roster,
)

STEPS = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0)}
FACING = dict(zip("nesw", "swne", strict=True))
CORNERS = {"nw": (0, 1), "ne": (1, 1), "se": (1, 0), "sw": (0, 0)}


def beside(at):
    return [(side, (at[0] + dx, at[1] + dy)) for side, (dx, dy) in STEPS.items()]


def flood(starts, steps):
    """Each place that can be reached, with its distance."""
    distance, waiting = dict.fromkeys(starts, 0), list(starts)
    for here in waiting:
        for there in steps(here):
            if there not in distance:
                distance[there] = distance[here] + 1
                waiting.append(there)
    return distance


def bank_steps(board, dry_banks):
    """The steps between banks, worked out afresh on a grid of quarters."""
    walkable = {(0, 0): ""} | {
        at: tile["river"]
        for at, tile in board.items()
        if tile["terrain"] != "lake" and (dry_banks or not tile["river"])
    }
    names, owner = list(CORNERS), {}
    for at, river in walkable.items():
        joins = [
            {names[n], names[(n + 1) % 4]} for n, side in enumerate("nesw") if side not in river
        ]
        for name, (dx, dy) in CORNERS.items():
            bank = flood([name], lambda q, joins=joins: [o for j in joins if q in j for o in j])
            owner[2 * at[0] + dx, 2 * at[1] + dy] = at, min(bank, key=names.index)
    steps = {spot: set() for spot in owner.values()}
    for quarter, spot in owner.items():
        steps[spot] |= {
            owner[q] for _, q in beside(quarter) if q in owner and owner[q][0] != spot[0]
        }
    return steps


def check_indexes_against_the_page(world, board, steps):
    routes = world.index(api.Routes)
    assert {spot: set(ways) for spot, ways in routes.steps.items()} == steps
    assert routes.distance == flood([api.FOUNDATION], steps.get)
    edge = {there for at in [*board, (0, 0)] for _, there in beside(at)} - {*board, (0, 0)}
    assert set(world.index(api.Board).frontier) == edge

    def alike(at):
        return [
            t for _, t in beside(at) if t in board and board[t]["terrain"] == board[at]["terrain"]
        ]

    for at in board:
        assert sorted(api.feature_at(world, at).squares) == sorted(flood([at], alike))
    heads = [(0, 1)]
    if world.values(api.Values).river_any_side:
        heads = [
            at for side, at in beside((0, 0)) if at in board and FACING[side] in board[at]["river"]
        ]
    water = flood(
        heads, lambda at: [t for s, t in beside(at) if s in board[at]["river"] and t in board]
    )
    assert world.index(api.Water).distance == {at: n + 1 for at, n in water.items()}


def check_indexes_against_a_rebuild(world):
    def features(index):
        every = [feature for group in index.of.values() for feature in group]
        return [(f.squares, sorted(f.harvesters), sorted(f.towers)) for f in every]

    live, rebuilt = vars(world.index(api.Board)), vars(api.Board(world))
    assert {k: list(v.items()) for k, v in live.items()} == {
        k: list(v.items()) for k, v in rebuilt.items()
    }
    routes = world.index(api.Routes), api.Routes(world)
    live, rebuilt = ({spot: one.onward(spot) for spot in one.steps} for one in routes)
    assert live == rebuilt
    assert vars(routes[0]) == vars(routes[1])
    assert world.index(api.Water).distance == api.Water(world).distance
    assert features(world.index(api.Features)) == features(api.Features(world))
    assert list(world.index(Invaders).by_id) == list(Invaders(world).by_id)


def check_the_whole_position(match, moves):
    world, state = match.world, match.state()
    board = {tuple(tile["at"]): tile for tile in state["tiles"]}
    for at, tile in board.items():
        for side, there in beside(at):
            if there in board:
                assert (side in tile["river"]) == (FACING[side] in board[there]["river"])
    steps = bank_steps(board, world.values(api.Values).dry_banks)
    assert all(move.to in steps[move.start] for move in moves)
    check_indexes_against_the_page(world, board, steps)
    check_indexes_against_a_rebuild(world)
    check_position(world)
    placed = sum(len(state[key]) for key in ("tiles", "buildings", "walls", "beacons", "hosts"))
    assert len(world.each(Position)) == placed
    setup = match.setup
    twin = new(
        scenario=state, preset=setup.preset, players=setup.players, values=setup.values, seed=99
    )
    assert twin.state() == state


def check_this_moment(match, ledger):
    world = match.world
    assert bool(match.legal()) != world.progress.over
    for one in world.all(api.Leader):
        assert min(one.goods.values()) >= 0
        assert one.prestige == ledger["Prestige by source", one.seat]
        gained = ledger["Resources earned", one.seat] - ledger["Resources spent", one.seat]
        assert sum(one.goods.values()) == ledger["start", one.seat] + gained
    schemes, confusion = world.one(api.SchemeDeck), world.one(api.ConfusionDeck)
    in_hand = [card for hand in world.all(api.Hand) for card in hand.cards]
    assert list(Counter(schemes.pile + schemes.discards + in_hand).values()) == [2, 2, 2]
    cards = len(confusion.pile + confusion.discards) + bool(world.one(api.Round).confusion)
    assert cards == (6, 8, 9)[world.one(api.Babel).stage - 1]


def watch(match, outcomes, every):
    world, moves = match.world, []
    ledger = Counter(
        {("start", one.seat): sum(one.goods.values()) for one in world.all(api.Leader)}
    )
    for outcome in outcomes:
        assert outcome.ok
        assert match.parse(str(outcome.command)) == outcome.command
        for event in outcome.events:
            assert event.describe(world) or isinstance(event, api.TileDrawn)
            for figure in event.figures():
                ledger[figure.group, figure.seat] += figure.amount
        moves += [event for event in outcome.events if isinstance(event, api.HostMoved)]
        check_this_moment(match, ledger)
        if len(match) % every == 0:
            check_the_whole_position(match, moves)
    check_the_whole_position(match, moves)


def random_play(match, seed, commands):
    """Picks a kind of command first, so that the rare kinds get played."""
    dice = Stream(seed, "test")
    while len(match) < commands and (listed := match.legal()):
        kind = dice.choice(list(dict.fromkeys(map(type, listed))))
        yield match.play(dice.choice([command for command in listed if type(command) is kind]))


WET = {"terrain": {"lake": {"weight": 8}, "hills": {"rivers": {"bend": 40, "tee": 30}}}}


@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_random_play(preset, players, soak):
    @settings(derandomize=True, deadline=None, database=None, max_examples=soak(3, 15))
    @given(st.integers(0, 10**6), st.sampled_from([1, 2, 3]), st.sampled_from([{}, WET]))
    def holds(seed, stage, values):
        leaders = [RICH | {"army": 3}] * max(2, players)
        scenario = {"stage": stage, "leaders": leaders} if stage > 1 else None
        match = new(seed=seed, preset=preset, players=players, values=values, scenario=scenario)
        watch(match, random_play(match, seed, soak(110, 250)), every=soak(23, 7))

    holds()


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_bot_play(preset, players, soak):
    for seed in range(soak(1, 4)):
        match = new(seed=seed, preset=preset, bots=roster(seed + players, players), players=players)
        watch(match, Referee(match, 50).bot_turns(), every=soak(97, 19))


def test_the_list_and_the_refusals_agree():
    match = new(
        seed=3, scenario={"stage": 3, "leaders": [RICH | {"army": 4}] * 3, "babel": [0] * 9}
    )
    ever = {}
    for _ in random_play(match, 3, 120):
        listed = match.legal()
        ever |= dict.fromkeys(listed)
        assert len(set(listed)) == len(listed)
        assert {one for one in ever if match.world.refusal(one) is None} == set(listed)
        offered = {one.name for one in listed if isinstance(one, api.Action)}
        assert {name for name in api.ACTIONS if not api.unavailable(match.world, name)} == offered
    assert len({type(one) for one in ever}) >= 15


@pytest.mark.parametrize("values", [{}, {"wrath": 3, "wrath_climax": True}])
def test_actions_listed_in_one_pass_are_those_of_each_kind_in_order(values):
    for seed in range(3):
        scenario = {"leaders": [RICH] * 3, "babel": [0] * 4 * seed}
        match = new(seed=seed, values=values, scenario=scenario)
        for _ in random_play(match, seed, 150):
            assert match.legal() == match.world.legal(*match.ruleset.commands)
