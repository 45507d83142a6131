"""Teaching the game: three guided rounds, and a word on each thing as it first appears."""

from collections.abc import Iterator

from ecs import Entry, Lesson, Reader, Tutorial
from plugins.babel import api
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.rulebook import powers

_HARVEST = (
    Lesson(
        "You are Nimrod. Finish Babel with Kubaba, and everyone lives. Whoever has more Prestige "
        "takes the glory."
    ),
    Lesson(
        "Your turn starts with a tile. It pays 1, and 1 more for each like tile beside it. Put "
        "this forest on the ring, for 3 wood.",
        api.Place,
        "place 1,1",
    ),
    Lesson(
        "Then you take one action. A harvester pays you when somebody else adds to its land. "
        "Press Sawmill, and put it on the ring.",
        api.Build,
        "build sawmill 2,0",
    ),
    Lesson(
        "You hold two Schemes, which are secret cards. Play Frenzied Works, to act again.",
        api.FrenziedWorks,
        "play frenzied-works",
    ),
    Lesson("Press Babel, to add its first piece and earn Prestige.", api.RaiseBabel, "babel"),
)
_BEACON = (
    Lesson("Kubaba added to the forest, so your sawmill paid you too. Build harvesters early."),
    Lesson(
        "Each new round has a Confusion card, which bends one rule. This one makes tiles pay 1 "
        "less. Put your farmland on the ring.",
        api.Place,
        "place -1,1",
    ),
    Lesson(
        "Heaven has noticed the tower. Press Muster, to add a die to your Army.",
        api.Muster,
        "muster",
    ),
    Lesson("Keep your other Scheme for the fight. Press Continue.", api.Continue, "continue"),
    Lesson(
        "Heaven's soldiers, the Hosts, will land at a Beacon. They spoil the land that they stand "
        "in, so site it far off in the desert.",
        api.SiteBeacon,
        "beacon 0,-3 nw",
    ),
)
_DEFENCE = (
    Lesson("An Ophanim has landed. It marches on Babel, to topple a piece."),
    Lesson(
        "If two Hosts find no piece to topple, everyone loses. But first, place your tile.",
        api.Place,
        "place -1,-1",
    ),
    Lesson(
        "A Tower guards all the like land that is joined to it. Put one on the ring.",
        api.Build,
        "build tower 0,-2",
    ),
    Lesson("Play your other Scheme, to act again.", api.FrenziedWorks, "play frenzied-works"),
    Lesson("Press Attack. Towers fire first, and then your Army rolls.", api.Attack, "attack"),
    Lesson(
        "The Tower missed. Click the Host, to give it a die that shows its number or more.", api.Hit
    ),
    Lesson("Your Tower shot another, in Kubaba's Attack. Her Walls each cost a Host a step."),
)

TUTORIAL = Tutorial(
    (*_HARVEST, *_BEACON, *_DEFENCE),
    seed=2426,
    scenario={
        "rules": {"tables": {"two": {"first_beacon_round": 2}}},
        "first": 0,
        "confusion": None,
        "drawn": {"terrain": "forest"},
        "leaders": [
            {"food": 2, "wood": 2, "brick": 1, "metal": 2, "schemes": ["frenzied-works"] * 2},
            {"food": 0, "wood": 0},
        ],
        "beacons": [],
        "tiles": [
            {"at": [0, 1], "terrain": "farmland", "river": "ns"},
            {"at": [-1, 0], "terrain": "hills"},
            *({"at": [0, y], "terrain": "desert"} for y in (-1, -2, -3)),
            *({"at": at, "terrain": "forest"} for at in ([1, 0], [2, 0], [2, 1])),
        ],
    },
    bots=("human", "industrialist"),
)


def in_sight(world: Reader) -> Iterator[Entry]:
    """The most pressing first."""
    yield from _of_heaven(world)
    yield from _of_the_builders(world)


def _of_heaven(world: Reader) -> Iterator[Entry]:
    invaders, kinds = api.hosts(world), world.values(api.Values).hosts
    if api.on_foundation(world):
        peril = (
            "A Host stands on it. Nobody can build until it is killed, and a second ends the game."
        )
        yield Entry("The Foundation", peril, "babel/occupied")
    for name in dict.fromkeys(invader.kind for invader in invaders):
        hits = f" It takes {kinds[name].hits} hits to kill." * (kinds[name].hits > 1)
        about = f"A Host of Heaven, which marches on Babel to knock it down.{hits}"
        yield Entry(api.title(name), " ".join([about, *powers(kinds[name])]), f"babel/{name}")
    if world.each(api.Beacon):
        yield Entry("Beacon", "Heaven's Hosts land here, and march on Babel.", "babel/beacon")
    if any(feature.terrain in api.PAYS for feature in api.occupied_features(world)):
        cordon = "Land that a Host stands in pays nobody, until it leaves or dies."
        yield Entry("A cordon", cordon, "babel/occupied")
    if world.one(api.Round).confusion:
        bent = "Each round has such a card, which bends one rule for everybody. See the panel."
        yield Entry("Confusion", bent, "babel/card-back")
    if any(due <= world.progress.round for due, _ in world.index(Calendar).omens):
        wrath = (
            "Each makes Heaven stronger for good, and more will fall. After them comes the Flood."
        )
        yield Entry("Omens", wrath, "babel/god-furious")
    if world.one(api.Babel).stage > 1:
        higher = "Pieces now cost more and earn more, and Heaven sends worse Hosts."
        yield Entry("A new Stage", higher, "babel/storey-2")


def _of_the_builders(world: Reader) -> Iterator[Entry]:
    turn, built = world.one(api.Turn), {building.kind for building in world.all(api.Building)}
    if turn.drawn and turn.drawn.river != "none":
        joined = "Where two tiles touch, both edges have river or neither has. Turn it to fit."
        yield Entry("Rivers", joined, "babel/river-bend")
    if built.intersection(api.HARVESTERS):
        shared = "It pays its owner whenever another Leader adds a tile to its land."
        yield Entry("Harvester", shared, "babel/sawmill")
    if "tower" in built:
        fires = "It fires in anybody's Attack, at a Host in the like land that is joined to it."
        yield Entry("Tower", fires, "babel/tower")
    if world.each(api.Wall):
        yield Entry("Wall", "A Host spends a whole step to break through one.", "babel/wall")
    if any(held.cards for held in world.all(api.Hand)):
        yield Entry("Scheme", "A secret card, which bends a rule once.", "babel/scheme")
    if turn.step != "action":
        return
    if api.hosts(world) and not api.unavailable(world, "muster"):
        yield Entry("Muster", "It adds a die to each of your Attacks, for good.", "babel/muster")
    if not api.unavailable(world, "barter"):
        yield Entry(
            "Barter", f"You have enough to trade: {api.barter_terms(world)}.", "babel/barter"
        )
