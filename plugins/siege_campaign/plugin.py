"""Registers the Campaign."""

from ecs import Plugin, SetUp, Table, Validate
from plugins.siege import api as siege
from plugins.siege_campaign import guide, position, words
from plugins.siege_campaign.bots.enemy import besiege
from plugins.siege_campaign.bots.tactician import idle, tactician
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
    plugin.table(Table(seats=("white",), enemies={"red": "besieger"}, bots=("tactician",)))
    plugin.values(Values)
    plugin.components(campaign=Run)
    plugin.commands(relics.Choose, powers.Use)
    plugin.guard(siege.Move, reach.hindrance)
    plugin.guard(siege.End, relics.choice_first)

    plugin.wrap(siege.endless, lambda _plain, _world: False)
    plugin.wrap(siege.free_scouting, lambda _plain, _world: False)
    plugin.wrap(siege.formation, position.formation)
    plugin.wrap(siege.moves, reach.moves)
    plugin.wrap(siege.attacks, reach.attacks)
    plugin.wrap(siege.attackers, reach.attackers)
    plugin.wrap(siege.last_king_in_danger, reach.last_king_in_danger)
    plugin.wrap(siege.perils, landings.perils)
    plugin.wrap(siege.payout, strikes.payout)
    plugin.wrap(siege.price, shop.price)
    plugin.wrap(siege.wave_number, waves.wave_number)
    plugin.wrap(siege.wave_due, waves.wave_due)
    plugin.wrap(siege.rounds_to_next_wave, waves.rounds_to_next_wave)
    plugin.wrap(siege.wariness, waves.wariness)
    plugin.wrap(siege.score_parts, waves.score_parts)

    plugin.system("set-up-campaign", position.set_up, on=SetUp, after="set-up")
    plugin.replace("first-wave", lambda _world, _signal: None)
    plugin.system("validate-campaign", position.validate, on=Validate)
    plugin.system("choose-relic", relics.choose, on=relics.Choose)
    plugin.system("use-relic", powers.use, on=powers.Use)
    plugin.system("follow-through", strikes.follow_through, on=siege.EnemyDefeated)
    plugin.system("wound-by-capture", bosses.wound_by_capture, on=siege.EnemyDefeated)
    plugin.system("wound-by-mishap", bosses.wound_by_mishap, on=siege.Destroyed)
    plugin.system("avenge", strikes.avenge, on=siege.PieceLost)
    plugin.system("raise-the-dead", bosses.raise_the_dead, on=siege.PieceLost)
    plugin.system("hasten", shop.hasten, on=siege.Bought)
    plugin.system("settle-after-move", waves.settle, on=siege.Move)
    plugin.system("settle-after-relic", waves.settle, on=powers.Use)
    plugin.system("shell", bosses.shell, on=siege.End, before="pass-turn")
    plugin.system("hold-streak", waves.hold_streak, on=siege.End, before="streak")
    plugin.system("recover", bosses.recover, on=siege.End, before="pass-turn")
    plugin.system("rout", waves.rout, on=siege.End, before="pass-turn")
    plugin.replace("wave", waves.advance)
    plugin.system("scheme", bosses.scheme, on=siege.RoundBegan, after="wave")

    plugin.scenario(position.Scenario)
    plugin.state(position.state)
    plugin.bot("besieger", besiege, "Hunts Kings, and from rank 3 weighs exchanges and sets traps.")
    plugin.bot("tactician", tactician, "Looks a move ahead, lies in wait and uses its relics.")
    plugin.bot("idle", idle, "Never moves, and takes the first relic.")
    plugin.text(words.text)
    plugin.why(words.why)
    plugin.tutorial(guide.TUTORIAL)
    plugin.rulebook(guide.rulebook)
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.options(guide.ARMY)
    for army, achievement in guide.EARNED_ARMIES.items():
        plugin.lock(guide.ARMY.key, army, until=achievement)
    for rank in list(guide.RANKS)[1:]:
        plugin.lock("preset", f"rank-{rank}", until=f"rank-{rank - 1}")
    plugin.layer("view.layer:CampaignLayer")
