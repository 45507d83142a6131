"""Teaching the Campaign: its options, its achievements, and the short run's pages of the rules."""

from collections.abc import Callable

from ecs import Achievement, Chapter, Entry, Event, Face, Option, Reader
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Soldier
from plugins.siege_campaign.journey.guide import relic_colour
from plugins.siege_campaign.journey.rules.news import BattleWon, Picked
from plugins.siege_campaign.journey.values import Values as JourneyValues
from plugins.siege_campaign.rules.bosses import BossFell
from plugins.siege_campaign.rules.relics import RelicChosen, partners
from plugins.siege_campaign.rules.waves import CampaignWon, WaveBeaten
from plugins.siege_campaign.run import Run, last_wave
from plugins.siege_campaign.values import Values

#: The rank that each achievement is for winning, and its title.
RANKS = dict(enumerate(("Squire", "Knight", "Baron", "Duke", "Sovereign"), start=1))
ROAD = Option(
    "road",
    "Road",
    choices=("map", "short"),
    labels=("The journey", "The short run"),
    notes=(
        "Three acts on a map, with an army that lasts. About an hour, and no fog.",
        "Nine waves on the endless board. About half an hour.",
    ),
)
ARMY = Option(
    "starting_army",
    "Army",
    choices=("guard", "riders", "rabble", "court"),
    labels=("The Royal Guard", "The Riders", "The Rabble", "The Court"),
    sprites=tuple(f"siege/white-{kind}" for kind in ("rook", "knight", "pawn", "queen")),
    notes=(
        "A little of everything.",
        "Knights, and little else.",
        "A crowd of pawns with pikes, and one bishop.",
        "A queen and two bishops. No pawns.",
    ),
)
#: The achievement that earns each army.
EARNED_ARMIES = {"riders": "boss-slayer", "rabble": "matched-set", "court": "rank-1"}


def rulebook(world: Reader) -> list[Chapter]:
    values = world.values(Values)
    bosses = [
        Entry(boss.name, f"{boss.about} {boss.advice}".strip(), siege.sprite(world, "red", kind))
        for kind, boss in values.bosses.items()
    ]
    armies = []
    for army in values.armies.values():
        kinds = [kind for row in army.rows for kind in row if kind not in ("", siege.KING)]
        gifts = "".join(f" Starts with {values.relics[name].name}." for name in army.relics)
        emblem = max(kinds, key=kinds.count, default=siege.KING)
        armies.append(Entry(army.name, army.about + gifts, siege.sprite(world, "white", emblem)))
    return [
        Chapter("The Campaign", _course(world)),
        Chapter("Bosses", bosses),
        Chapter("Armies", armies),
    ]


def faces(world: Reader) -> dict[str, Face]:
    return {
        name: Face(
            relic.name,
            f"{relic.about}\nPrice: {relic.price}" if relic.price else relic.about,
            art=f"{relic.art}/{name}",
            colour=relic_colour(relic.piece),
            deck="relics",
        )
        for name, relic in world.values(Values).relics.items()
    }


def in_sight(world: Reader) -> list[Entry]:
    run, on_the_board = world.one(Run), world.all(siege.Piece)
    bosses = world.values(Values).bosses
    titles = {bosses[piece.kind].name for piece in on_the_board if piece.kind in bosses}
    titles |= {"Landings"} if run.landings else set()
    chapters = rulebook(world) if titles else ()
    return [entry for chapter in chapters for entry in chapter.entries if entry.title in titles]


def _course(world: Reader) -> list[Entry]:
    terms = world.values(Values).campaign
    aim = (
        f"Beat {last_wave(world)} waves. There is no check: Kings are captured like any piece, and "
        "the run is lost with your last one."
    )
    landings = (
        "The squares on which enemies will land are marked a round ahead. You move first once "
        "they have, so lie in wait. A piece that stays on a marked square is crushed. Great waves "
        "come in two lines, a round apart."
    )
    waves = (
        f"End a turn with no more than {terms.rout}% of a wave left, and the rest flee without "
        f"paying. After {terms.rounds} rounds it is over anyway, but its survivors fight on. You "
        f"then choose one of {terms.choices} relics, and have a whole turn to make ready."
    )
    bosses = (
        f"One comes every {terms.boss_every} waves. A capture costs it a life, once a turn, and it "
        f"falls back. While it stands, ever larger reinforcements land every {terms.relief_every} "
        "rounds. When it dies, the rest flee."
    )
    prices = (
        "Each copy that you own raises the price of the next. Kings are not for sale. Once a wave "
        f"has lasted {terms.spoils} rounds, captures pay nothing."
    )
    cunning = (
        "At ranks 1 and 2 the enemy takes only pieces that are marked as threatened. From rank 3 "
        "it weighs whole exchanges, forks, and has one piece step aside to let the one behind it "
        "through. A dashed line warns when your King is the target of that."
    )
    score = (
        f"{terms.score.wave} for each wave and {terms.score.enemy} for each enemy. A victory adds "
        f"{terms.score.victory} for each rank, and {terms.score.early} for each round that it "
        f"comes before round {terms.score.par}."
    )
    return [
        Entry("Lift the siege", aim, siege.sprite(world, "white", siege.KING)),
        Entry("Landings", landings, "siege-campaign/landing"),
        Entry("Waves and relics", waves, "siege/wave"),
        Entry("Bosses", bosses, "siege-campaign/life"),
        Entry("Prices", prices, "siege/points"),
        Entry("Ambushes", cunning, "siege/threat"),
        Entry("Under fog", "A move that uncovers a square cannot be undone.", "ui/eye"),
        Entry("Score", score, "ui/trophy"),
    ]


def _won_at(rank: int) -> Callable[[Reader, Event], bool]:
    return lambda _world, event: isinstance(event, CampaignWon) and event.rank >= rank


def _has_a_set(world: Reader, event: Event) -> bool:
    if isinstance(event, Picked):
        return any(len(one.traits) >= 3 for one in world.all(Soldier))
    if not isinstance(event, RelicChosen):
        return False
    return len(partners(world, world.values(Values).relics[event.relic])) >= 2


ACHIEVEMENTS = (
    Achievement(
        "boss-slayer",
        "Boss slayer",
        "Beat a boss.",
        lambda _world, event: (
            isinstance(event, BossFell) or (isinstance(event, BattleWon) and event.stakes == "boss")
        ),
        "siege-campaign/red-duke",
    ),
    Achievement(
        "matched-set",
        "Matched set",
        "Give a piece three traits, or hold three relics for one kind on the short run.",
        _has_a_set,
        "siege-campaign/spurs",
    ),
    Achievement(
        "on-the-beaches",
        "On the beaches",
        "Break the fourth wave, or a later one, in the round in which it lands.",
        lambda _world, event: (
            isinstance(event, WaveBeaten) and event.wave > 3 and event.rounds == 1
        ),
        "siege-campaign/stakes",
        lambda world: world.values(JourneyValues).road == "short",
    ),
    *(
        Achievement(
            f"rank-{rank}",
            title,
            f"Win the Campaign at rank {rank}.",
            _won_at(rank),
            "siege-campaign/heir" if rank == len(RANKS) else "siege-campaign/banner",
        )
        for rank, title in RANKS.items()
    ),
)
