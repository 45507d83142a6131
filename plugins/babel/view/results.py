"""The end screen: who won, and where each Leader's Prestige came from."""

from collections import Counter
from collections.abc import Sequence

from ecs import Reader, listed
from game.toolkit import Card, Column, Grid, Picture, Row, Text, Widget
from plugins.babel.api import Babel, Leader, full_height, on_foundation, source_named, winners
from plugins.babel.view.style import Livery, art


def headline(world: Reader) -> str:
    if world.progress.unfinished:
        return "The game was given up"
    if world.progress.result == "won":
        return "Babel reaches Heaven"
    return "Babel has fallen" if breached(world) else "The Flood takes Babel"


def breached(world: Reader) -> bool:
    return len(on_foundation(world)) > 1


def summary(world: Reader, liveries: Sequence[Livery]) -> Widget:
    ranked, best = sorted(world.all(Leader), key=lambda one: -one.prestige), winners(world)
    cards = [_standing(one, liveries[one.seat], won=one.seat in best) for one in ranked]
    verdict = Column(_verdict(world), gap=1)
    return Column([verdict, Grid(cards, least_width=300, gap=4)], gap=6)


def _verdict(world: Reader) -> list[Widget]:
    best, when = winners(world), f"in round {world.progress.round}"
    if not best:
        story = f"A second Host reached the Foundation {when}."
        if not breached(world):
            height = f"{len(world.one(Babel).pieces)} of {full_height(world)}"
            story = f"The waters came {when}, with {height} pieces standing."
        return [Text("Nobody takes the glory.", "heading", "bad"), Text(story, colour="muted")]
    names = listed(world.names[seat] for seat in best)
    glory = f"{names} {'share' if best[1:] else 'takes'} the glory."
    if world.one(Babel).solo:
        glory = f"Your Leaders earned {world.ruleset.score(world)} Prestige together."
    story = f"All {full_height(world)} pieces stood {when}, God fell, and everyone lives."
    return [Text(glory, "heading", "accent"), Text(story, colour="muted")]


def _standing(one: Leader, livery: Livery, *, won: bool) -> Widget:
    """A Leader's Prestige, and where most of it came from."""
    sources = Counter(one.prestige_by_source).most_common(2)
    deeds = " · ".join(f"{source_named(source).label} {earned}" for source, earned in sources)
    line = [
        livery.badge(18),
        Text(livery.name, "strong"),
        Picture(art("prestige"), 18),
        Text(str(one.prestige), "strong"),
        Text(deeds, "tiny", "muted", "end", grow=1),
    ]
    return Card(Row(line, gap=5), border="accent" if won else "", padding=5)
