"""The first screen of an exported game, in place of the main menu."""

import contextlib
from functools import partial
from pathlib import Path
from typing import Protocol

from ecs import InputError, PluginFault
from game import __version__
from game.challenges.daily import today
from game.challenges.ladder import ladder
from game.launch import has_own_tutorial
from game.mods.art import sprite_files
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from game.mods.music import music_files
from game.play.layers import theme_of
from game.screens import main_menu
from game.screens.daily_page import TITLE as DAILY
from game.screens.page import menu_art
from game.screens.title_art import Crest, Name, Poster, draw_tiles
from game.shell.shell import Shell
from game.ui.containers import Column, Grid, Pin, Row, Scroll, Stack
from game.ui.dialog import Dialog
from game.ui.gallery import Gallery
from game.ui.layout import Align, Widget
from game.ui.theme import Theme, mix
from game.ui.widgets import Button, ButtonStyle, Picture, Text

_ICON = "title/icon"


class Destinations(main_menu.Destinations, Protocol):
    def tutorial(self, mode: str) -> None: ...
    def ladder(self, game: str) -> None: ...


class TitleScreen(main_menu.MainMenu):
    _go: Destinations

    def __init__(self, app: Shell, catalog: Catalog, subject: Mod, go: Destinations) -> None:
        super().__init__(app, catalog, go)
        self._subject, self._plugins = subject, catalog.with_needs(subject.id)
        self._game = self._plugins[0].id
        self._music = music_files([(mod.id, mod.folder) for mod in self._plugins])["calm"]
        self._theme, self._taught = Theme(), None
        with contextlib.suppress(InputError, PluginFault):  # Play says what is wrong with it.
            mode = catalog.suggested_mode(self._game)
            ruleset = catalog.build(self._game, [mod.id for mod in catalog.with_needs(mode)[1:]])
            self._taught = mode if has_own_tutorial(ruleset) else None
            self._theme = theme_of(ruleset)

    @property
    def theme(self) -> Theme:
        return self._theme

    def music(self) -> Path:
        return self._music

    def backdrop(self) -> None:
        draw_tiles(self.theme, self.app.bounds, (0, 0.6) if self._upright else (0.4, 0.05))

    def shown(self) -> None:
        super().shown()
        icon = self._subject.icon()
        sprites = sprite_files(menu_art(self._catalog))
        self.gallery = Gallery(sprites | {_ICON: icon} if icon else sprites)
        self._has_ladder = not self._subject.error and bool(ladder(self._catalog, self._game))
        self.surface.memory.focus = "Continue" if self._latest else "Play"

    @property
    def _upright(self) -> bool:
        return self.app.narrow and self.app.bounds.width < 1.3 * self.app.bounds.height

    def tree(self) -> Widget:
        if self._upright:
            parts = [self._picture(190, 0.56), self._heading(42, "centre"), self._ways()]
            page = Column([*parts, self._lesser_ways(), self._version()], gap=12)
            return Pin(Scroll(page, "menu"), width=460, margin=16)
        small, gap = self.app.narrow, 12 if self.app.narrow else 26
        left = Column([self._heading(40 if small else 72, "start"), self._ways()], gap=gap, grow=5)
        picture = self._picture(200, 0.55) if small else self._picture(470, 0.625)
        picture.grow = 6
        top = Row([left, picture], gap=2 * gap)
        page = Column([top, self._lesser_ways(), self._version()], gap=gap)
        return Pin(Scroll(page, "menu"), width=1080, margin=18)

    def _poster(self) -> str | None:
        cards = (f"{mod.id}/card" for mod in reversed(self._plugins))
        return next((card for card in cards if card in self.gallery), None)

    def _picture(self, points: float, shape: float) -> Widget:
        if poster := self._poster():
            return Poster(poster, shape)
        return Pin(Crest(_ICON if _ICON in self.gallery else None, self._subject.title, points))

    def _heading(self, points: int, align: Align) -> Widget:
        title, about = self._subject.title, self._subject.manifest.about
        name: Widget = Name(title, points, align)
        if self._poster() and _ICON in self.gallery:
            name = Pin(Row([Picture(_ICON, points * 1.2), name], gap=14), align)
        best = self._records.best_score(self._game, self._catalog.suggested_mode(self._game))
        soft = mix(self.theme.muted, self.theme.text, 0.5)
        words = [
            name,
            Text(about, "body", soft, align) if about else None,
            None if best is None else Text(f"Best score {best:,}", "strong", "accent", align),
        ]
        return Column(words, gap=2)

    def _ways(self) -> Widget:
        go, taught, resume = self._go, self._taught, self._continue_button()
        play = partial(go.new_game, self._game)
        streak = self._dailies.streak(today())
        more = [Button(DAILY, go.daily, icon="ui/calendar", detail=_days(streak))]
        if self._has_ladder:
            more.insert(0, Button("Challenges", partial(go.ladder, self._game), icon="ui/trophy"))
        if taught:
            new_here = taught not in self.app.settings.tutorials_seen
            learn = partial(go.tutorial, taught)
            style: ButtonStyle = "good" if new_here else "plain"
            more.insert(0, Button("Tutorial", learn, icon="ui/school", style=style))
        others = [game for game in self._catalog.games() if game.id != self._game]
        buttons = [
            resume,
            Button("Play", play, icon="ui/play", style="plain" if resume else "primary"),
            *more,
            *(Button(game.title, partial(go.new_game, game.id)) for game in others),
        ]
        if self.app.narrow:
            first, rest = buttons[:2], buttons[2:]
            for button in more:
                button.icon = "" if len(rest) > 2 else button.icon
            return Column([*first, Grid(rest, columns=min(3, len(rest)), least_width=90)])
        tall = [Stack([Pin(Widget(), margin=22), button]) for button in buttons if button]
        return Pin(Column(tall), "start", width=320)

    def _lesser_ways(self) -> Widget:
        buttons = self._other_buttons()
        credits = Button("Credits", self._credits, icon="ui/star")
        buttons.insert(len(buttons) - (not self._go.remote), credits)
        for button in buttons:
            button.style, button.icon = "quiet", "" if self.app.narrow else button.icon
        gap, least = (6, 82) if self.app.narrow else (8, 118)
        return Grid(buttons, columns=len(buttons), least_width=least, gap=gap)

    def _version(self) -> Widget:
        makers = self._subject.manifest.credit_lines[:1]
        line = " · ".join([f"Version {self._subject.manifest.version}", *makers])
        return Text(line if len(line) < 120 else f"{line[:118]}…", "small", "muted", "centre")

    def _credits(self) -> None:
        def body() -> Widget:
            parts = [
                (f"{mod.title} {mod.manifest.version}", mod.manifest.credit_lines)
                for mod in self._catalog.mods.values()
                if mod is self._subject or mod.manifest.credit_lines
            ]
            terms = "Tilewright is under the MIT licence. See this game's licences folder."
            parts.append((f"Made with Tilewright {__version__}", [terms]))
            groups = [
                Column([Text(title, "heading", "accent"), *map(Text, lines)], gap=3)
                for title, lines in parts
            ]
            return Column(groups, gap=14)

        self.app.ask(Dialog("Credits", body))


def _days(streak: int) -> str:
    return f"{streak} days running" if streak > 1 else ""
