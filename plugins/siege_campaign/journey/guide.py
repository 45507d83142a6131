"""Teaching the journey: its tutorial and its pages of the rules."""

from collections.abc import Iterable, Iterator

from ecs import Chapter, Entry, Face, Lesson, Reader, Tutorial, counted
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Ground, Journey, Soldier
from plugins.siege_campaign.journey.rules.road import Pick, Travel
from plugins.siege_campaign.journey.values import Objective, Perk, Terrain, terms

_PIECES = {
    (3, 0): ("white", "king"), (1, 1): ("white", "rook"), (4, 2): ("white", "knight"),
    (5, 1): ("white", "bishop"), (2, 1): ("white", "pawn"), (3, 1): ("white", "pawn"),
    (1, 4): ("red", "rook"), (4, 6): ("red", "rook"), (6, 3): ("red", "knight"),
}  # fmt: skip
_RELIC_COLOURS = {
    "pawn": "#4f8d55", "knight": "#3b73b4", "bishop": "#8058b4",
    "rook": "#b0583a", "queen": "#b24a80", "king": "#c09030",
}  # fmt: skip

TUTORIAL = Tutorial(
    (
        Lesson(
            "Pieces move as in chess, and you give 4 orders a turn. Each red arrow is a blow that "
            "falls when you end the turn. A blow takes one heart."
        ),
        Lesson(
            "A blow knocks a survivor back. Strike the enemy on the river bank with your rook, and "
            "it drowns.",
            siege.Move,
            "move 1,1 1,4",
        ),
        Lesson(
            "Two enemies aim at your knight, and neither can change its aim. Move it to the ring.",
            siege.Move,
            "move 4,2 2,3",
        ),
        Lesson(
            "The skull shows what follows: the second to charge hits the first. End the turn.",
            siege.End,
            "end",
        ),
        Lesson(
            "A piece may move and then strike, for two orders. Move your rook to the ring.",
            siege.Move,
            "move 1,4 4,4",
        ),
        Lesson(
            "Strike the last enemy. A victory brings a choice of spoils: take the gold.",
            siege.Move,
            "move 4,4 4,2",
        ),
        Lesson(
            "Wounds last from battle to battle. You have none, so take the gold.", Pick, "pick 1"
        ),
        Lesson(
            "This is the first of three maps, each with a boss at the top. Plan a way up, and "
            "choose its first stop. If your King falls, the journey ends.",
            Travel,
        ),
    ),
    scenario={
        "rules": {"road": "map"},
        "pieces": [{"side": side, "kind": kind, "at": at} for at, (side, kind) in _PIECES.items()],
        "soldiers": [
            {"at": (1, 4), "role": "ram", "number": 1, "aim": [(0, -1)]},
            {"at": (6, 3), "role": "rider", "number": 2, "aim": [(-2, -1)]},
            {"at": (4, 6), "number": 3, "aim": [(0, -1)]},
        ],
        "terrain": [
            *({"kind": "water", "at": at} for at in ((0, 5), (1, 5), (2, 5), (2, 6), (2, 7))),
            {"kind": "wood", "at": (6, 6)},
        ],
    },
)


def rulebook(world: Reader) -> list[Chapter]:
    rules = terms(world)
    return [
        Chapter("The journey", _course(world)),
        Chapter("Battles", _battles(world)),
        Chapter("Objectives", _entries(rules.objectives.values())),
        Chapter("Terrain", _entries(rules.terrain.values())),
        Chapter("Who you meet", _roles(world, rules.roles)),
        Chapter("Traits", _entries(rules.traits.values())),
    ]


def faces(world: Reader) -> dict[str, Face]:
    return {
        name: Face(
            one.name, one.about, art=one.sprite, colour=relic_colour(one.piece), deck="relics"
        )
        for name, one in terms(world).relics.items()
    }


def relic_colour(piece: str) -> str:
    """By the kind of piece that it works on."""
    return _RELIC_COLOURS.get(piece, "#8a6a45")


def in_sight(world: Reader) -> Iterator[Entry]:
    """What a battle brings. The panel and the cards tell of objectives, traits and relics."""
    rules, fight = terms(world), world.one(Journey).fight
    if fight is None:
        return
    yield from _roles(world, dict.fromkeys(one.role for one in world.all(Soldier) if one.role))
    kinds = dict.fromkeys(patch.kind for patch in world.one(Ground).patches)
    yield from _entries(rules.terrain[kind] for kind in kinds)
    if fight.landings:
        yield from (entry for entry in _battles(world) if entry.title == "Landings")


def _roles(world: Reader, names: Iterable[str]) -> list[Entry]:
    return [
        Entry(one.name, one.about, one.sprite or siege.sprite(world, "red", one.kind))
        for one in map(terms(world).roles.__getitem__, names)
        if one.about
    ]


def _entries(things: Iterable[Objective | Terrain | Perk]) -> list[Entry]:
    return [Entry(one.name, one.about, one.sprite) for one in things]


def _course(world: Reader) -> list[Entry]:
    rules = terms(world)
    road = (
        f"Cross {len(rules.acts)} maps, choosing one stop in each row, and kill the boss at the "
        "top of each. A battle pays gold, and an elite or a boss a relic too. If your King falls, "
        "the journey ends."
    )
    wounds = (
        "Wounds last. A camp can heal them, and so does beating a boss. A piece that loses its "
        f"last heart is gone for good. Shops sell recruits, up to an army of {rules.most_pieces}."
    )
    honours = (
        f"A piece earns a choice of traits at {', '.join(map(str, rules.honours))} kills, and its "
        f"name with its first. It can hold {rules.most_traits}."
    )
    retreat = (
        "If time runs out or the objective is lost, you win nothing and your King loses "
        f"{counted(rules.retreat, 'heart')}. There is no falling back from a boss."
    )
    return [
        Entry("The road", road, "siege-campaign/stop-battle"),
        Entry("An army that lasts", wounds, "siege-campaign/life"),
        Entry("Names and traits", honours, "siege-campaign/commission"),
        Entry("Falling back", retreat, "siege/skull"),
    ]


def _battles(world: Reader) -> list[Entry]:
    rules = terms(world)
    orders = (
        f"You have {rules.orders} a turn, and each moves a piece as in chess, or has it strike. A "
        "piece may move and then strike, but its blow ends its turn. Pawns step along rows and "
        "columns, and strike along diagonals, in any direction; "
        f"{rules.drills} pawn move a turn needs no order."
    )
    blows = (
        "Move on to an enemy to strike it for one heart. A survivor is knocked back a square if "
        "there is room, and keeps the direction of its aim. The striker takes the square if it is "
        "left empty. Kings and bosses are never knocked back."
    )
    aims = (
        "When you end the turn, each enemy strikes as its arrow shows, in the order of their "
        "numbers. A charge hits the first piece in its way, of either side. Then those that did "
        "not charge move, and all aim again. There is no chance in it: what is shown will happen."
    )
    landings = (
        "More enemies land on the marked squares next turn, and take aim. Whoever stands on one "
        "stops that landing, and loses a heart."
    )
    return [
        Entry("Orders", orders, siege.sprite(world, "white", siege.KING)),
        Entry("Blows", blows, "siege-campaign/life"),
        Entry("The enemy's aim", aims, "siege/threat"),
        Entry("Landings", landings, "siege-campaign/landing"),
    ]
