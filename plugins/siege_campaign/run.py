"""Where a run stands, and what its relics and its boss come to."""

import functools

from msgspec import field

from ecs import Amount, Component, Index, Name, Reader, Square, World
from plugins.siege import api as siege
from plugins.siege_campaign.values import Boss, Effect, Relic, Some, Values

#: The one seat of a run; red has the next.
WHITE = 0


class Run(Component):
    #: The wave that is being fought, or is about to land.
    wave: Some = 1
    #: 0 until that wave lands, and 1 in the round in which it does.
    age: Amount = 0
    company: Name = ""
    #: If white ends a turn with no more enemies left than this, and no boss, they flee.
    breaks_at: Amount = 0
    #: Who lands where at the start of the next round.
    landings: list[siege.Arrival] = field(default_factory=list)
    #: The worth of a second line that has yet to be sighted.
    reserve: Amount = 0
    #: This run's bosses, in the order in which they come.
    bosses: list[Name] = field(default_factory=list)
    #: What the boss on the field has left.
    lives: Amount = 0
    #: The boss has lost a life in this turn, and cannot lose another.
    reeling: bool = False
    #: The squares that the boss will shell when white's turn ends.
    shelled: list[Square] = field(default_factory=list)
    #: The kind that the boss forbids to capture in this round.
    banned: Name = ""
    relics: list[Name] = field(default_factory=list)
    #: The relics to choose from now.
    offer: list[Name] = field(default_factory=list)
    #: Those that work once a wave, and have.
    spent: list[Name] = field(default_factory=list)


class Kit(Index):
    """The relics held, by effect and by the kind of piece that they work on."""

    def __init__(self, world: Reader) -> None:
        self.pack(world)

    def pack(self, world: Reader) -> None:
        relics = world.values(Values).relics
        self.held = {name: relics[name] for run in world.all(Run) for name in run.relics}
        self.effects: dict[Effect, dict[str, Relic]] = {}
        #: For each kind, the offsets that relics add, and whether each also moves to bare ground.
        self.reach: dict[str, dict[Square, bool]] = {}
        for relic in self.held.values():
            self.effects.setdefault(relic.effect, {})[relic.piece] = relic
            if relic.effect == "reach":
                reach = self.reach.setdefault(relic.piece, {})
                reach |= dict.fromkeys(every_way(relic.leaps), True)
                reach |= {way: False for way in every_way(relic.strikes) if way not in reach}

    def of(self, effect: Effect, kind: str = "") -> Relic | None:
        """The relic that gives `effect` to a kind, or with no kind to the whole army."""
        return self.effects[effect].get(kind) if effect in self.effects else None

    def name_of(self, relic: Relic) -> str:
        return next(name for name, held in self.held.items() if held is relic)


@functools.lru_cache(maxsize=256)
def every_way(offsets: tuple[Square, ...]) -> list[Square]:
    """Each offset with its turns and mirror images."""
    signs = (1, 1), (1, -1), (-1, 1), (-1, -1)
    return sorted(
        {(a * i, b * j) for x, y in offsets for a, b in ((x, y), (y, x)) for i, j in signs}
    )


def last_wave(world: Reader) -> int:
    return len(world.values(Values).campaign.strengths)


def boss_of(world: Reader, wave: int) -> str:
    """The kind of the boss that `wave` brings, or "" for none."""
    number, between = divmod(wave, world.values(Values).campaign.boss_every)
    return "" if between else world.one(Run).bosses[number - 1]


def reigning(world: Reader) -> Boss | None:
    """The boss whose rule is in force."""
    run = world.one(Run)
    return world.values(Values).bosses[boss_of(world, run.wave)] if run.lives else None


def boss_square(world: Reader) -> Square | None:
    """Where the boss stands, if there is one in sight."""
    bosses, red = world.values(Values).bosses, world.index(siege.Board).armies["red"]
    return next((at for at, piece in red.items() if piece.kind in bosses), None)


def is_boss(world: Reader, kind: str) -> bool:
    return kind in world.values(Values).bosses


def worth(world: Reader, kind: str) -> int:
    return world.values(siege.Values).pieces[kind].worth


def is_bare(world: Reader, at: Square) -> bool:
    return at not in world.index(siege.Board).pieces and at not in siege.obstacles(world)


def nearest_king(world: Reader, at: Square) -> Square:
    return min(world.index(siege.Board).kings, key=lambda king: (siege.distance(at, king), king))


def enlist(world: World, kind: str, at: Square | None = None) -> None:
    """Add a white piece: on `at`, or else near a King and out of harm's way if it can be."""
    board, tally = world.index(siege.Board), world.one(siege.Tally)

    def harm(square: Square) -> tuple[bool, bool]:
        attacked = any(other in board.armies["red"] for other in siege.attackers(world, square))
        return square in siege.perils(world), attacked

    if at := at or min(siege.placements(world), key=harm, default=None):
        siege.add_piece(world, at, siege.Piece("white", kind))
        tally.largest_army = max(tally.largest_army, len(board.armies["white"]))


def spoils(world: Reader, points: int) -> int:
    """A wave that drags on stops paying, so that a boss cannot be kept alive and farmed."""
    return points if world.one(Run).age <= world.values(Values).campaign.spoils else 0


def slay(world: World, at: Square, relic: Relic) -> None:
    """A relic kills an enemy, which pays its worth. No relic kills a boss."""
    piece, tally = world.index(siege.Board).armies["red"].get(at), world.one(siege.Tally)
    if piece and not is_boss(world, piece.kind):
        tally.points += spoils(world, worth(world, piece.kind))
        tally.defeated += 1
        siege.destroy(world, at, f"your {relic.name}")
