"""Positions for Siege's tests, written as `{(x, y): "K"}` with white in capitals."""

from ecs import Stream
from ecs.formats.saves import load_save, save_of
from game.testing import start

KINDS = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
#: A King where it disturbs nothing.
FAR_KING = {(100, 200): "K"}


def pieces(layout):
    """A piece is a letter or a name; `("P", 3)` has made three captures."""
    listed = []
    for at, written in layout.items():
        name, captures = (written, 0) if isinstance(written, str) else written
        side = "white" if name[0].isupper() else "red"
        kind = KINDS.get(name.lower(), name.lower())
        listed.append({"side": side, "kind": kind, "at": list(at), "captures": captures})
    return listed


def siege(layout, *, values=None, seed=1, bots=(), mods=(), **keys):
    scenario = {"pieces": pieces(layout), **keys}
    return start("siege", scenario=scenario, values=values or {}, seed=seed, bots=bots, mods=mods)


def foggy(layout, **keys):
    return siege(layout, values={"fog": True}, **keys)


def layout_of(match, seat=None):
    letters = {kind: letter for letter, kind in KINDS.items()}
    layout = {}
    for piece in match.state(seat)["pieces"]:
        name = letters.get(piece["kind"], piece["kind"])
        layout[tuple(piece["at"])] = name.capitalize() if piece["side"] == "white" else name
    return layout


def melee(seed, count=24, radius=9):
    """A King on 0,0 and random pieces of both sides around it."""
    dice, layout = Stream(seed, "melee"), {(0, 0): "K"}
    while len(layout) < count:
        at = dice.between(-radius, radius), dice.between(-radius, radius)
        layout.setdefault(at, dice.choice("PPNBRQKppnbrq"))
    return layout


def lines(commands):
    return [str(command) for command in commands]


def reloaded(match):
    return load_save(match.ruleset, save_of(match))
