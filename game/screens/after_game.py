"""What a game's end screen adds: what it earned and opened, and the next thing to try."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ecs import Achievement, InputError, Option
from ecs.core.standings import best_standing
from ecs.core.values import leaves
from game.challenges.ladder import Rung, ladder
from game.mods.catalog import Catalog
from game.screens.match_choices import PRESET, MatchChoices
from game.screens.page import title_of
from game.storage.medals import MEDALS
from game.storage.records import Records, load_records
from game.table.earning import why_no_record
from game.table.evening import is_shared
from game.table.table import Table
from game.ui.containers import Card, Column, Row
from game.ui.dialog import Answer
from game.ui.layout import Widget
from game.ui.widgets import Picture, Text

Pick = tuple[Option, Any]


def after_game(
    catalog: Catalog,
    start: Callable[[MatchChoices], object],
    challenge: Callable[[Rung], object],
    table: Table,
) -> tuple[Widget | None, Answer | None]:
    ruleset, records = table.match.ruleset, load_records()[0]
    earned = [feat for feat in ruleset.achievements if feat.id in table.notes.earned]
    with contextlib.suppress(InputError):  # Its mode may have been removed since it began.
        choices = _same_again(catalog, records, table)
        opened = [pick for feat in earned for pick in _opened_by(feat, choices)]
        gains = [*_best_score(records, table), *(_earned(feat, choices) for feat in earned)]
        if why_not := why_no_record(table.match, table.notes):
            gains.append(Text(why_not, "small", "muted"))
        # Starting another game here would leave friends behind.
        onward = None if is_shared(table) else _next(table, choices, opened, start, challenge)
        return Column(gains, gap=4) if gains else None, onward
    return None, None


def _same_again(catalog: Catalog, records: Records, table: Table) -> MatchChoices:
    """The game's page, as it would be filled in for another game like this one."""
    terms, choices = table.match.setup, MatchChoices(catalog, table.match.ruleset.mode.id, records)
    if table.notes.plain:
        for key, value in (*leaves(terms.values), (PRESET, terms.preset)):
            choices.pick(key, value)
        choices.choose_players(terms.players)
        for number, seat in enumerate(terms.seats):
            for key in ("name", "player", "colour"):
                choices.change_seat(number, key, getattr(seat, key))
    return choices


def _next(
    table: Table,
    choices: MatchChoices,
    opened: Sequence[Pick],
    start: Callable[[MatchChoices], object],
    challenge: Callable[[Rung], object],
) -> Answer:
    """A win leads one step harder, and then to the puzzles. Whatever was just opened comes too."""
    match, world = table.match, table.match.world
    won = best_standing(world, table.owners_seats or [0]).result == "won"
    harder = _harder(choices) if won and table.notes.plain else None
    if pick := harder or next(iter(opened), None):
        option, choice = pick
        choices.pick(option.key, choice)
        note = dict(zip(option.choices, option.notes, strict=False)).get(choice, "")
        return Answer(f"Next: {_named(pick)}", partial(start, choices), "primary", note)
    if won and table.notes.plain:
        medals = MEDALS.load()[0].medals
        for rung in ladder(choices.catalog, choices.game):
            if rung.id not in medals:
                label = f"Next: the challenge “{rung.title}”"
                return Answer(label, partial(challenge, rung), "primary", rung.about)
    have = choices.records.achievements
    goals = (f for f in match.ruleset.achievements if f"{choices.game}/{f.id}" not in have)
    here = (f for f in goals if _is_of_mode(f, choices) and (not f.possible or f.possible(world)))
    goal = next((f"Still to earn: {feat.about}" for feat in here), "")
    return Answer("Next: a fresh start", partial(start, choices), "primary", goal)


def _is_of_mode(feat: Achievement, choices: MatchChoices) -> bool:
    return choices.ruleset.claims.get(("achievement", feat.id)) == choices.mode


def _harder(choices: MatchChoices) -> Pick | None:
    for option in choices.options:
        if option.key == choices.ruleset.suggestion.harder:
            steps, now = list(option.choices), choices.value(option)
            for choice in steps[steps.index(now) + 1 :][:1] if now in steps else ():
                return None if choices.lock(option, choice) else (option, choice)
    return None


def _opened_by(feat: Achievement, choices: MatchChoices) -> Iterator[Pick]:
    for option in choices.options:
        for choice in option.choices:
            if choices.ruleset.locks.get((option.key, choice)) == feat.id:
                yield option, choice


def _named(pick: Pick) -> str:
    option, choice = pick
    if isinstance(choice, bool):
        return option.label if choice else f"no {option.label}"
    label = dict(zip(option.choices, option.labels, strict=False)).get(choice, title_of(choice))
    return label if isinstance(choice, str) else f"{option.label} {label}"


def _earned(feat: Achievement, choices: MatchChoices) -> Widget:
    opens = " and ".join(map(_named, _opened_by(feat, choices)))
    return _gain(feat.sprite, feat.title, f"Unlocks {opens}" if opens else feat.about)


def _best_score(records: Records, table: Table) -> Iterator[Widget]:
    game, mode = table.match.ruleset.id, table.match.ruleset.mode.id
    this_game = table.notes.match_id or table.id
    others = Records([one for one in records.games if one.match_id != this_game])
    best, before = records.best_score(game, mode), others.best_score(game, mode)
    if best and before and best > before:
        yield _gain("ui/star", f"A new best score: {best:,}", f"Your best was {before:,}.")


def _gain(sprite: str, title: str, about: str) -> Widget:
    picture = Picture(sprite, 30, "hint" if sprite.startswith("ui/") else "")
    words = Column([Text(title, "strong", "hint"), Text(about, "small")], gap=0, grow=1)
    return Card(Row([picture, words]), border="hint", padding=5, radius=8)
