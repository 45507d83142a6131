"""Tilewright's headless engine. The names listed here are its public API."""

from ecs.basics.errors import InputError, PluginFault, unknown
from ecs.basics.limits import Amount, Count, Seed, Square, StartSquare
from ecs.basics.streams import Stream
from ecs.basics.words import counted, listed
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
    Phase,
    Role,
    Table,
    Tutorial,
)
from ecs.core.events import Event, Figure, Tone
from ecs.core.faces import Face, Token
from ecs.core.reader import Index, Reader
from ecs.core.rules import from_values, in_force, rule
from ecs.core.seat_view import SeatView
from ecs.core.systems import SetUp, Signal, Validate
from ecs.core.world import World
from ecs.kit.cards import CardPile, card_label
from ecs.kit.moves import CurrentPhase, Move
from ecs.kit.parts import Dice, Market, Purse, Track
from ecs.kit.picks import Pick
from ecs.kit.plugin import Plugin
from ecs.kit.roles import Cast
from ecs.kit.sheets import SheetRow
from ecs.kit.telling import tell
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
    "Cast",
    "Challenge",
    "Chapter",
    "Command",
    "Component",
    "Count",
    "CurrentPhase",
    "Dice",
    "Entry",
    "Event",
    "Face",
    "Figure",
    "Goal",
    "HexBoard",
    "Index",
    "InputError",
    "Lesson",
    "Look",
    "Market",
    "Match",
    "Move",
    "Name",
    "Option",
    "Outcome",
    "Phase",
    "Pick",
    "Plugin",
    "PluginFault",
    "Position",
    "Progress",
    "Purse",
    "Reader",
    "Result",
    "Role",
    "SeatView",
    "Seed",
    "SetUp",
    "SheetRow",
    "Signal",
    "Square",
    "SquareBoard",
    "StartSquare",
    "Stream",
    "Table",
    "Token",
    "Tone",
    "Track",
    "Tutorial",
    "Validate",
    "World",
    "card_label",
    "counted",
    "from_values",
    "in_force",
    "let_bots_play",
    "listed",
    "rule",
    "tell",
    "unknown",
]  # fmt: skip
