"""The rules screen, with its numbers taken from the rules in force."""

from collections.abc import Iterable, Iterator

from ecs import Chapter, Entry, Reader, counted, listed
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.rules.ascent import full_height, stage_height, stage_name
from plugins.babel.rules.barter import barter_terms
from plugins.babel.rules.cards import FLOOD_JOKE, FLOOD_TEXT, omen_face
from plugins.babel.rules.outlook import ACTIONS, actions_of
from plugins.babel.rules.stores import cost
from plugins.babel.rules.wrath import CLIMAX_TEXT, flood_round
from plugins.babel.terms import HARVESTERS, PAYS, STAGE_NUMERALS, goods_text, title
from plugins.babel.values import SERAPH, HostKind, Values, Wrath, scale

#: A heading, its text and its sprite.
Entries = Iterator[tuple[str, str, str]]


def rulebook(world: Reader) -> list[Chapter]:
    chapters = {
        "The tower": _tower,
        "Tiles": _tiles,
        "Actions": _actions,
        "Heaven": _heaven,
        "Hosts": _hosts,
        "Wrath": _wrath,
    }
    return [
        Chapter(name, [Entry(head, text, _sprite(art)) for head, text, art in entries(world)])
        for name, entries in chapters.items()
    ]


def _sprite(art: str) -> str:
    return art if "/" in art else f"babel/{art}"


def _tower(world: Reader) -> Entries:
    values, table = world.values(Values), scale(world)
    aim = (
        f"Raise Babel {full_height(world)} pieces high and everyone lives. The Leader with the "
        "most Prestige takes the glory. If two Hosts reach the bare Foundation, everyone loses."
    )
    yield "The aim", aim, "crown"
    order = (
        "A Confusion card is revealed. Each Leader draws a tile, places it and takes one action. "
        "The table sites any Beacons owed, Heaven moves, and the next Leader becomes first."
    )
    yield "A round", order, "hourglass"
    for n, price in enumerate(values.piece_costs):
        start = f"Begins for good at {counted(n * stage_height(world), 'piece')}. " if n else ""
        text = (
            f"{start}A piece costs {goods_text(price)}, and earns {values.prestige.piece[n]} "
            f"Prestige. Hosts have Defence {table.defence[n]}."
        )
        yield stage_name(n + 1), text, f"storey-{n + 1}"


def _tiles(world: Reader) -> Entries:
    values = world.values(Values)
    rates = values.payout
    placing = (
        "A tile goes beside another, or beside Babel, turned as you like. Where two tiles touch, "
        "both edges have river or neither has."
    )
    yield "Placing", placing, "river-bend"
    yields = listed(f"{resource} from {terrain}" for terrain, resource in PAYS.items())
    paying = (
        f"A tile pays {rates.base}, plus {rates.per_neighbour} for each like tile beside it: "
        f"{yields}."
    )
    yield "Payouts", paying, "forest-1"
    features = (
        "Like tiles joined by their sides are one feature. Each other Leader with a harvester "
        f"there is paid as much as the placer, who then gets {rates.for_sharing} more."
    )
    yield "Features", features, "farmland-1"
    yield (
        "Occupation",
        "While a Host stands in a feature, it is cordoned off and pays nobody.",
        "occupied",
    )
    if values.prestige.river:
        river = f"Lengthen it past its record for {values.prestige.river} Prestige."
        yield "Babel's river", river, "river-straight"


def _actions(world: Reader) -> Entries:
    values = world.values(Values)
    awards = values.prestige

    def priced(action: str, effect: str, prestige: int = 0) -> tuple[str, str, str]:
        earns = f" Earns {prestige} Prestige." if prestige else ""
        return title(action), f"Costs {goods_text(cost(world, action))}. {effect}{earns}", action

    yield "Babel", "Add a piece, unless a Host is on the Foundation.", "babel"
    for kind, terrain in HARVESTERS.items():
        yield priced(kind, f"A harvester for {terrain}; one of yours a feature.", awards.harvester)
    fires = (
        "One a feature. In any Attack it rolls a die at the oldest Host in its feature, and a hit "
        f"brings its owner {awards.tower_hit} Prestige."
    )
    yield priced("tower", fires, awards.tower)
    if values.walls:
        yield priced("wall", "Two segments. A Host spends a step to break one.", awards.walls)
    attack = (
        f"Towers fire, then your Army rolls. Give each die to any Host whose Defence the face plus "
        f"{values.die_bonus} reaches; a 6 always hits. Each kill earns {awards.kill} Prestige."
    )
    yield "Attack", attack, "attack"
    yield priced("muster", f"One more Army die, up to {values.max_army}.")
    yield priced("scheme", "Draw a card that only you can see.")
    when = "Free once a turn, before your action" if values.barter.free else "As your action"
    yield "Barter", f"{when}: {barter_terms(world)}.", "barter"
    for name, added in actions_of(world).items():
        if name not in ACTIONS:
            yield *priced(name, added.about)[:2], added.sprite or "ui/puzzle"


def _heaven(world: Reader) -> Entries:
    values, table = world.values(Values), scale(world)
    beacons = (
        f"From round {table.first_beacon_round}, Heaven is owed {_by_stage(table.beacons)}. "
        "The table sites each at the edge of the map, with a route to Babel."
    )
    yield "Beacons", beacons, "beacon"
    counts = {
        "beacon": "one at each Beacon",
        "stage": _by_stage(values.arrivals_by_stage),
        "cadence": _by_stage("-".join(map(str, cycle)) for cycle in table.cadence),
    }
    yield "Arrivals", f"New Hosts, round by round: {counts[values.arrivals]}.", "ophanim"
    water = "never crosses a river" if values.dry_banks else "cannot enter a river tile"
    march = (
        f"A Host takes one step a round along a shortest route, and {water}. "
        "Where ways tie, the table may steer it."
    )
    yield "The march", march, "march-of-heaven"
    strike = (
        "A Host that reaches Babel knocks off the newest piece and vanishes. With no piece to "
        "take, it holds the Foundation until it is killed."
    )
    yield "Strikes", strike, "foundation"


def _hosts(world: Reader) -> Entries:
    values = world.values(Values)
    number = (
        "A Host wears the lowest face that hits it: its Defence, less "
        f"{values.die_bonus}. A red ring means that it strikes this round."
    )
    yield "The number to roll", number, "die-4"
    wrath = world.values(Wrath)
    sent = {kind for omen in wrath.omens.values() for kind in omen.sends if wrath.level}
    for name, kind in values.hosts.items():
        if any(kind.faces) or (name == SERAPH and values.seraphs) or name in sent:
            health = f"Takes {counted(kind.hits, 'hit')} to kill."
            guard = [f"+{kind.defence} Defence."] if kind.defence else []
            yield title(name), " ".join([health, *guard, *powers(kind)]), name


def powers(kind: HostKind) -> list[str]:
    """What sets a kind of Host apart, besides its hits and Defence."""
    has = {
        f"Moves {kind.moves} steps a round.": kind.moves != 1,
        "Towers cannot target it.": kind.tower_proof,
        f"+{kind.aura} Defence to other Hosts in its feature.": kind.aura,
        "Razes a building that it walks onto, and stops there.": kind.razes,
        f"Leaves {kind.leaves} Ophanim where it dies.": kind.leaves,
        f"Its strike fells {kind.topples} pieces.": kind.topples > 1,
        f"Killing it earns {kind.bounty} more Prestige.": kind.bounty,
    }
    return [power for power in has if has[power]]


def _wrath(world: Reader) -> Entries:
    last = flood_round(world)
    if last is None:
        calm = "This game has none. With wrath 1 to 3, God sends Omens, and at last the Flood."
        yield "The Wrath of Heaven", calm, "god-asleep"
        return
    rising = "Each Omen falls in its round, however high the tower stands, and lasts to the end."
    yield "The Wrath of Heaven", rising, "god-furious"
    if world.values(Wrath).climax:
        yield "The climax", CLIMAX_TEXT, "last-trumpet"
    for due, omen in world.index(Calendar).omens:
        text, joke, sprite = omen_face(world, omen)
        yield title(omen), f"From round {due}. {text}\n{joke}".strip(), sprite
    if not world.values(Values).fixed_lane:
        shut_out = "After the Open Eye, lightning fells a piece in each round with no Beacon lit."
        yield "No way in", shut_out, "thunderbolts"
    yield "The Flood", f"Round {last}. {FLOOD_TEXT}\n{FLOOD_JOKE}", "flood"


def _by_stage(amounts: Iterable[object]) -> str:
    numerals = STAGE_NUMERALS.values()
    return listed(f"{n} in Stage {stage}" for n, stage in zip(amounts, numerals, strict=True))
