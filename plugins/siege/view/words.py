"""What the view says: the prompt, tooltips and hints."""

import re
from collections.abc import Callable, Iterator, Sequence

from ecs import Command, Reader, Square, counted
from game.toolkit import Button, Column, Picture, Row, Text, Widget, amount
from plugins.siege.appearance import sprite
from plugins.siege.commanders import whose
from plugins.siege.components import Piece, allied, side_to_move
from plugins.siege.rules.movement import perils
from plugins.siege.rules.moving import Move
from plugins.siege.rules.promotion import Promote
from plugins.siege.rules.rally import Rally
from plugins.siege.rules.rounds import End
from plugins.siege.rules.shop import Buy
from plugins.siege.squares import distance, way
from plugins.siege.values import KING, Values
from plugins.siege.view.survey import Survey

Press = Callable[[], None]


def waiting(survey: Survey, here: Sequence[int], not_now: str | None) -> Widget | None:
    """The prompt while there is nothing to decide. `not_now` is why nobody `here` can act."""
    world = survey.world
    if world.progress.result == "won":
        return _notice("siege/white-king", "The siege is lifted", "You have won.", "good")
    if world.progress.over:
        why = "You gave up." if world.progress.unfinished else "Your last King has fallen."
        return _notice("siege/skull", "The siege is over", why, "bad")
    if side_to_move(world) == "red":
        return _notice("siege/red-pawn", "Enemy turn", "Each enemy moves at most once.", "bad")
    if not_now is None:
        return None
    king = sprite(world, "white", KING)
    if not allied(world):
        return _notice(king, "White’s turn", "A bot is in command. Sit back and watch.")
    if not here:
        return _notice(king, "The commanders’ turn", "They all move at once.")
    if world.seat in survey.fallen:
        return _notice("siege/skull", "You have fallen", "An ally can buy you a King.", "bad")
    return _notice(king, "Your turn is over", not_now)


def placing(world: Reader, kind: str, cancel: Callable[[], object]) -> Widget:
    button = Button("Cancel", cancel, key="Cancel purchase")
    picture, advice = sprite(world, "white", kind), "Pick a marked square near a King."
    return _notice(picture, f"Your turn: place the {kind}", advice, button=button)


def your_turn(survey: Survey) -> Widget:
    world, king = survey.world, sprite(survey.world, "white", KING)
    if survey.last_king_in_danger:
        advice = "Move it, block the attack or take the attacker."
        return _notice("siege/threat", "Your turn: your last King is in danger", advice, "bad")
    title = f"Your turn, {world.names[world.seat or 0]}" if allied(world) else "Your turn"
    if ready := len(survey.unmoved):
        advice = f"{counted(ready, 'piece')} to move. Pick one, or end the turn."
        return _notice(king, title, advice)
    return _notice(king, title, "Every piece has moved. Shop, or end the turn.")


def orders(
    survey: Survey, at: Square, offer_promotion: Press, *, pointing: bool, brief: bool
) -> Widget:
    kind, captures = survey.board.pieces[at].kind, survey.captures(at)
    if not survey.moves(at):
        advice = "It has nowhere to go. Pick another piece."
    elif not captures:
        advice = "Pick a marked square."
    elif pointing:
        advice = "Pick a marked square, or a ringed enemy to take."
    else:
        advice = "Pick a marked square. Next jumps to each capture."
    if not brief and any(survey.unsafe(to, at) for to in survey.moves(at)):
        advice += " A triangle means danger."
    promote = None
    if at in survey.veterans:
        promote = Button("Promote", offer_promotion, icon="ui/star", style="primary")
        advice += "" if pointing else " Select it again to promote it."
    picture = sprite(survey.world, "white", kind)
    return _notice(picture, f"Your turn: move the {kind}", advice, button=promote)


def _notice(
    picture: str, title: str, advice: str, colour: str = "accent", button: Widget | None = None
) -> Widget:
    lines = Column([Text(title, "strong", colour), Text(advice, "small")], gap=0)
    return Row([Picture(picture, 30), lines, button])


def tooltip(survey: Survey, at: Square, start: Square | None, buying: str | None) -> Widget | None:
    piece = survey.board.pieces.get(at)
    # It would hide the selected piece's own moves.
    if at == start:
        return None
    if (start and at in survey.moves(start)) or (buying and at in survey.placements):
        lines = [_bounty(survey, at, f"Take the {piece.kind}")] if piece else []
        lines += _dangers(survey, at, start)
    elif piece and piece.side == "red":
        lines = [_bounty(survey, at, f"Enemy {piece.kind}")]
    elif piece:
        lines = [*_record(survey, at, piece), *_dangers(survey, at, None)]
    else:
        lines = []
    return Column(lines, gap=2) if lines else None


def use_of(survey: Survey, at: Square, start: Square | None, buying: str | None) -> str:
    """What the board shows of a square, and its tooltip therefore leaves out."""
    if at == start:
        return f"your {survey.board.pieces[at].kind}, picked up{_nearest_enemy(survey, at)}"
    if start and at in survey.moves(start):
        return f"move {way(start, at)}"
    if buying and at in survey.placements:
        return f"place the {buying}"
    return "" if at in survey.board.pieces else "empty"


def _nearest_enemy(survey: Survey, at: Square) -> str:
    near = min(sorted(survey.board.armies["red"]), key=lambda red: distance(at, red), default=None)
    return f". Nearest enemy: {survey.board.pieces[near].kind}, {way(at, near)}" if near else ""


def _bounty(survey: Survey, at: Square, title: str) -> Widget:
    return Row([Text(title, "strong"), amount("siege/points", f"+{survey.pay(at)}", "hint")])


def _record(survey: Survey, at: Square, piece: Piece) -> Iterator[Widget]:
    terms = survey.world.values(Values).promotion
    moved = Text("has moved", "small", "muted") if piece.moved else None
    name = f"{whose(survey.world, piece.commander, opening=True)} {piece.kind}"
    yield Row([Text(name, "strong"), moved], gap=5)
    if at in survey.veterans:
        yield Text("Has earned a promotion", "small", "hint")
    elif piece.kind == terms.piece and piece.captures and terms.into:
        yield Text(f"{piece.captures} of {terms.captures} captures to promotion", "small", "muted")


def _dangers(survey: Survey, at: Square, vacated: Square | None) -> Iterator[Widget]:
    kinds = sorted({survey.board.pieces[enemy].kind for enemy in survey.assailants(at, vacated)})
    if kinds:
        yield amount("siege/threat", f"Attacked by: {', '.join(kinds)}", "bad")
    if at in perils(survey.world):
        yield amount("siege/threat", "A piece left here is lost", "bad")


def phrase(survey: Survey, command: Command) -> str | None:
    pieces = survey.board.pieces
    match command:
        case Move(start, to) if to in pieces:
            return f"Take the {pieces[to].kind} with your {pieces[start].kind} (+{survey.pay(to)})"
        case Move(start, to):
            return f"Move your {pieces[start].kind} {way(start, to)}"
        case Buy(kind):
            return f"Buy a new {kind} for the marked square"
        case Rally(seat):
            return f"Buy {survey.world.names[seat]} a new King for the marked square"
        case Promote(at, kind):
            return f"Promote your {pieces[at].kind} to {kind}"
        case End():
            return "End the turn"
    return None


def unplaced(line: str) -> str:
    """A mod's command without its coordinates, since the board points the squares out."""
    return re.sub(r" -?\d+,-?\d+", "", line)
