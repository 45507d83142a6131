"""Teaching the game: the tutorial, the rules screen and the achievements."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ecs import (
    Achievement,
    Chapter,
    Entry,
    Event,
    Lesson,
    Position,
    Reader,
    Square,
    Tutorial,
    listed,
)
from plugins.siege.appearance import sprite
from plugins.siege.components import Piece, Side, Tally
from plugins.siege.country import open_country
from plugins.siege.rules.captures import EnemyDefeated
from plugins.siege.rules.moving import Move
from plugins.siege.rules.promotion import Promoted
from plugins.siege.rules.rounds import End, RoundBegan
from plugins.siege.rules.shop import Bought, Buy, count, price
from plugins.siege.rules.waves import endless, wave_size
from plugins.siege.values import KING, Kind, Values

_LINES = {(1, 0): ("row", "column"), (1, 1): ("diagonal",)}
_AS_IN_CHESS = "knight", "bishop", "rook", "queen", KING
_TRAINING_GROUND = {
    "white": {
        (-1, 1): "pawn", (0, 1): "knight", (1, 1): "pawn",
        (-1, 0): "bishop", (0, 0): "king", (1, 0): "rook",
        (-1, -1): "pawn", (0, -1): "knight", (1, -1): "pawn",
    },
    "red": {(5, 0): "pawn", (-2, 2): "pawn", (-8, -2): "pawn", (8, -3): "pawn"},
}  # fmt: skip

TUTORIAL = Tutorial(
    (
        Lesson("The white army is yours. Keep your King alive for as many rounds as you can."),
        Lesson("Pieces move as in chess. Pick your rook, then the red pawn.", Move, "move 1,0 5,0"),
        Lesson(
            "Every piece may move once a turn, and a pawn captures on any diagonal. Take the next "
            "enemy with the ringed pawn.",
            Move,
            "move -1,1 -2,2",
        ),
        Lesson(
            "Captures pay points. Pick the pawn in the shop, and put it in the ringed gap.",
            Buy,
            "buy pawn -1,1",
        ),
        Lesson("Press End turn, and every enemy moves once.", End, "end"),
        Lesson("Capture something each turn to keep your streak: a long one pays a bonus."),
        Lesson("Enemies come in ever larger waves. Save for a second King, who is a spare life."),
    ),
    scenario={
        "points": 2,
        "pieces": [
            {"side": side, "kind": kind, "at": at}
            for side, army in _TRAINING_GROUND.items()
            for at, kind in army.items()
        ],
    },
)


def rulebook(world: Reader) -> list[Chapter]:
    if not open_country(world):
        return []
    kinds = world.values(Values).pieces
    return [
        Chapter("The siege", _basics(world)),
        Chapter("Pieces", [_piece(world, name, kind) for name, kind in kinds.items()]),
        Chapter("Points and the shop", _economy(world)),
        Chapter("The enemy", _enemy(world)),
    ]


def in_sight(world: Reader) -> Iterator[Entry]:
    if not open_country(world):
        return
    values, pieces = world.values(Values), [piece for _, piece, _ in world.pairs(Piece, Position)]
    for name in sorted({piece.kind for piece in pieces}.difference(_AS_IN_CHESS)):
        yield _piece(world, name, values.pieces[name])
    economy = {entry.title: entry for entry in _economy(world)}
    if world.one(Tally).streak >= values.streak.step:
        yield replace(economy["Streaks"], title="Streak")
    terms = values.promotion
    veterans = (one for one in pieces if one.side == "white" and one.captures >= terms.captures)
    if terms.into and any(one.kind == terms.piece for one in veterans):
        yield economy["Promotion"]
    if values.fog:
        unseen = "You see only what your pieces see, and move only there. So does the enemy."
        yield Entry("Fog of war", unseen, "ui/eye")


def _basics(world: Reader) -> list[Entry]:
    values = world.values(Values)
    aim = (
        "The board has no edge and the waves have no end. There is no check: Kings are captured "
        "like any piece, and the siege is over when your last one is."
    )
    turn = (
        "Move each piece at most once, in any order, and shop. Undo takes back any of it. "
        "End the turn, and each enemy moves at most once."
    )
    score = (
        f"{values.score.per_round} for each round survived, {values.score.per_enemy} for each "
        f"enemy defeated and {values.score.per_streak} for each step of your best streak."
    )
    if values.milestones:
        score += f" Milestones come at rounds {listed(map(str, values.milestones))}."
    together = (
        "Each has a King, an army, points and limits. They share sight, the streak and the score, "
        "and move at once; the enemy moves when all have ended their turn. A commander with no "
        "King cannot move until an ally buys them one. Waves grow with the table."
    )
    a_round = Entry("A round", turn, sprite(world, "white", "knight"))
    if not endless(world):
        return [a_round]
    return [
        Entry("Survive", aim, sprite(world, "white", KING)),
        a_round,
        Entry("Score", score, "ui/trophy"),
        Entry("Two to four commanders", together, "ui/person"),
    ]


def _piece(world: Reader, name: str, kind: Kind) -> Entry:
    values, points = world.values(Values), price(world, name)
    ways = (
        (f"Slides up to {values.slide} squares {{}}.", kind.slides, ""),
        ("Moves and captures {}.", kind.leaps, "one square "),
        ("Moves {}.", kind.steps, "one square "),
        ("Captures {}.", kind.strikes, "one square "),
    )
    facts = [form.format(_ways(offsets, step)) for form, offsets, step in ways if offsets]
    if points is not None:
        most = "with no limit" if kind.limit is None else f"up to {kind.limit} for each King"
        facts.append(f"Costs {points}, {most}.")
    if kind.wave is not None:
        facts.append(f"Attacks from wave {kind.wave}, and pays {kind.worth} when captured.")
    if values.fog:
        facts.append(f"Sees {kind.sight} squares.")
    fielded = any(name in row for row in (*values.army, values.promotion.into))
    side: Side = "red" if points is None and not fielded else "white"
    return Entry(name.capitalize(), " ".join(facts), sprite(world, side, name))


def _ways(offsets: Iterable[Square], step: str) -> str:
    shapes = sorted({(max(map(abs, offset)), min(map(abs, offset))) for offset in offsets})
    lines = [line for shape in shapes for line in _LINES.get(shape, ())]
    ways = [f"{step}along any {listed(lines, 'or')}"] if lines else []
    ways += [f"in a leap of {long} by {short}" for long, short in shapes if long > 1]
    return listed(ways, "or")


def _economy(world: Reader) -> list[Entry]:
    values = world.values(Values)
    streak, terms = values.streak, values.promotion
    bonus = (
        f"Each capture raises your streak by one, and pays an extra point for every {streak.step} "
        f"of it, up to {streak.most}. A turn without a capture resets it."
    )
    shop = (
        f"A new piece goes on an empty square within {values.placement} of a King, and counts as "
        "moved. Each King raises the limits. Losing one removes no pieces."
    )
    entries = [Entry("Streaks", bonus, "siege/streak"), Entry("The shop", shop, "siege/points")]
    if terms.into:
        promotion = (
            f"A {terms.piece} with {terms.captures} captures may spend its move to become a "
            f"{listed(terms.into, 'or')}, if the limit has room."
        )
        entries.append(Entry("Promotion", promotion, sprite(world, "white", terms.piece)))
    return entries


def _enemy(world: Reader) -> list[Entry]:
    values = world.values(Values)
    waves = (
        f"One comes every {values.waves.every} rounds, about {values.waves.distance} squares from "
        f"a King. The first holds {wave_size(world, 1)} pieces, the fifth {wave_size(world, 5)} "
        f"and the tenth {wave_size(world, 10)}."
    )
    habits = (
        "It takes what you leave undefended and closes on your Kings. With each wave it is warier "
        "of squares that you attack, but a stand-off soon makes it bold again."
    )
    fog = (
        f"Fog is {'on' if values.fog else 'off'} in this game. Under it, a side sees only what its "
        "pieces see, and moves only there. The enemy always knows where your Kings are."
    )
    usual = Entry("Waves", waves, "siege/wave"), Entry("Its habits", habits, "siege/skull")
    return [
        *(usual if endless(world) else ()),
        Entry("Fog of war", fog, "siege/threat"),
    ]


def _milestone(number: int, title: str, picture: str) -> Achievement:
    def earned(_world: Reader, event: Event) -> bool:
        return isinstance(event, RoundBegan) and event.round == number

    return Achievement(f"round-{number}", title, f"Reach round {number}.", earned, picture)


ACHIEVEMENTS = (
    _milestone(10, "Holding the line", "siege/white-pawn"),
    _milestone(20, "Unbroken", "siege/white-rook"),
    _milestone(30, "Endless", "siege/wave"),
    Achievement(
        "dynasty",
        "Dynasty",
        "Buy a second King.",
        lambda world, event: (
            isinstance(event, Bought) and event.kind == KING and count(world, KING) >= 2
        ),
        "siege/white-king",
    ),
    Achievement(
        "from-the-ranks",
        "From the ranks",
        "Promote a pawn.",
        lambda _world, event: isinstance(event, Promoted),
        "siege/white-knight",
    ),
    Achievement(
        "giant-killer",
        "Giant killer",
        "Take a queen with a pawn.",
        lambda _world, event: (
            isinstance(event, EnemyDefeated) and (event.kind, event.victim) == ("pawn", "queen")
        ),
        "siege/red-queen",
    ),
    Achievement(
        "relentless",
        "Relentless",
        "Run a streak of 25.",
        lambda _world, event: isinstance(event, EnemyDefeated) and event.streak >= 25,
        "siege/streak",
    ),
    Achievement(
        "grand-army",
        "Grand army",
        "Command 40 pieces at once.",
        lambda world, event: isinstance(event, Bought) and world.one(Tally).largest_army >= 40,
        "siege/white-queen",
    ),
)
