"""Registers BABEL."""

import functools

from ecs import Option, Plugin, SetUp, Table, Validate
from plugins.babel import components, guide, teaching
from plugins.babel.bots import council, expert, player, reasons
from plugins.babel.bots.characters import CHARACTERS
from plugins.babel.position import checks, palette, scenario
from plugins.babel.position.state import state
from plugins.babel.position.text import text
from plugins.babel.rulebook import rulebook
from plugins.babel.rules import (
    actions,
    arrivals,
    ascent,
    attack,
    barter,
    beacons,
    building,
    cards,
    choices,
    confusion,
    decks,
    marching,
    payouts,
    prestige,
    river,
    schemes,
    steering,
    steps,
    strikes,
    tiles,
    towers,
    turns,
    walls,
    wrath,
)
from plugins.babel.values import Values, Wrath

TABLE = Table(
    players=(2, 1, 3, 4),
    least_seats=2,
    seats=("Nimrod", "Kubaba", "Sargon", "Puabi"),
    colours={
        "crimson": "#e0293f",
        "azure": "#1f6ff2",
        "violet": "#9b3df0",
        "orange": "#ff7a0d",
        "teal": "#00c2c2",
        "rose": "#ff6fc0",
    },
    bots=tuple(character.name for character in CHARACTERS),
    max_rounds=120,
    hides_hands=True,
)


def register(plugin: Plugin) -> None:
    plugin.table(TABLE)
    plugin.values(Values)
    plugin.values(Wrath)
    plugin.options(
        guide.WRATH,
        Option("walls", "Walls", "Leaders may build Walls, which each cost a Host one step."),
        Option("seraphs", "Seraphs", "Swift, shielded Hosts may arrive in Stage III."),
    )
    _register_position(plugin)
    _register_turns(plugin)
    _register_actions(plugin)
    _register_attack(plugin)
    _register_schemes(plugin)
    _register_heaven(plugin)
    for character in CHARACTERS:
        play = functools.partial(player.play, character)
        plugin.bot(character.name, play, character.about, council.scheme_to_play)
    plugin.suggest(
        values={"wrath": 1, "wrath_climax": True},
        bots=["human", "commander", "industrialist"],
        advanced=["preset", "walls", "seraphs"],
        harder="wrath",
    )
    plugin.why(reasons.why)
    plugin.fortunes(guide.fortunes)
    expert.lend_to_search(plugin)
    plugin.tutorial(teaching.TUTORIAL)
    plugin.explain(teaching.in_sight)
    plugin.faces(cards.faces)
    plugin.had("scheme", components.hand)
    plugin.rulebook(rulebook)
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.view("view.game_view:BabelView")


def _register_position(plugin: Plugin) -> None:
    plugin.components(
        components.Tile,
        components.Building,
        components.Wall,
        components.Beacon,
        components.Host,
        components.Leader,
        components.Hand,
        components.ConfusionDeck,
        components.SchemeDeck,
        components.Babel,
        components.Round,
        components.Turn,
        components.WrathOmens,
        components.Climax,
    )
    plugin.conceal(components.Hand, decks.own_hand_only)
    plugin.conceal(components.ConfusionDeck, decks.face_down)
    plugin.conceal(components.SchemeDeck, decks.face_down)
    plugin.system("seat-leaders", scenario.seat_leaders, on=SetUp)
    plugin.system("deal-wrath", scenario.deal_wrath, on=SetUp)
    plugin.system("lay-board", scenario.lay_board, on=SetUp)
    plugin.system("found-babel", scenario.found_babel, on=SetUp)
    plugin.system("open-play", scenario.open_play, on=SetUp)
    plugin.system("deal", scenario.deal, on=SetUp)
    plugin.system("open-in-climax", wrath.begin_climax, on=SetUp)
    plugin.system("validate", checks.validate, on=Validate)
    plugin.scenario(scenario.Scenario)
    plugin.palette(palette.brushes)
    plugin.goals(palette.goals)
    plugin.state(state)
    plugin.text(text)
    plugin.score(prestige.score)
    plugin.scores(prestige.scores, prestige.winners)


def _register_turns(plugin: Plugin) -> None:
    plugin.commands_by_step(steps.step_of, steps.belongs)
    plugin.commands(tiles.Place, turns.Continue)
    plugin.table_step(turns.Continue, schemes.card_holders)
    plugin.system("announce-round", turns.announce_round, on=steps.RoundBegins)
    plugin.system("wrath-rises", wrath.announce_omens, on=steps.RoundBegins)
    plugin.system("reveal-confusion", confusion.reveal, on=steps.RoundBegins)
    plugin.system("open-round", turns.open_round, on=steps.RoundBegins)
    plugin.system("begin-turn", turns.begin_turn, on=steps.TurnBegins)
    plugin.system("draw-tile", tiles.draw_tile, on=steps.TurnBegins)
    plugin.system("place-tile", tiles.place, on=tiles.Place)
    plugin.system("pay-out", payouts.pay_out, on=tiles.Place)
    plugin.system("river-prestige", river.reward_reach, on=tiles.Place)
    plugin.system("offer-action", turns.offer_action, on=tiles.Place)
    plugin.system("offer-bonus", turns.offer_bonus, on=steps.ActionEnds)
    plugin.system("continue", turns.carry_on, on=turns.Continue)


def _register_actions(plugin: Plugin) -> None:
    plugin.commands(building.Build, walls.BuildWall, walls.SecondWall, ascent.RaiseBabel)
    plugin.commands(actions.Muster, barter.Barter, actions.Pass)
    plugin.list_together(choices.KINDS, choices.legal_actions)
    plugin.system("build", building.build, on=building.Build)
    plugin.system("end-build", actions.end_action, on=building.Build)
    plugin.system("first-wall", walls.build_first, on=walls.BuildWall)
    plugin.system("second-wall", walls.build_second, on=walls.SecondWall)
    plugin.system("end-walls", actions.end_action, on=walls.SecondWall)
    plugin.system("add-piece", ascent.add_piece, on=ascent.RaiseBabel)
    plugin.system("climb", ascent.climb, on=ascent.RaiseBabel)
    plugin.system("begin-climax", wrath.begin_climax, on=ascent.RaiseBabel)
    plugin.system("muster", actions.muster, on=actions.Muster)
    plugin.system("end-muster", actions.end_action, on=actions.Muster)
    plugin.system("barter", barter.barter, on=barter.Barter)
    plugin.system("pass", actions.pass_turn, on=actions.Pass)
    plugin.system("end-pass", actions.end_action, on=actions.Pass)


def _register_attack(plugin: Plugin) -> None:
    plugin.commands(attack.Attack, attack.Hit, attack.Done)
    plugin.system("declare-attack", attack.declare, on=attack.Attack)
    plugin.system("towers-fire", towers.fire, on=attack.Attack)
    plugin.system("army-rolls", attack.roll_army, on=attack.Attack)
    plugin.system("offer-hits", attack.offer_hits, on=attack.Attack)
    plugin.system("spend-die", attack.spend_die, on=attack.Hit)
    plugin.system("offer-more-hits", attack.offer_hits, on=attack.Hit)
    plugin.system("end-attack", attack.end_attack, on=attack.Done)


def _register_schemes(plugin: Plugin) -> None:
    plugin.commands(schemes.DrawScheme, schemes.CommonTongue)
    plugin.commands(schemes.FrenziedWorks, schemes.FalseProphet)
    plugin.system("draw-scheme", schemes.draw_scheme, on=schemes.DrawScheme)
    plugin.system("end-scheme", actions.end_action, on=schemes.DrawScheme)
    plugin.system("common-tongue", schemes.common_tongue, on=schemes.CommonTongue)
    plugin.system("frenzied-works", schemes.frenzied_works, on=schemes.FrenziedWorks)
    plugin.system("false-prophet", schemes.false_prophet, on=schemes.FalseProphet)


def _register_heaven(plugin: Plugin) -> None:
    plugin.commands(beacons.SiteBeacon, steering.Steer, marching.Heaven)
    plugin.table_step(marching.Heaven, schemes.with_a_say_in_heaven)
    plugin.system("call-for-beacons", beacons.call_for_beacons, on=steps.HeavenNears)
    plugin.system("site-beacon", beacons.site_beacon, on=beacons.SiteBeacon)
    plugin.system("call-for-more-beacons", beacons.call_for_beacons, on=beacons.SiteBeacon)
    plugin.system("steer", steering.steer, on=steering.Steer)
    plugin.system("hosts-move", marching.move_hosts, on=marching.Heaven)
    plugin.system("hosts-strike", strikes.strike, on=marching.Heaven)
    plugin.system("wrath-smites", strikes.smite, on=marching.Heaven)
    plugin.system("hosts-arrive", arrivals.send_hosts, on=marching.Heaven)
    plugin.system("next-round", turns.next_round, on=marching.Heaven)
