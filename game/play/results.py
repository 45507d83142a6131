"""A game's result, in words and as a scene, for the people at one screen."""

from collections.abc import Sequence

from ecs import Cast, Reader, Result
from ecs.basics.words import listed
from ecs.core.faces import faces_of, name_for
from ecs.core.standings import standings, winners
from ecs.kit.cards import HIDDEN
from game.board.cutscene import Cutscene
from game.ui.containers import Card, Column, Row
from game.ui.layout import Widget
from game.ui.widgets import Picture, Text


def outcome(world: Reader, seats: Sequence[int]) -> Result:
    """The best that anybody here did. Watchers go by the whole table."""
    ours = {one.result for one in standings(world) if one.seat in seats or not seats}
    return "won" if "won" in ours else "drawn" if "drawn" in ours else "lost"


def cutscene(result: Result) -> Cutscene:
    """For a game that has none of its own, in the colours of its theme."""
    scene = Cutscene(3.5, ground="card", wait=0)
    scene.add("ui/glow", (0, -1.9), (7, 1.2), tint="#000000")
    if result == "won":
        scene.shine(0.5, (0, 0.8), "accent")
        cup = scene.add("ui/cup", (0, 0.4), 4.8).enter(0.1, 0.5, offset=(0, 5), pace="quickening")
        cup.move(0.6, 0.35, hop=0.35)
        for n, at in enumerate([(0, 2.2), (-3, 2), (3, 2.4)]):
            scene.burst(0.6 + 0.5 * n, at, ("accent", "good", "text"))
        scene.drift(0.8, -2.5, "hint", "ui/star")
    elif result == "drawn":
        scene.shine(0.6, (0, 0.6), "muted")
        for side, tint in ((-1, "accent"), (1, "text")):
            flag = scene.add("ui/standard", (side * 1.5, 0.4), 4.8, tint=tint)
            flag.enter(0.1, 0.8, offset=(side * 4, 0))
    else:
        scene.add("ui/glow", (0, 0.4), 10, tint="bad", opacity=0.5).move(0.8, 2, opacity=0.4)
        flag = scene.add("ui/standard", (0, 0.4), 4.8, tint="bad").shake(0.3, 0.7)
        flag.move(0.9, 0.7, (0.6, -0.75), angle=48, pace="quickening").shake(1.6, 0.4)
        scene.burst(1.6, (-1, -1.7), ("muted",), sprite="ui/glow", reach=1.6, size=0.8)
        scene.drift(0, -2, "muted")
    return scene


def headline(world: Reader, seats: Sequence[int]) -> str:
    ours = {one.result for one in standings(world) if one.seat in seats or not seats}
    if ours == {"won"}:
        return "Victory"
    if ours == {"lost"}:
        return "Defeat" if winners(world) else "Game over"
    return _who_won(world) or _who_tied(world) or ("A draw" if "drawn" in ours else "Game over")


def verdict(world: Reader, seats: Sequence[int]) -> str:
    """Who won, unless the whole table shares the result."""
    table, best = standings(world), winners(world)
    if len(best) in (0, len(table)):
        return ""
    if len(seats) != 1:
        return _who_won(world)
    if seats[0] in best:
        return "You share the win" if best[1:] else "You win"
    place = 1 + sum(one.seat in best or one.score > table[seats[0]].score for one in table)
    return f"{_who_won(world)}. You are in place {place} of {len(table)}."


def _who_won(world: Reader) -> str:
    best = winners(world)
    teams = {cast.teams[seat] for cast in world.all(Cast) for seat in best}
    if len(teams) == 1 and (team := teams.pop()) not in ("", HIDDEN):
        return f"{name_for(team)} win"
    names = [world.names[seat] for seat in best]
    return f"{listed(names)} {'win' if names[1:] else 'wins'}" if names else ""


def _who_tied(world: Reader) -> str:
    """Unless the whole table did."""
    table = standings(world)
    names = [world.names[one.seat] for one in table if one.result == "drawn"]
    return f"{listed(names)} tie for first" if 1 < len(names) < len(table) else ""


def _role_of(world: Reader, seat: int) -> str:
    """With its team, unless that says the same."""
    for cast in world.all(Cast):
        if face := faces_of(world).get(cast.roles[seat]):
            team = name_for(cast.teams[seat])
            return face.title if face.title in team or not team else f"{face.title} · {team}"
    return ""


def _how_it_ended(world: Reader) -> str:
    """What the headline and the scores may leave unsaid."""
    table, best = standings(world), winners(world)
    if any(team for cast in world.all(Cast) for team in cast.teams):
        return _who_won(world) or _who_tied(world)
    scores = [one.score for one in table]
    if world.ruleset.tie_break and len(best) == 1 and scores.count(scores[best[0]]) > 1:
        return f"{_who_won(world)} on the tie-break"
    return _who_tied(world)


def summary(world: Reader, seats: Sequence[int]) -> Widget:
    table = standings(world)
    ruleset = world.ruleset
    if not (ruleset.scores or ruleset.roles) and len({one.result for one in table}) == 1:
        label, figure = "Score", table[0].score
        if not ruleset.keeps_score:
            label, figure = f"{ruleset.table.round_name.capitalize()}s", world.progress.round
        words = [Text(label, "section", "muted"), Text(f"{figure:,}", "display", "hint")]
        return Column(words, gap=0, align="centre")
    how = _how_it_ended(world)
    rows: list[Widget] = [Text(how, "heading", "accent")] * (
        how not in ("", headline(world, seats))
    )
    for seat, result, score in sorted(table, key=lambda one: (one.result == "lost", -one.score)):
        won, you = result == "won", " (you)" if list(seats) == [seat] else ""
        fate = "gave up" if seat in (world.progress.resigned or ()) else result or ""
        parts = [
            Picture("ui/trophy", 22, "accent") if won else None,
            Text(f"{world.names[seat]}{you}", "heading", grow=1),
            Text(role, "small", "hint") if (role := _role_of(world, seat)) else None,
            Text(fate.capitalize(), colour="good" if won else "muted"),
            Text(f"{score:,}", "heading", "hint") if world.ruleset.scores else None,
        ]
        rows.append(Card(Row(parts, gap=12), border="accent" if won else ""))
    return Column(rows, gap=6)
