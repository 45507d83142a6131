"""Registers the Campaign: what its roads share, then the short run, then the journey."""

from ecs import Plugin, Reader, SetUp, Table, Validate
from plugins.siege import api as siege
from plugins.siege_campaign import guide, position, words
from plugins.siege_campaign.bots.enemy import besiege
from plugins.siege_campaign.bots.greedy import greedy
from plugins.siege_campaign.bots.tactician import idle, tactician
from plugins.siege_campaign.journey import guide as journey_guide
from plugins.siege_campaign.journey import position as journey_position
from plugins.siege_campaign.journey import words as journey_words
from plugins.siege_campaign.journey.bots import players
from plugins.siege_campaign.journey.components import Ground, Journey, Soldier
from plugins.siege_campaign.journey.rules import fights, road
from plugins.siege_campaign.journey.values import ANY
from plugins.siege_campaign.journey.values import Values as JourneyValues
from plugins.siege_campaign.roads import Road
from plugins.siege_campaign.rules import (
    bosses,
    landings,
    powers,
    reach,
    relics,
    shop,
    strikes,
    waves,
)
from plugins.siege_campaign.run import Run
from plugins.siege_campaign.values import Values


def register(plugin: Plugin) -> None:
    short, long = Road(plugin, "short"), Road(plugin, "map")
    plugin.table(Table(seats=("white",), enemies={"red": "besieger"}, bots=("tactician",)))
    plugin.values(Values)
    plugin.values(JourneyValues)
    plugin.wrap(siege.endless, lambda _plain, _world: False)
    plugin.wrap(siege.free_scouting, lambda _plain, _world: False)
    plugin.replace("first-wave", lambda _world, _signal: None)
    plugin.replace("wave", short.only(waves.advance))
    plugin.replace("move", long.either(fights.move, siege.make_move))
    _short_run(plugin, short)
    _journey(plugin, long)

    for name, on_the_map, otherwise, about in (
        ("besieger", players.idle, besiege, "Hunts Kings, and from rank 3 sets traps."),
        ("tactician", players.tactician, tactician, "Plans its turn, and weighs every choice."),
        ("idle", players.idle, idle, "Never moves, and takes the first of everything."),
    ):
        plugin.bot(name, long.either(on_the_map, otherwise), about)
    plugin.bot("greedy", greedy, "Captures what it can, and takes the first of everything.")
    plugin.text(long.either(journey_words.text, words.text))
    plugin.why(long.either(journey_words.why, words.why))
    plugin.rulebook(long.either(journey_guide.rulebook, guide.rulebook))
    plugin.faces(long.either(journey_guide.faces, guide.faces))
    plugin.had("relic", _relics_held, offered=_relics_on_offer)
    plugin.tutorial(journey_guide.TUTORIAL)
    plugin.explain(long.either(journey_guide.in_sight, guide.in_sight))
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.options(guide.ROAD, guide.ARMY)
    plugin.suggest(values={"road": "map"}, advanced=["fog"])
    for army, achievement in guide.EARNED_ARMIES.items():
        plugin.lock(guide.ARMY.key, army, until=achievement)
    for rank in list(guide.RANKS)[1:]:
        plugin.lock("preset", f"rank-{rank}", until=f"rank-{rank - 1}")
    plugin.layer("view.layer:CampaignLayer")
    plugin.layer("view.bosses:BossScenes")


def _relics_held(world: Reader, _seat: int) -> list[str]:
    roads: list[Run | Journey] = [*world.all(Run), *world.all(Journey)]
    return [relic for road_taken in roads for relic in road_taken.relics]


def _relics_on_offer(world: Reader, _seat: int) -> list[str]:
    offers = (offer for journey in world.all(Journey) for offer in journey.offers[:1])
    on_the_map = [deal.relic for offer in offers for deal in offer.deals if deal.relic != ANY]
    return [*on_the_map, *(relic for run in world.all(Run) for relic in run.offer)]


def _short_run(plugin: Plugin, short: Road) -> None:
    plugin.components(campaign=Run)
    plugin.commands(relics.Choose, powers.Use)
    plugin.scenario(position.Scenario)
    plugin.state(short.only(position.state, {}))
    short.guard(siege.Move, reach.hindrance)
    short.guard(siege.End, relics.choice_first)

    short.wrap(siege.formation, position.formation)
    short.wrap(siege.moves, reach.moves)
    short.wrap(siege.attacks, reach.attacks)
    short.wrap(siege.attackers, reach.attackers)
    short.wrap(siege.last_king_in_danger, reach.last_king_in_danger)
    short.wrap(siege.perils, landings.perils)
    short.wrap(siege.payout, strikes.payout)
    short.wrap(siege.price, shop.price)
    short.wrap(siege.wave_number, waves.wave_number)
    short.wrap(siege.wave_due, waves.wave_due)
    short.wrap(siege.rounds_to_next_wave, waves.rounds_to_next_wave)
    short.wrap(siege.wariness, waves.wariness)
    short.wrap(siege.score_parts, waves.score_parts)

    plugin.system("set-up-campaign", position.set_up, on=SetUp, after="set-up")
    plugin.system("validate-campaign", position.validate, on=Validate)
    short.system("choose-relic", relics.choose, on=relics.Choose)
    short.system("use-relic", powers.use, on=powers.Use)
    short.system("follow-through", strikes.follow_through, on=siege.EnemyDefeated)
    short.system("wound-by-capture", bosses.wound_by_capture, on=siege.EnemyDefeated)
    short.system("wound-by-mishap", bosses.wound_by_mishap, on=siege.Destroyed)
    short.system("avenge", strikes.avenge, on=siege.PieceLost)
    short.system("raise-the-dead", bosses.raise_the_dead, on=siege.PieceLost)
    short.system("hasten", shop.hasten, on=siege.Bought)
    short.system("settle-after-move", waves.settle, on=siege.Move)
    short.system("settle-after-relic", waves.settle, on=powers.Use)
    short.system("shell", bosses.shell, on=siege.End, before="pass-turn")
    short.system("hold-streak", waves.hold_streak, on=siege.End, before="streak")
    short.system("recover", bosses.recover, on=siege.End, before="pass-turn")
    short.system("rout", waves.rout, on=siege.End, before="pass-turn")
    short.system("scheme", bosses.scheme, on=siege.RoundBegan, after="wave")


def _journey(plugin: Plugin, long: Road) -> None:
    plugin.components(Journey, Soldier, battlefield=Ground)
    plugin.commands(road.Travel, road.Pick)
    plugin.scenario(journey_position.Scenario)
    plugin.state(long.only(journey_position.state, {}))
    plugin.palette(long.only(journey_position.brushes, ()))
    long.guard(siege.End, fights.no_battle)
    long.guard(siege.Promote, lambda _world, _command: "On the map, pawns are promoted in camp.")

    long.wrap(siege.open_country, lambda _plain, _world: False)
    long.wrap(siege.own_view, lambda _plain, _world: f"{__package__}.view.journey.game_view:View")
    long.wrap(siege.formation, journey_position.formation)
    long.wrap(siege.not_ready, fights.not_ready)
    long.wrap(siege.moves, fights.moves)
    long.wrap(siege.price, lambda *_: None)
    long.wrap(siege.wave_number, lambda _plain, world: world.one(Journey).act)
    long.wrap(siege.wave_due, lambda _plain, _world: False)
    long.wrap(siege.score_parts, fights.score_parts)

    plugin.system("set-up-journey", journey_position.set_up, on=SetUp, after="set-up")
    plugin.system("validate-journey", journey_position.validate, on=Validate)
    plugin.system("travel", road.travel, on=road.Travel)
    plugin.system("pick", road.pick, on=road.Pick)
    long.system("regroup", fights.regroup, on=siege.End, before="rest")
    long.system("onslaught", fights.suffer, on=siege.End, before="pass-turn")
