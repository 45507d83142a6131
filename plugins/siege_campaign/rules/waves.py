"""The course of a run: each wave is sighted, lands and is beaten, until the last."""

from collections.abc import Callable, Iterable

from ecs import Event, Figure, Reader, World
from plugins.siege import api as siege
from plugins.siege.api import Board, ScorePart
from plugins.siege_campaign.rules.bosses import lives_of
from plugins.siege_campaign.rules.landings import land, mark_landings, put_to_flight, strength
from plugins.siege_campaign.rules.relics import make_offer
from plugins.siege_campaign.run import Kit, Run, boss_of, enlist, last_wave
from plugins.siege_campaign.values import Values


class WaveSighted(Event, frozen=True):
    tone = "hint"
    wave: int
    company: str
    boss: str

    def describe(self, world: Reader) -> str:
        values = world.values(Values)
        if boss := values.bosses.get(self.boss):
            return f"{boss.name} lands next round, with wave {self.wave}. {boss.about}"
        return f"{values.companies[self.company].name} lands next round, as wave {self.wave}."


class ReliefSighted(Event, frozen=True):
    tone = "hint"

    def describe(self, world: Reader) -> str:
        return "More enemies land next round."


class ReliefArrived(Event, frozen=True):
    tone = "bad"
    sound = "wave"

    def describe(self, world: Reader) -> str:
        return "More enemies land."


class WaveBeaten(Event, frozen=True):
    tone = "good"
    sound = "fanfare"
    wave: int
    #: No enemy was left, as opposed to its time running out.
    cleared: bool
    rounds: int

    def describe(self, world: Reader) -> str:
        if self.cleared:
            return f"Wave {self.wave} is broken. You have a whole turn to make ready."
        return f"You have outlasted wave {self.wave}, but what is left of it fights on."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Rounds by wave", f"wave {self.wave}", self.rounds),)


class CampaignWon(Event, frozen=True):
    tone = "good"
    sound = "win"
    story_weight = 9
    rank: int
    round: int
    score: int

    def describe(self, world: Reader) -> str:
        return (
            f"The Campaign is won in round {self.round}, at rank {self.rank}. Score: {self.score}."
        )


def wave_number(_plain: object, world: Reader) -> int:
    return world.one(Run).wave


def wave_due(_plain: object, world: Reader) -> bool:
    return world.one(Run).age == 0


def rounds_to_next_wave(_plain: object, world: Reader) -> int:
    """At the most; while a boss stands, to its next reinforcements."""
    run, terms = world.one(Run), world.values(Values).campaign
    if run.lives:
        return -run.age % terms.relief_every + 1
    return max(1, terms.rounds - run.age + 2) if run.age else 1


def sight_wave(world: World) -> None:
    run, companies = world.one(Run), world.values(Values).companies
    due = [name for name, one in companies.items() if one.first <= run.wave <= one.last]
    run.company = world.stream("waves").choice([name for name in due if name != run.company] or due)
    boss, points = boss_of(world, run.wave), strength(world, run.wave)
    if points > world.values(Values).campaign.vanguard:
        run.reserve = points // 2
    mark_landings(world, companies[run.company], points - run.reserve, boss)
    world.emit(WaveSighted(run.wave, run.company, boss))


def advance(world: World, _began: siege.RoundBegan) -> None:
    run, terms = world.one(Run), world.values(Values).campaign
    if world.progress.over:
        return
    run.age += 1
    if run.age == 1:
        run.lives = lives_of(world, run.wave) if boss_of(world, run.wave) else 0
        run.breaks_at = len(run.landings) * terms.rout // 100
        world.emit(siege.WaveArrived(run.wave, *land(world)))
    elif run.landings:
        land(world)
        world.emit(ReliefArrived())
    if not world.progress.over:
        _call_for_more(world)
        settle(world)


def _call_for_more(world: World) -> None:
    """A great wave has a second line, and a boss has reinforcements for as long as it stands."""
    run, values = world.one(Run), world.values(Values)
    calls, waiting = divmod(run.age, values.campaign.relief_every)
    points = run.reserve
    if run.lives and not waiting:
        points += calls * strength(world, run.wave) * values.campaign.relief // 100
    if points:
        run.reserve = 0
        mark_landings(world, values.companies[run.company], points)
        run.breaks_at += len(run.landings) * values.campaign.rout // 100
        world.emit(ReliefSighted())


def _may_end(world: Reader) -> bool:
    """All of the wave has landed, no boss stands, and it is white's turn."""
    run = world.one(Run)
    fighting = run.age and not world.progress.over and siege.side_to_move(world) == "white"
    return bool(fighting) and not run.lives and not run.landings


def hold_streak(world: World, _end: siege.End) -> None:
    """A turn spent making ready costs no streak."""
    world.one(siege.Tally).captured |= not world.one(Run).age


def rout(world: World, _end: siege.End) -> None:
    run, left = world.one(Run), len(world.index(Board).armies["red"])
    if _may_end(world) and left <= run.breaks_at:
        put_to_flight(world)


def settle(world: World, _command: object = None) -> None:
    """A wave is beaten when none of it is left, or when it has no boss and its time is up."""
    run, board = world.one(Run), world.index(Board)
    if not _may_end(world):
        return
    terms, cleared = world.values(Values).campaign, not board.armies["red"]
    if not cleared and (run.age <= terms.rounds or run.wave == last_wave(world)):
        return
    if run.wave == last_wave(world):
        world.progress.finish("won")
        world.emit(CampaignWon(terms.rank, world.progress.round, siege.score(world)))
        return
    world.emit(WaveBeaten(run.wave, cleared, run.age))
    run.wave, run.age, run.spent = run.wave + 1, 0, []
    for piece in board.armies["white"].values():
        piece.moved = False
    for kind in world.index(Kit).effects.get("levy", ()):
        enlist(world, kind)
    sight_wave(world)
    make_offer(world)


def wariness(plain: Callable[[Reader], float], world: Reader) -> float:
    """Higher ranks are wary from the start. A long enough lull still wears it all away."""
    usual = plain(world)
    return usual and min(1, usual + world.values(Values).campaign.caution)


def score_parts(_plain: object, world: Reader) -> list[ScorePart]:
    terms, won = world.values(Values).campaign, world.progress.result == "won"
    rates = terms.score
    parts = [
        ("Waves beaten", world.one(Run).wave - (not won), rates.wave),
        ("Enemies defeated", world.one(siege.Tally).defeated, rates.enemy),
    ]
    if won:
        parts.append(("Victory at rank", terms.rank, rates.victory))
        parts.append(("Rounds to spare", max(0, rates.par - world.progress.round), rates.early))
    return [ScorePart(label, amount, amount * rate) for label, amount, rate in parts]
