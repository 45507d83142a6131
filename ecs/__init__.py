"""Tilewright's headless engine. The names listed here are its public API."""

from ecs.basics.errors import InputError, PluginFault, unknown
from ecs.basics.limits import Amount, Count, Seed, Square, StartSquare
from ecs.basics.streams import Stream
from ecs.basics.words import counted
from ecs.challenges.goal import Challenge
from ecs.core.boards import HexBoard, SquareBoard
from ecs.core.commands import Command
from ecs.core.components import Component, Look, Position, Progress, Result
from ecs.core.declarations import (
    Achievement,
    Brush,
    Chapter,
    Entry,
    Goal,
    Lesson,
    Option,
    Table,
    Tutorial,
)
from ecs.core.events import Event, Figure, Tone
from ecs.core.reader import Index, Reader
from ecs.core.rules import in_force, rule
from ecs.core.seat_view import SeatView
from ecs.core.systems import SetUp, Signal, Validate
from ecs.core.world import World
from ecs.kit.cards import CardPile, card_label
from ecs.kit.plugin import Plugin
from ecs.matches.match import Match, Outcome
from ecs.reading.decoding import Name
from ecs.turns.referee import let_bots_play

#: The `api` that a manifest asks for. It rises only when something is added.
API_VERSION = 3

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
    "Goal",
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
    "counted",
    "in_force",
    "let_bots_play",
    "rule",
    "unknown",
]  # fmt: skip
