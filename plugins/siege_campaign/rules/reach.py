"""Where relics let a piece go, and what relics and bosses forbid.

Orders, highlights, threats and both sides' bots all come here, through Siege's own rules.
"""

from collections.abc import Callable, Iterator

from ecs import Reader, Square
from plugins.siege import api as siege
from plugins.siege.api import KING, Board, Piece, distance
from plugins.siege_campaign.run import Kit, Run, boss_square, every_way, is_boss, reigning
from plugins.siege_campaign.values import Values

_BESIDE = every_way(((1, 0), (1, 1)))
_ABREAST = every_way(((1, 0),))


class Encounter:
    """The board as it is, or as it would be with `prey` on `square` and `vacated` empty."""

    def __init__(
        self, world: Reader, square: Square, prey: Piece | None, vacated: Square | None = None
    ) -> None:
        self.world, self.square, self.prey, self.vacated = world, square, prey, vacated
        self.pieces, self.kit = world.index(Board).pieces, world.index(Kit)
        self.boss = reigning(world)

    def forbids(self, at: Square) -> str | None:
        """Why the piece on `at` could not capture on the square."""
        if self.pieces[at].side == "red":
            return self.holds(at) or self._ward(at)
        return (self.holds(at) or self._boss_ward(at)) if self.boss else None

    def holds(self, at: Square) -> str | None:
        """Why the piece on `at` could not move at all."""
        piece = self.pieces[at]
        if piece.side == "red":
            nets = self.kit.effects.get("net")
            if nets and not is_boss(self.world, piece.kind):
                for other in self._near(at, _BESIDE):
                    if other.side == "white" and other.kind in nets:
                        return f"The {nets[other.kind].name} holds it."
        elif self.boss and self.boss.rule == "gaze" and piece.kind != KING:
            gazer = self._boss_square()
            if gazer and distance(at, gazer) <= self.boss.amount:
                return f"{self.boss.name} has turned it to stone."
        return None

    def _ward(self, at: Square) -> str | None:
        kit, prey, hunter = self.kit, self.prey, self.pieces[at].kind
        if (mist := kit.of("mist")) and distance(at, self.square) > mist.amount:
            return f"The {mist.name} hides it."
        if prey is None or prey.side == "red":
            return None
        if (ward := kit.of("ward", prey.kind)) and hunter in ward.against:
            return f"The {ward.name} protects it."
        if (wall := kit.of("wall", prey.kind)) and hunter in wall.against:
            beside = self._near(self.square, _ABREAST)
            if any(other.side == "white" and other.kind == prey.kind for other in beside):
                return f"The {wall.name} protects it."
        return None

    def _boss_ward(self, at: Square) -> str | None:
        boss, hunter = self.boss, self.pieces[at].kind
        assert boss is not None
        if hunter == self.world.one(Run).banned:
            return f"{boss.name} has banned every {hunter} from capturing in this round."
        if self.prey is None or not is_boss(self.world, self.prey.kind):
            return None
        if self.world.one(Run).reeling:
            return f"{boss.name} loses only one life in a turn."
        if boss.rule == "armour" and distance(at, self.square) > boss.amount:
            return f"{boss.name} can be struck only from within {boss.amount} squares."
        if boss.rule == "guards" and guards(self.world, self.square, self.vacated):
            return f"{boss.name} cannot be struck while a guard stands beside him."
        return None

    def _boss_square(self) -> Square | None:
        if self.prey and is_boss(self.world, self.prey.kind):
            return self.square
        at = boss_square(self.world)
        return None if at == self.square else at

    def _near(self, at: Square, offsets: list[Square]) -> Iterator[Piece]:
        for dx, dy in offsets:
            square = at[0] + dx, at[1] + dy
            piece = self.prey if square == self.square else self.pieces.get(square)
            if piece and square != self.vacated:
                yield piece


def guards(world: Reader, boss: Square, vacated: Square | None = None) -> list[Square]:
    """The enemies beside a boss. One under the fog does not count, or it would be given away."""
    board = world.index(Board)
    beside = (at for at in siege.around(boss, 1) if at not in (boss, vacated))
    return [at for at in beside if at in board.armies["red"] and board.sees("white", at)]


def held(world: Reader, at: Square) -> str | None:
    """Why the piece on `at` cannot move at all."""
    return Encounter(world, at, world.index(Board).pieces[at]).holds(at)


def hindrance(world: Reader, move: siege.Move) -> str | None:
    prey = world.index(Board).pieces.get(move.to)
    return Encounter(world, move.to, prey).forbids(move.start) if prey else held(world, move.start)


def moves(
    plain: Callable[[Reader, Square], list[Square]], world: Reader, at: Square
) -> list[Square]:
    found, board, kit = plain(world, at), world.index(Board), world.index(Kit)
    piece = board.pieces[at]
    if piece.side == "red":
        return found
    red, blocked, more = board.armies["red"], siege.obstacles(world), []
    for (dx, dy), may_move in kit.reach.get(piece.kind, {}).items():
        to = at[0] + dx, at[1] + dy
        if to in red or (may_move and to not in board.pieces and to not in blocked):
            more.append(to)
    if kit.of("pierce", piece.kind):
        more += [to for to in _beyond_a_friend(world, piece.kind, at) if to in red]
    return found + [to for to in more if to not in found and board.sees("white", to)]


def attackers(
    plain: Callable[[Reader, Square, Square | None], list[Square]],
    world: Reader,
    square: Square,
    vacated: Square | None = None,
) -> list[Square]:
    board, kit = world.index(Board), world.index(Kit)
    white, prey = board.armies["white"], board.pieces.get(square)
    mover = board.pieces.get(vacated) if vacated else None
    if vacated and mover and (prey is None or prey.side != mover.side):
        if prey and mover.side == "white" and kit.of("shoot", mover.kind):
            square, vacated = vacated, square  # The archer stays, and its victim goes.
        prey = mover
    found, more = plain(world, square, vacated), []
    for kind, reach in kit.reach.items():
        ends = ((square[0] + dx, square[1] + dy) for dx, dy in reach)
        more += [at for at in ends if at in white and white[at].kind == kind]
    for kind in kit.effects.get("pierce", ()):
        ends_of_lines = _beyond_a_friend(world, kind, square, vacated)
        more += [at for at in ends_of_lines if at in white and white[at].kind == kind]
    if more:
        found += [at for at in dict.fromkeys(more) if at != vacated and at not in found]
    if not found:
        return found
    scene = Encounter(world, square, prey, vacated)
    return [at for at in found if not scene.forbids(at)]


def attacks(
    plain: Callable[[Reader, str, Square], list[Square]], world: Reader, kind: str, at: Square
) -> list[Square]:
    """Asked of an enemy where it stands, this leaves out what it is forbidden."""
    board, found = world.index(Board), plain(world, kind, at)
    piece = board.armies["red"].get(at)
    if piece is None or piece.kind != kind:
        return found
    return [to for to in found if not Encounter(world, to, board.pieces.get(to)).forbids(at)]


def _beyond_a_friend(
    world: Reader, kind: str, at: Square, vacated: Square | None = None
) -> Iterator[Square]:
    """The second piece along each of a kind's lines from `at`, where the first is white."""
    values, board, blocked = world.values(siege.Values), world.index(Board), siege.obstacles(world)
    for dx, dy in every_way(values.pieces[kind].slides):
        passed = False
        for n in range(1, values.slide + 1):
            square = at[0] + dx * n, at[1] + dy * n
            if square in blocked or not board.sees("white", square):
                break
            if square in board.pieces and square != vacated:
                if passed:
                    yield square
                if passed or square in board.armies["red"]:
                    break
                passed = True


def ambushes(
    world: Reader, square: Square, vacated: Square | None = None
) -> list[tuple[Square, Square]]:
    """Each enemy that could capture on `square` if another stepped aside, and that other."""
    if not world.values(Values).campaign.cunning:
        return []
    values, board, blocked = world.values(siege.Values), world.index(Board), siege.obstacles(world)
    red, prey, found = board.armies["red"], board.pieces[vacated or square], []
    for dx, dy in _BESIDE:
        line = ((square[0] + dx * n, square[1] + dy * n) for n in range(1, values.slide + 1))
        met = [at for at in line if (at in board.pieces and at != vacated) or at in blocked][:2]
        if len(met) == 2 and all(at in red for at in met):
            screen, hunter = met
            aimed = (dx, dy) in every_way(values.pieces[red[hunter].kind].slides)
            if aimed and not Encounter(world, square, prey, vacated).forbids(hunter):
                found.append((hunter, screen))
    return found


def last_king_in_danger(plain: Callable[[Reader], bool], world: Reader) -> bool:
    """Half an hour's run should not end on a line that nothing warned of."""
    kings = world.index(Board).kings
    if world.progress.over:
        return False
    return plain(world) or (len(kings) == 1 and bool(ambushes(world, min(kings))))
