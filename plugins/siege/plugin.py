"""Registers Endless Siege."""

from ecs import Option, Plugin, Position, SetUp, Table, Validate
from plugins.siege import appearance, commanders, guide, palette, position
from plugins.siege.bots import guessing
from plugins.siege.bots.enemy import besiege
from plugins.siege.bots.reasons import why
from plugins.siege.bots.tactician import idle, tactician
from plugins.siege.components import Commander, Piece, Tally, Trails
from plugins.siege.rules import captures, ending, fog, moving, promotion, rally, rounds, shop, waves
from plugins.siege.values import AlliedValues, Values

TABLE = Table(
    players=(1, 2, 3, 4),
    seats=("white", "amber", "green", "violet"),
    enemies={"red": "besieger"},
    bots=("tactician",),
)


def register(plugin: Plugin) -> None:
    plugin.table(TABLE)
    plugin.table_step(rounds.End, commanders.in_the_fight, at_once=True)
    plugin.values(Values)
    plugin.values(AlliedValues)
    plugin.options(Option("fog", "Fog of war", "Each side sees only what its pieces see."))
    plugin.components(Piece, Tally, Trails, **{"siege-commander": Commander})
    plugin.conceal(Position, fog.conceal_position)
    plugin.conceal(Trails, fog.conceal_trails)
    plugin.resample(guessing.fill_fog)
    plugin.commands(rounds.End, moving.Move, shop.Buy, promotion.Promote, rally.Rally)

    plugin.system("set-up", position.set_up, on=SetUp)
    plugin.system("first-wave", position.send_first_wave, on=SetUp)
    plugin.system("validate", position.validate, on=Validate)
    plugin.system("move", moving.make_move, on=moving.Move)
    plugin.system("trail", moving.leave_trail, on=moving.Moved)
    plugin.system("capture", captures.capture, on=moving.Moved)
    plugin.system("reward", captures.reward, on=captures.EnemyDefeated)
    plugin.system("last-king-captured", ending.end_without_king, on=captures.PieceLost)
    plugin.system("last-king-destroyed", ending.end_without_king, on=captures.Destroyed)
    plugin.system("buy", shop.buy, on=shop.Buy)
    plugin.system("promote", promotion.promote, on=promotion.Promote)
    plugin.system("rally-ally", rally.rally, on=rally.Rally)
    plugin.system("streak", captures.settle_streak, on=rounds.End)
    plugin.system("rest", rounds.rest, on=rounds.End)
    plugin.system("pass-turn", rounds.pass_turn, on=rounds.End)
    plugin.system("milestone", rounds.mark_milestone, on=rounds.RoundBegan)
    plugin.system("wave", waves.send_wave_if_due, on=rounds.RoundBegan)

    plugin.scenario(position.Scenario)
    plugin.palette(palette.brushes)
    plugin.goals(palette.goals)
    plugin.state(position.state)
    plugin.text(appearance.text)
    plugin.score(ending.score)
    plugin.fortunes(ending.fortunes)
    plugin.why(why)
    plugin.bot("besieger", besiege, "Takes what hangs, hunts Kings and learns caution.")
    plugin.bot("tactician", tactician, "Looks a move ahead, guards its Kings and shops.")
    plugin.bot("idle", idle, "Never moves.")
    plugin.guide_search(
        evaluate=guessing.prospects,
        playout="tactician",
        rounds=0,
        strengths={"Computer: quick": 8, "Computer: careful": 24, "Computer: deep": 100},
    )
    plugin.tutorial(guide.TUTORIAL)
    plugin.explain(guide.in_sight)
    plugin.rulebook(guide.rulebook)
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.view("view.game_view:SiegeView")
    plugin.layer("view.ending:Ending")
    plugin.suggest(harder="preset")
