"""Tilewright's headless engine. The names listed here are its public API."""

from ecs.boards import HexBoard, SquareBoard
from ecs.cards import CardPile, card_label
from ecs.commands import Command
from ecs.components import Challenge, Component, Look, Position, Progress, Result
from ecs.declarations import Achievement, Brush, Chapter, Entry, Lesson, Option, Table, Tutorial
from ecs.errors import InputError, PluginFault, unknown
from ecs.events import Event, Figure, Tone
from ecs.formats.decoding import Name
from ecs.limits import Amount, Count, Seed, Square, StartSquare
from ecs.match import Match, Outcome
from ecs.plugin import Plugin
from ecs.reader import Index, Reader
from ecs.referee import let_bots_play
from ecs.rules import in_force, rule
from ecs.seat_view import SeatView
from ecs.streams import Stream
from ecs.systems import SetUp, Signal, Validate
from ecs.world import World

#: The `api` that a manifest asks for. It rises only when something is added.
API_VERSION = 2

__all__ = [
    "API_VERSION",
    "Achievement",
    "Amount",
    "Brush",
    "CardPile",
    "Challenge",
    "Chapter",
    "Command",
    "Component",
    "Count",
    "Entry",
    "Event",
    "Figure",
    "HexBoard",
    "Index",
    "InputError",
    "Lesson",
    "Look",
    "Match",
    "Name",
    "Option",
    "Outcome",
    "Plugin",
    "PluginFault",
    "Position",
    "Progress",
    "Reader",
    "Result",
    "SeatView",
    "Seed",
    "SetUp",
    "Signal",
    "Square",
    "SquareBoard",
    "StartSquare",
    "Stream",
    "Table",
    "Tone",
    "Tutorial",
    "Validate",
    "World",
    "card_label",
    "in_force",
    "let_bots_play",
    "rule",
    "unknown",
]  # fmt: skip
