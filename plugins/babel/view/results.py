"""The end screen: who won, and where each Leader's Prestige came from."""

from collections.abc import Sequence

from ecs import Reader
from game.toolkit import Card, Column, Grid, Meter, Picture, Pin, Row, Text, Widget
from plugins.babel.api import Babel, Leader, full_height, source_named, winners
from plugins.babel.terms import listed
from plugins.babel.view.style import Livery, art


def headline(world: Reader) -> str:
    return "Babel reaches Heaven" if world.progress.result == "won" else "Babel has fallen"


def summary(world: Reader, liveries: Sequence[Livery]) -> Widget:
    ranked, best = sorted(world.all(Leader), key=lambda one: -one.prestige), winners(world)
    most = max((n for one in ranked for n in one.prestige_by_source.values()), default=0)
    cards = [_breakdown(one, liveries[one.seat], most, won=one.seat in best) for one in ranked]
    picture = Picture(art("babel" if best else "ophanim"), 48)
    verdict = Row([picture, Column(_verdict(world), gap=1, grow=1)], gap=12)
    return Column([verdict, Grid(cards, least_width=270)], gap=12)


def _verdict(world: Reader) -> list[Widget]:
    best, when = winners(world), f"in round {world.progress.round}"
    if not best:
        story = f"A second Host reached the Foundation {when}."
        return [Text("Nobody takes the glory.", "heading", "bad"), Text(story, colour="muted")]
    names = listed(world.names[seat] for seat in best)
    glory = f"{names} {'share' if best[1:] else 'takes'} the glory."
    if world.one(Babel).solo:
        glory = f"Your Leaders earned {world.ruleset.score(world)} Prestige together."
    story = f"All {full_height(world)} pieces stood {when}, and everyone lives."
    return [Text(glory, "heading", "accent"), Text(story, colour="muted")]


def _breakdown(one: Leader, livery: Livery, most: int, *, won: bool) -> Widget:
    top = [
        livery.badge(22),
        Text(livery.name, "heading", grow=1),
        Picture("ui/trophy", 18, "accent") if won else None,
        Picture(art("prestige"), 22),
        Text(str(one.prestige), "heading"),
    ]
    sources = [
        Row(
            [
                Text(source_named(source).label, "small", grow=2),
                Meter(earned / most, livery.colour, grow=3),
                Pin(Text(str(earned), "small", align="end"), width=34),
            ]
        )
        for source, earned in sorted(one.prestige_by_source.items(), key=lambda item: -item[1])
        if earned
    ]
    return Card(Column([Row(top, gap=6), *sources], gap=3), border="accent" if won else "")
