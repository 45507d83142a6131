"""A boss has several lives and a rule of its own. `reach.py` has the rules that forbid moves."""

from collections import Counter
from collections.abc import Iterable

from ecs import Event, Figure, Reader, Square, World
from plugins.siege import api as siege
from plugins.siege.api import KING, Board, Piece, distance
from plugins.siege_campaign.rules.landings import put_to_flight
from plugins.siege_campaign.run import (
    Run,
    boss_of,
    boss_square,
    is_bare,
    is_boss,
    nearest_king,
    reigning,
    worth,
)
from plugins.siege_campaign.values import Values

#: A wounded boss falls back to about this far from a King.
_REFUGE = 5


class BossEvent(Event, frozen=True):
    boss: str

    def name(self, world: Reader) -> str:
        return world.values(Values).bosses[self.boss].name


class BossWounded(BossEvent, frozen=True):
    tone = "good"
    sound = "strike"
    lives: int
    at: Square

    def describe(self, world: Reader) -> str:
        left = "1 life" if self.lives == 1 else f"{self.lives} lives"
        return f"{self.name(world)} is wounded, and falls back with {left} left."


class BossFell(BossEvent, frozen=True):
    tone = "good"
    sound = "crumble"
    story_weight = 8

    def describe(self, world: Reader) -> str:
        return f"{self.name(world)} falls!"

    def figures(self) -> Iterable[Figure]:
        return (Figure("Bosses beaten", self.boss),)


class BossActed(Event, frozen=True):
    tone = "bad"
    deed: str

    def describe(self, world: Reader) -> str:
        return self.deed


class ShellsFell(Event, frozen=True):
    sound = "crumble"
    craters: tuple[Square, ...]


def lives_of(world: Reader, wave: int) -> int:
    values = world.values(Values)
    usual = values.campaign.lives[: wave // values.campaign.boss_every][-1]
    return max(1, usual + values.bosses[boss_of(world, wave)].lives)


def wound_by_capture(world: World, capture: siege.EnemyDefeated) -> None:
    if is_boss(world, capture.victim):
        _wound(world, capture.victim, capture.to)


def wound_by_mishap(world: World, loss: siege.Destroyed) -> None:
    if is_boss(world, loss.kind):
        _wound(world, loss.kind, loss.at)


def _wound(world: World, kind: str, at: Square) -> None:
    run = world.one(Run)
    run.lives -= 1
    run.reeling = run.lives > 0 and siege.side_to_move(world) == "white"
    if run.lives:
        siege.add_piece(world, _refuge(world, kind, at), Piece("red", kind))
        world.emit(BossWounded(kind, run.lives, at))
        return
    run.shelled, run.banned, run.landings = [], "", []
    world.emit(BossFell(kind))
    put_to_flight(world)


def _refuge(world: Reader, kind: str, wounded_on: Square) -> Square:
    """The nearest square, well away from the Kings, where it neither attacks nor is attacked."""
    white = world.index(Board).armies["white"].keys()
    return next(
        at
        for at in siege.outward(wounded_on)
        if distance(at, wounded_on) > 2
        and distance(at, nearest_king(world, at)) >= _REFUGE
        and _room_for_one(world, at)
        and white.isdisjoint(siege.around(at, 1))
        and white.isdisjoint(siege.attackers(world, at) + siege.attacks(world, kind, at))
    )


def _room_for_one(world: Reader, at: Square) -> bool:
    return is_bare(world, at) and at not in siege.perils(world)


def _summon(world: World, kind: str) -> None:
    """Beside the boss. It does not move in the turn of its coming."""
    if lair := boss_square(world):
        at = next(at for at in siege.outward(lair) if _room_for_one(world, at))
        siege.add_piece(world, at, Piece("red", kind, moved=siege.side_to_move(world) == "red"))


def scheme(world: World, _began: siege.RoundBegan) -> None:
    """What a boss does as each round begins."""
    boss, run = reigning(world), world.one(Run)
    if boss is None or world.progress.over:
        return
    if boss.rule == "brood" and run.age > 1:
        for _ in range(boss.amount):
            _summon(world, "pawn")
        world.emit(BossActed(f"{boss.name} hatches {boss.amount} pawns."))
    elif boss.rule == "shells":
        white = world.index(Board).armies["white"]
        run.shelled = sorted(white, key=lambda at: (-worth(world, white[at].kind), at))[
            : boss.amount
        ]
        world.emit(BossActed(f"{boss.name} takes aim. Move the marked pieces."))
    elif boss.rule == "ban":
        run.banned = ""
        if kind := _most_threatening(world):
            run.banned = kind
            world.emit(BossActed(f"{boss.name} bans every {kind} from capturing in this round."))


def _most_threatening(world: Reader) -> str:
    """The kind, Kings apart, that attacks the most worth that white can see."""
    board, menace = world.index(Board), Counter[str]()
    white = board.armies["white"]
    for at, prey in sorted(board.armies["red"].items()):
        hunters = siege.attackers(world, at) if board.sees("white", at) else ()
        for kind in {white[hunter].kind for hunter in hunters if hunter in white} - {KING}:
            menace[kind] += worth(world, prey.kind)
    return max(sorted(menace), key=menace.__getitem__, default="")


def recover(world: World, _end: siege.End) -> None:
    world.one(Run).reeling = False


def shell(world: World, _end: siege.End) -> None:
    run = world.one(Run)
    craters, run.shelled = tuple(run.shelled), []
    if craters:
        world.emit(ShellsFell(craters))
    for at in craters:
        if at in world.index(Board).armies["white"] and not world.progress.over:
            siege.destroy(world, at, "a shell")


def raise_the_dead(world: World, loss: siege.PieceLost) -> None:
    boss = reigning(world)
    if boss and boss.rule == "raising" and loss.victim != KING and not world.progress.over:
        _summon(world, loss.victim)
        world.emit(BossActed(f"{boss.name} raises your {loss.victim} against you."))
