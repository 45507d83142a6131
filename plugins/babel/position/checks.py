"""Refusing a position that could not arise, and naming the key at fault."""

from collections import Counter
from collections.abc import Collection

from ecs import InputError, Reader, Validate, World, unknown
from plugins.babel.components import (
    Babel,
    Climax,
    ConfusionDeck,
    Hand,
    Host,
    Leader,
    Round,
    SchemeDeck,
    Turn,
    WrathOmens,
    hand,
    leader,
)
from plugins.babel.indexes.invaders import hosts
from plugins.babel.indexes.water import Water
from plugins.babel.position.board_checks import check_board
from plugins.babel.rules.ascent import full_height, stage_at_height
from plugins.babel.rules.attack import die_has_target
from plugins.babel.rules.beacons import beacon_sites, beacons_owed
from plugins.babel.rules.confusion import cards_of_stage, forbidden
from plugins.babel.rules.hosts import on_foundation
from plugins.babel.rules.marching import route
from plugins.babel.rules.steps import TABLE_STEPS
from plugins.babel.rules.strikes import out_of_time
from plugins.babel.rules.tiles import fits_somewhere
from plugins.babel.rules.walls import wall_sites
from plugins.babel.terms import RESOURCES
from plugins.babel.values import Values, Wrath


def validate(world: World, _signal: Validate) -> None:
    for kind in (Babel, Round, Turn, ConfusionDeck, SchemeDeck):
        name = world.ruleset.component_names[kind]
        _require(len(world.each(kind)) == 1, f"{name}: there is exactly one")
    _check_leaders(world)
    check_omens(world)
    check_board(world)
    _check_babel(world)
    _check_cards(world)
    _check_order(world)
    _check_step(world)
    _check_hosts_in_step(world)
    _check_result(world)


def scheme_cards(world: Reader) -> Counter[str]:
    return Counter(dict(sorted(world.values(Values).schemes.items())))


def confusion_cards(world: Reader) -> Counter[str]:
    """Every Confusion card that is in play by the present Stage."""
    stages = range(1, world.one(Babel).stage + 1)
    return Counter(card for stage in stages for card in cards_of_stage(world, stage))


def check_omens(world: Reader) -> None:
    wrath, kinds = world.values(Wrath), world.values(Values).hosts
    dealt = world.all(WrathOmens)
    _require(len(dealt) == bool(wrath.level), "wrath_omens: only a game with wrath has them, once")
    most = bool(wrath.level and wrath.climax)
    _require(len(world.each(Climax)) <= most, "climax_round: it needs wrath and wrath_climax")
    for name in (name for held in dealt for name in held.omens):
        _require_known("wrath_omens", "Omen", name, wrath.omens)
    for name, omen in wrath.omens.items():
        for kind in omen.sends:
            _require_known(f"wrath_omens.{name}.sends", "Host", kind, kinds)


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise InputError(complaint)


def _require_known(key: str, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise InputError(f"{key}: {unknown(what, name, known)}")


def _check_leaders(world: Reader) -> None:
    seats, most = list(range(len(world.names))), world.values(Values).max_army
    seated = [one.seat for one in world.all(Leader)] == [h.seat for h in world.all(Hand)] == seats
    _require(seated, "leaders: there is one for each seat, in order, with a hand")
    for one in world.all(Leader):
        key = f"leaders[{one.seat}]"
        _require(len(one.goods) == len(RESOURCES), f"{key}: each resource needs an amount")
        _require(1 <= one.army <= most, f"{key}.army: an Army has from 1 to {most} dice")


def _check_babel(world: Reader) -> None:
    babel, seats = world.one(Babel), len(world.names)
    height, least = len(babel.pieces), stage_at_height(world, len(babel.pieces))
    _require(all(seat < seats for seat in babel.pieces), "babel: a builder is not at the table")
    _require(height <= full_height(world), f"babel: it is finished at {full_height(world)} pieces")
    _require(babel.stage >= least, f"stage: with {height} pieces it is at least {least}")
    _require(babel.reach >= world.index(Water).reach, "reach: the river is longer than its record")
    _require(not babel.solo or seats == 2, "leaders: one person runs exactly two")
    sent = all(host.id <= babel.hosts_sent for host in world.all(Host))
    _require(sent, "hosts: one has an id that was never given out")
    clear = not (height and on_foundation(world))
    _require(clear, "hosts: one is on the Foundation, but Babel has pieces")


def _check_cards(world: Reader) -> None:
    schemes, deck = world.one(SchemeDeck), world.one(ConfusionDeck)
    held, values = [card for one in world.all(Hand) for card in one.cards], world.values(Values)
    for one in world.all(Hand):
        for n, card in enumerate(one.cards):
            key = f"leaders[{one.seat}].schemes[{n}]"
            _require_known(key, "Scheme", card, values.schemes)
    _require(
        Counter([*held, *schemes.pile, *schemes.discards]) == scheme_cards(world),
        "leaders: their schemes are not all cards that the deck holds, in the copies it has",
    )
    revealed = list(filter(None, [world.one(Round).confusion]))
    for card in revealed:
        stage, known = world.one(Babel).stage, values.confusion
        _require_known("confusion", "card", card, known)
        _require(
            card in confusion_cards(world), f"confusion: {card} is not in the deck at stage {stage}"
        )
    _require(
        Counter([*revealed, *deck.pile, *deck.discards]) == confusion_cards(world),
        "confusion: the cards are not those of this Stage's deck",
    )


def _check_order(world: Reader) -> None:
    progress, this_round, turn = world.progress, world.one(Round), world.one(Turn)
    seats, step = len(world.names), turn.step
    _require(this_round.first < seats, "first: that seat is not at the table")
    known = "pass" not in this_round.taken and all(s < seats for s in this_round.taken.values())
    _require(known, "round: an action is noted that nobody can have taken")
    _require(progress.shared == (step in TABLE_STEPS), f"step: the wrong side decides {step}")
    if step not in ("beacon", "over"):
        _require(turn.under_way != (step in TABLE_STEPS), f"step: {step} is out of its place")
    _require(
        turn.under_way or progress.active == this_round.first,
        "active: in the steps between turns, it is the same as first",
    )


def _check_step(world: Reader) -> None:
    turn = world.one(Turn)
    step, dice, army = turn.step, len(turn.dice), leader(world).army
    _require((turn.drawn is not None) == (step == "place"), "drawn: it is a tile in place, or null")
    _require(not turn.drawn or fits_somewhere(world, turn.drawn), "drawn: it fits nowhere")
    _require(
        bool(dice) == (step == "hits"), "dice: step hits needs some, and no other step has any"
    )
    _require(dice <= army, f"dice: there are {dice}, but the active Leader's army is {army}")
    if step == "place":
        _require(not (turn.bartered or turn.frenzied), "step: nothing comes before placing")
    elif step == "wall":
        fits = world.values(Values).walls and wall_sites(world)
        _require(fits, "step: there is nowhere that a second Wall may go")
    elif step == "hits":
        _require(not forbidden(world, "attack"), "step: this round's Confusion forbids the Attack")
        _require(die_has_target(world), "dice: none of them would hit any of the hosts")
    elif step == "bonus":
        due = hand(world, world.progress.active) and not turn.frenzied
        _require(due, "step: bonus comes once a turn, to a Leader who holds a Scheme")
    elif step == "confusion":
        held = any(one.cards for one in world.all(Hand))
        _require(held, "step: confusion comes only while someone holds a Scheme")
    elif step == "beacon":
        owed = beacons_owed(world) and any(beacon_sites(world))
        _require(owed, "step: no Beacon is owed that has a site")


def _check_hosts_in_step(world: Reader) -> None:
    step, every = world.one(Turn).step, world.all(Host)
    aimed_at = any(host.fixed_defence is not None for host in every)
    _require(aimed_at == (step == "hits"), "hosts: some are targets in hits, and in no other step")
    guided = any(host.steered or host.misled for host in every)
    _require(step == "heaven" or not guided, "hosts: they are steered only before they move")
    _require(sum(host.misled for host in every) <= 1, "hosts: one at most is misled in a phase")
    for invader in hosts(world):
        if invader.host.steered:
            on_route = set(invader.host.steered) <= set(route(world, invader))
            _require(on_route, f"hosts: {invader.name} is steered off its shortest routes")


def _check_result(world: Reader) -> None:
    progress, over = world.progress, world.one(Turn).step == "over"
    finished = len(world.one(Babel).pieces) == full_height(world)
    _require(
        finished == (progress.result == "won"), "result: it is won just when babel is finished"
    )
    ended = over == progress.over == (progress.result is not None)
    _require(ended, "result: it is won or lost when step is over, and otherwise null")
    _require(
        progress.result != "lost" or out_of_time(world) or len(on_foundation(world)) > 1,
        "result: a game is lost only with two Hosts on the Foundation, or to the Flood",
    )
