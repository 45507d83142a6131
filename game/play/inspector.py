"""The inspector: the entity under the cursor, and the systems in order with their times."""

import msgspec

from ecs import Square
from game.play.view import GameView
from game.ui.containers import Card, Column, Row, Scroll
from game.ui.layout import Widget
from game.ui.widgets import Text, section


def inspector(view: GameView, square: Square | None) -> Widget:
    title = "Point at the board" if square is None else f"At {square[0]},{square[1]}"
    entities = [] if square is None else view.entities_at(square)
    parts = [Text("Inspector", "heading"), section(title, *(_entity(view, e) for e in entities))]
    for message, systems in view.match.ruleset.schedule.by_message.items():
        rows = [
            Row(
                [
                    Text(system.name, "tiny", grow=1),
                    Text(system.owner, "tiny", "muted"),
                    Text(f"{system.seconds * 1000:.3f} ms", "tiny", "hint"),
                ]
            )
            for system in systems
        ]
        parts.append(section(f"On {message.__name__}", *rows, gap=1))
    return Card(Scroll(Column(parts), "inspector"), fill="panel", border="accent", padding=12)


def _entity(view: GameView, entity: int) -> Widget:
    names = view.match.ruleset.component_names
    lines = [Text(f"Entity {entity}", "strong", "accent")]
    for component in view.world.components(entity):
        fields = ", ".join(f"{k} {v}" for k, v in msgspec.to_builtins(component).items())
        lines.append(Text(f"{names[type(component)]}: {fields[:400]}", "tiny"))
    return Column(lines, gap=1)
