"""Everything that a plugin's view may import from the application. These names are public."""

from game.board.backdrop import draw_backdrop, shader_colour, shader_source
from game.board.camera import Area, Camera, Framing, Point
from game.board.cutscene import Actor, Cutscene
from game.board.effects import Effects
from game.board.scene import Scene
from game.controls.actions import Action
from game.play.generic_view import GenericView
from game.play.view import GameView, Layer
from game.table.seen_match import MatchAsSeen
from game.ui.charts import bar_chart
from game.ui.containers import Card, Column, Flow, Grid, Pin, Row, Scroll, Stack
from game.ui.dialog import Answer, Dialog
from game.ui.icon_text import IconText, TokenPicture
from game.ui.inputs import Choice, Field, Switch
from game.ui.layout import Widget
from game.ui.playing_card import PlayingCard, card_tip, enlarged_card
from game.ui.theme import Theme, faded, mix
from game.ui.widgets import Button, Counter, Meter, Picture, Text, amount, chip, section

__all__ = [
    "Action", "Actor", "Answer", "Area", "Button", "Camera", "Card", "Choice", "Column", "Counter",
    "Cutscene", "Dialog", "Effects", "Field", "Flow", "Framing", "GameView", "GenericView", "Grid",
    "IconText", "Layer", "MatchAsSeen", "Meter", "Picture", "Pin", "PlayingCard", "Point", "Row",
    "Scene", "Scroll", "Stack", "Switch", "Text", "Theme", "TokenPicture", "Widget", "amount",
    "bar_chart", "card_tip", "chip", "draw_backdrop", "enlarged_card", "faded", "mix", "section",
    "shader_colour", "shader_source",
]  # fmt: skip
