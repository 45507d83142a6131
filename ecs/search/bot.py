"""The `search` bot: which commands it weighs, and how it shares its time with a window."""

import itertools
import time
from collections.abc import Generator, Iterable, Iterator, Sequence

from ecs.basics.streams import Stream
from ecs.challenges.goal import Challenge
from ecs.core.commands import Command
from ecs.core.declarations import Bot
from ecs.core.planner import as_plan
from ecs.core.ruleset import Ruleset
from ecs.core.samples import Deal
from ecs.core.seat_view import SeatView
from ecs.search.belief import Belief
from ecs.search.clues import History
from ecs.search.halving import best_by_halving
from ecs.search.runs import runs_for
from ecs.search.thinking import Thinking
from ecs.search.winning import WinFinder

_SECONDS_A_SLICE = 0.001


def search_bot(ruleset: Ruleset, playouts: int, history: History | None = None) -> Bot:
    """With no `history`, it goes by the position alone."""

    def play(view: SeatView, dice: Stream) -> Iterator[Command | None]:
        return in_slices(decide(view, dice, playouts, history))

    lent = ruleset.bots.get(ruleset.search.playout)
    about = f"Thinks ahead, by trying {playouts:,} ways that the game could go."
    return Bot(play, about, lent.interject if lent else None)


def decide(
    view: SeatView, dice: Stream, playouts: int, history: History | None
) -> Generator[None, None, Command]:
    legal = view.legal()
    if len(legal) == 1:
        return legal[0]
    if _is_a_challenges_rival(view):
        choices = yield from _choices(view, legal, dice)
        return (yield from _think(view, dice, choices, playouts, None))
    belief = Belief(view)
    yield from belief.weigh(history(view.seat) if history else iter(()))
    if not view.progress.result:
        win = yield from WinFinder(view.seat, belief.deal, dice.copy()).among(legal)
        if win is not None:
            return win
    choices = yield from _choices(view, legal, dice)
    if len(choices) > 1 and (runs := (yield from runs_for(view, belief, dice.copy()))):
        some = one_of_each_kind_first(choices, dice)[: max(2, playouts // 2)]
        return (yield from best_by_halving(some, playouts, dice, runs))
    return (yield from _think(view, dice, choices, playouts, belief.deal))


def _is_a_challenges_rival(view: SeatView) -> bool:
    """Solutions and daily codes leave out its replies, so those must never change."""
    players = (goal.bots[view.seat : view.seat + 1] for goal in view.all(Challenge))
    return any(player not in ([], ["human"]) for player in players)


def _choices(
    view: SeatView, legal: Sequence[Command], dice: Stream
) -> Generator[None, None, Sequence[Command]]:
    choices, lent = _shortlist(view, legal, dice), view.ruleset.search.playout
    for usual in as_plan(view.ruleset.bots[lent].play(view, dice)) if lent else ():
        if usual is not None:
            # A mod may have forbidden what the bot wants.
            allowed = [] if view.refusal(usual) else [usual]
            return list(dict.fromkeys([*allowed, *choices])) or legal
        yield None
    return choices


def _think(
    view: SeatView, dice: Stream, choices: Sequence[Command], playouts: int, deal: Deal | None
) -> Generator[None, None, Command]:
    if len(choices) == 1:
        return choices[0]
    guide = view.ruleset.search
    thinking = Thinking(view, dice, guide.playout, guide.rounds, deal)
    weigh = thinking.best_by_halving if guide.playout else thinking.best_by_tree
    return (yield from weigh(choices, playouts))


def in_slices(thought: Generator[None, None, Command]) -> Iterator[Command | None]:
    """The clock says only when to pause, and never changes what is decided."""
    pause = time.perf_counter() + _SECONDS_A_SLICE
    while True:
        try:
            next(thought)
        except StopIteration as decided:
            yield decided.value
            return
        if time.perf_counter() > pause:
            yield None
            pause = time.perf_counter() + _SECONDS_A_SLICE


def unknown_to(ruleset: Ruleset, author: str) -> list[type[Command]]:
    """The kinds of command that were added after a plugin's own."""
    later = itertools.dropwhile(lambda source: source.id != author, ruleset.sources)
    owners = {source.id for source in later} - {author}
    return [kind for kind in ruleset.commands if ruleset.claims["command", kind.usage()] in owners]


def one_of_each_kind_first(commands: Iterable[Command], dice: Stream) -> list[Command]:
    """So that a kind with few commands is not crowded out when only the first few are tried."""
    by_kind: dict[type, list[Command]] = {}
    for command in commands:
        by_kind.setdefault(type(command), []).append(command)
    for alike in by_kind.values():
        dice.shuffle(alike)
    turns = itertools.zip_longest(*by_kind.values())
    return [command for turn in turns for command in turn if command is not None]


def _shortlist(view: SeatView, legal: Sequence[Command], dice: Stream) -> Sequence[Command]:
    ruleset, guide = view.ruleset, view.ruleset.search
    if guide.shortlist is None:
        return one_of_each_kind_first(legal, dice) if guide.playout else legal
    allowed = set(legal)
    new_kinds = unknown_to(ruleset, ruleset.claims["search guide", "shortlist"])
    listed = [command for command in guide.shortlist(view) if command in allowed]
    new = one_of_each_kind_first((one for one in legal if type(one) in new_kinds), dice)
    choices = list(dict.fromkeys([*new[: len(new_kinds)], *listed]))
    return choices if choices or guide.playout else legal
