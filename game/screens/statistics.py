"""Past games, best scores and achievements."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from ecs import Achievement
from game.mods.catalog import Catalog
from game.screens.page import Page, group, title_of
from game.shell.shell import Shell
from game.storage.records import GameRecord, load_records
from game.ui.charts import LineChart, bar_chart
from game.ui.containers import Column, Flow, Grid, Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text, chip

_GAMES_CHARTED = 40


class Statistics(Page):
    title = "Statistics"

    def __init__(self, app: Shell, catalog: Catalog) -> None:
        super().__init__(app)
        self._catalog = catalog

    def shown(self) -> None:
        catalog = self._catalog
        self._records = load_records()[0]
        self._modes = [mode for game in catalog.games() for mode in catalog.modes_of(game.id)]
        modes = [mode.id for mode in self._modes]
        played = map(self._mode_of, self._records.games[-1:])
        self._show(next((mode for mode in (*played, *modes) if mode in modes), ""))

    def _show(self, mode: str) -> None:
        """A mode lists its own achievements, and those of the mods that are laid over it."""
        catalog = self._catalog
        self._mode, self._game = mode, mode and catalog.game_of(mode)
        self._round_name = "round"
        self._achievements: Sequence[Achievement] = ()
        with self.app.explaining("Cannot list the achievements"):
            if mode:
                enabled = catalog.enabled_for(self._game)
                own = [mode, *(mod.id for mod in catalog.extras_for(mode) if mod.id in enabled)]
                ruleset = catalog.build(self._game, [name for name in own if name != self._game])
                self._achievements = [
                    each
                    for each in ruleset.achievements
                    if ruleset.claims["achievement", each.id] in own
                ]
                self._round_name = ruleset.table.round_name

    def _mode_of(self, game: GameRecord) -> str:
        modes = {mode.id for mode in self._modes}
        return next((mod for mod in reversed(game.mods) if mod in modes), game.ruleset)

    def body(self) -> Widget:
        tabs = [
            Button(mode.title, partial(self._show, mode.id), selected=mode.id == self._mode)
            for mode in self._modes
        ]
        games = [game for game in self._records.games if self._mode_of(game) == self._mode]
        earned = sum(map(self._earned, self._achievements))
        medals = Grid(list(map(self._medal, self._achievements)), least_width=260, gap=12)
        parts = [
            Grid(tabs, columns=max(1, len(tabs)), least_width=130),
            *(
                self._history(games)
                if games
                else [Text("Finish a game to see it here.", colour="muted")]
            ),
            group(
                f"Achievements: {earned} of {len(self._achievements)}",
                medals if medals.items else None,
            ),
        ]
        return Column(parts, gap=12)

    def _history(self, games: Sequence[GameRecord]) -> list[Widget | None]:
        recent, best = games[-_GAMES_CHARTED:], self._records.best_score(self._game, self._mode)
        rounds = f"{self._round_name}s"
        won = sum(game.result == "won" for game in games)
        totals = [
            chip("Games", len(games)),
            chip("Won", won) if won else None,
            None if best is None else chip("Best score", best, icon="ui/trophy"),
            chip("Longest", f"{max(game.rounds for game in games)} {rounds}"),
        ]
        scored = any(game.score for game in games)
        wins = [game.result == "won" for game in recent]
        top = sorted(
            (game for game in games if game.plain and scored), key=lambda game: -game.score
        )[:5]
        scores = {
            f"{place}. {_occasion(game)}": game.score for place, game in enumerate(top, start=1)
        }
        presets = Counter(title_of(game.preset) or "Standard" for game in games)
        return [
            Flow(totals, gap=6),
            group(
                "Score, game by game",
                LineChart([game.score for game in recent], wins),
                Text("A filled dot is a win.", "tiny", "muted") if any(wins) else None,
            )
            if scored
            else None,
            group(
                f"{rounds.capitalize()}, game by game",
                LineChart([game.rounds for game in recent], wins, 80),
            ),
            group("Best scores", bar_chart(scores) if scores else None),
            group("Games by preset", bar_chart(presets) if len(presets) > 1 else None),
        ]

    def _earned(self, achievement: Achievement) -> bool:
        return f"{self._game}/{achievement.id}" in self._records.achievements

    def _medal(self, achievement: Achievement) -> Widget:
        earned = self._earned(achievement)
        words = [
            Text(achievement.title, "strong", "accent" if earned else "text"),
            Text(achievement.about, "small", "muted"),
        ]
        badge = Picture(achievement.sprite, 40) if earned else Picture("ui/lock", 40, "line")
        return Row([badge, Column(words, gap=0, grow=1)], gap=10)


def _occasion(game: GameRecord) -> str:
    when = game.finished_at
    local = when.astimezone() if 1970 < when.year < 3000 else when  # No system converts them all.
    return " · ".join(filter(None, (f"{local:%d %b %Y}", title_of(game.preset))))
