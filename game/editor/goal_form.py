"""The form for `[challenge]`: what wins, by when, what earns a better medal, and who plays."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from ecs import Goal, InputError, Square
from ecs.challenges.conditions import Value, parse_condition, spelled
from ecs.challenges.goal import MOST_CONDITIONS
from ecs.challenges.judging import measured_state
from ecs.challenges.section import KEY as CHALLENGE
from ecs.matches.seats import HUMAN, seatable_players
from ecs.turns.bots import hint_bot
from game.editor.controls import Numbers, labelled, remover, sentence
from game.editor.draft import Draft
from game.editor.forms import Put
from game.editor.goal_picker import goal_picker
from game.editor.measures import COMPARISONS, WIN, goals_of, with_parts, worded
from game.play.goals import medal_picture
from game.ui.containers import Card, Column, Grid, Row
from game.ui.dialog import Dialog
from game.ui.inputs import Choice, Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Text, section

_NAMES = {"when": "Goal", "silver": "Silver", "gold": "Gold"}
_USUAL_ROUNDS = 3


class GoalForm:
    def __init__(
        self,
        draft: Draft,
        put: Put,
        numbers: Numbers,
        ask: Callable[[Dialog], None],
        turn_to_board: Callable[[], None],
    ) -> None:
        self._draft, self._put, self._numbers, self._ask = draft, put, numbers, ask
        self._turn_to_board = turn_to_board
        #: The condition that is shown as text, to be typed.
        self._typed: tuple[str, int] | None = None
        #: A goal that waits for its square: its words, and what takes the square.
        self.aiming: tuple[str, Callable[[Square], None]] | None = None

    def widget(self) -> Widget:
        draft, terms = self._draft, self._draft.terms
        naming = partial(self._put, ("title",), gesture="title")
        title = sentence("Title", draft.value(("title",)), naming, "Give it a name", 60)
        goal = section("To win", *self._conditions("when"))
        if not draft.has_goal:
            note = "With no goal, it is saved as a position to play on from."
            return Column([title, goal, Text(note, "small", "muted"), self._table()], gap=12)
        words = [
            sentence("The goal in words", terms.goal, partial(self._set, "goal"), ""),
            sentence("A hint", terms.hint, partial(self._set, "hint"), "Shown after a miss"),
        ]
        marks = [
            Row([medal_picture(medal, 26), Column(self._conditions(medal), gap=5, grow=1)])
            for medal in ("silver", "gold")
        ]
        medals = section("Better medals also ask", *marks)
        return Column([title, goal, self._limit(), medals, *words, self._table()], gap=12)

    def _set(self, key: str, value: Any, gesture: object = None) -> None:
        self._put((CHALLENGE, key), None if value in ("", []) else value, gesture or key)

    # Conditions

    def _lines(self, key: str) -> list[str]:
        untimed = replace(self._draft.terms, by_round=None, after_round=None)
        lines: list[str] = getattr(untimed.component(), key)
        return lines

    def _rewrite(self, key: str, number: int, text: str | None, gesture: object = None) -> None:
        """The goal's words follow its conditions, until somebody writes their own."""
        lines, gesture = self._lines(key), gesture or object()
        goals = goals_of(self._draft)
        unwritten = "", worded(lines), worded(lines, goals)
        follows = key == "when" and self._draft.terms.goal in unwritten
        lines[number : number + 1] = [] if text is None else [text]
        if follows:
            self._set("goal", worded(lines, goals), gesture)
        self._set(key, lines, gesture)

    def _conditions(self, key: str) -> list[Widget]:
        lines = self._lines(key)
        label = "Add a condition" if key == "when" else f"Add a condition for {key}"
        add = Button(
            label,
            partial(self._pick, key, len(lines)),
            icon="ui/plus",
            style="primary" if key == "when" and not lines else "plain",
            reason="That is as many as fit." if len(lines) >= MOST_CONDITIONS - 1 else None,
        )
        return [*(self._condition(key, *each) for each in enumerate(lines)), add]

    def _condition(self, key: str, number: int, text: str) -> Widget:
        name = f"{_NAMES[key]} {number + 1}"
        rewrite = partial(self._rewrite, key, number, gesture=name)
        remove = remover(name, partial(self._rewrite, key, number, None))
        try:
            one = None if self._typed == (key, number) else parse_condition(text)
        except InputError:
            one = None
        if one is None:
            typed = Field(name, text, lambda new: rewrite(new.strip() or "?"), most=200, grow=1)
            return Card(Row([typed, remove], gap=4), padding=6)
        if text == WIN:
            return Card(Row([Text("Win the game", "strong", grow=1), remove]), padding=6)

        def compare(comparison: str) -> None:
            rewrite(with_parts(text, comparison, one.value))

        def aim_for(value: Value) -> None:
            rewrite(with_parts(text, one.comparison, value))

        comparisons = {"==": "is", "!=": "is not"}
        target: Widget = Field(name, spelled(one.value), lambda new: aim_for(new or "?"), most=60)
        if isinstance(one.value, bool):
            target = Choice(name, {True: "true", False: "false"}, one.value, aim_for)
        elif isinstance(one.value, int | float):
            comparisons = COMPARISONS
            target = self._numbers.control(name, one.value, aim_for, whole=False)
        now = spelled(one.reading(measured_state(self._draft.preview.world)))
        heading = [Text(one.label, "strong"), Text(f"starts at {now}", "tiny", "muted", grow=1)]
        how = Choice(f"{name} comparison", comparisons, one.comparison, compare)
        return Card(Column([Row([*heading, remove]), Grid([how, target], gap=4)], gap=3), padding=6)

    def _pick(self, key: str, number: int) -> None:
        def choose(goal: Goal) -> None:
            if on_square := goal.on_square:
                self.aiming = goal.words, lambda at: self._add(key, number, goal, on_square(at))
                self._turn_to_board()
            else:
                self._add(key, number, goal, goal.when)

        def write() -> None:
            self._typed = key, number
            self._rewrite(key, number, "score >= 100")

        draft = self._draft
        now, round_name = draft.preview.world.progress.round, draft.ruleset.table.round_name
        goals = goals_of(draft)
        if key != "when":
            early = Goal(f"Win by an early {round_name}", f"round <= {now + (key == 'silver')}")
            goals = [*(goal for goal in goals if goal.when != WIN), early]
        self._ask(goal_picker(draft, goals, choose, write))

    def _add(self, key: str, number: int, goal: Goal, text: str) -> None:
        self.aiming, gesture, terms = None, object(), self._draft.terms
        last = terms.by_round or self._draft.preview.world.progress.round + _USUAL_ROUNDS - 1
        self._rewrite(key, number, text, gesture)
        if goal.at_the_end and key == "when" and not terms.after_round:
            self._set("by_round", None, gesture)
            self._set("after_round", last, gesture)

    # Time and the table

    def _limit(self) -> Widget:
        terms, now = self._draft.terms, self._draft.preview.world.progress.round
        name, last = self._draft.ruleset.table.round_name, terms.by_round or terms.after_round
        kinds = {"": "None", "by_round": f"Win by a {name}", "after_round": "Judge at the end"}
        kind = "by_round" if terms.by_round else "after_round" if last else ""

        def change_kind(new: str) -> None:
            for key in ("by_round", "after_round"):
                self._set(key, (last or now + _USUAL_ROUNDS - 1) if key == new else None, "limit")

        def change_last(new: float) -> None:
            self._set(kind, max(1, min(new, 10**9)))

        rows = [labelled("Time limit", Choice("Time limit", kinds, kind, change_kind))]
        if last:
            label = f"Last {name}"
            rows.append(labelled(label, self._numbers.control(label, last, change_last, now)))
        return Column(rows, gap=5)

    def _table(self) -> Widget:
        draft, terms = self._draft, self._draft.terms
        ruleset, seats = draft.ruleset, draft.preview.setup.seats
        players = [*terms.bots, *[HUMAN] * len(seats)][: len(seats)]
        offered = dict.fromkeys([*seatable_players(ruleset), hint_bot(ruleset), *players])
        labels = {name: "The player" if name == HUMAN else name.capitalize() for name in offered}

        def seat(number: int, player: str) -> None:
            self._set("bots", [*players[:number], player, *players[number + 1 :]], object())

        def resize(size: int) -> None:
            self._set("bots", terms.bots[:size], "players")
            self._set("players", size)

        rows = []
        if len(ruleset.table.players) > 1:
            sizes = {size: str(size) for size in sorted(ruleset.table.players)}
            size = Choice("Players", sizes, draft.preview.setup.players, resize)
            rows.append(labelled("Players", size))
        rows += [
            labelled(each.name, Choice(f"Seat {n + 1}", labels, players[n], partial(seat, n)))
            for n, each in enumerate(seats if len(seats) > 1 else ())
        ]
        luck = self._numbers.control("Seed", draft.preview.world.seed, partial(self._set, "seed"))
        return section("The table", *rows, labelled("Seed of its luck", luck))
