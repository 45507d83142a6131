"""The frame that the menu screens share."""

import re

from game.controls.actions import Action
from game.mods.art import Folders
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from game.shell.screen import Screen
from game.ui.containers import Card, Column, Pin, Row, Scroll
from game.ui.layout import Widget
from game.ui.widgets import Button, Text


class Page(Screen):
    """A title with a way back, a scrolling body, and perhaps buttons that stay at the foot."""

    title = ""
    width = 760.0

    def body(self) -> Widget:
        raise NotImplementedError

    def footer(self) -> Widget | None:
        return None

    def tree(self) -> Widget:
        back = Button("Back", self.app.pop, icon="ui/left", style="quiet", shortcut=Action.CANCEL)
        parts = [
            Row([back, Text(self.title, "title", grow=1)], gap=14),
            Scroll(self.body(), "page", grow=1),
            self.footer(),
        ]
        return Pin(Column(parts, gap=14, grow=1), width=self.width, margin=16)


def setting(label: str, control: Widget, about: str = "") -> Widget:
    """A labelled control."""
    words = Column([Text(label, "strong"), Text(about, "small", "muted") if about else None], gap=0)
    words.grow = 1
    return Row([words, control], gap=12)


def group(title: str, *rows: Widget | None) -> Widget | None:
    """Rows on a card under a heading, or nothing if there are none."""
    if not any(rows):
        return None
    return Card(
        Column([Text(title, "heading", "accent"), *rows], gap=10), border="line", padding=14
    )


def menu_art(catalog: Catalog) -> Folders:
    """The menus use the art of the plugins that are switched on, and of the bundled modes."""
    return [
        (mod.id, mod.folder)
        for mod in catalog.mods.values()
        if not mod.error and (catalog.is_enabled(mod.id) or mod.needs_no_switch)
    ]


def card_sprite(screen: Screen, *plugins: str) -> str:
    """The card of the first of them that has one."""
    cards = (f"{plugin}/card" for plugin in plugins)
    return next((card for card in cards if card in screen.gallery), "ui/card")


def mode_title(mode: Mod) -> str:
    return "Classic" if mode.is_game else mode.title


def title_of(choice: object) -> str:
    """`rank-1` is "Rank 1", but a version such as `v0.6` stays as it is."""
    text = str(choice)
    return text if "." in text else re.sub(r"(?<=\w)[-_]", " ", text[:1].upper() + text[1:])
