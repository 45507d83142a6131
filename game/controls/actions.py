"""What a player can ask for, whatever the device, and the default keys and buttons for each."""

from enum import Enum


class Action(Enum):
    """Each value is the name that settings store."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    CONFIRM = "confirm"
    CANCEL = "cancel"
    NEXT = "next"
    PREVIOUS = "previous"
    SPECIAL = "special"
    SWITCH = "switch"
    END_TURN = "end-turn"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    RETRY = "retry"
    CENTRE = "centre"
    ZOOM_IN = "zoom-in"
    ZOOM_OUT = "zoom-out"
    PAN_UP = "pan-up"
    PAN_DOWN = "pan-down"
    PAN_LEFT = "pan-left"
    PAN_RIGHT = "pan-right"
    PAUSE = "pause"
    RULES = "rules"
    INSPECT = "inspect"
    RELOAD = "reload"
    FULL_SCREEN = "full-screen"


DIRECTIONS = {Action.UP: (0, 1), Action.DOWN: (0, -1), Action.LEFT: (-1, 0), Action.RIGHT: (1, 0)}
PANS = {
    Action.PAN_UP: (0, 1),
    Action.PAN_DOWN: (0, -1),
    Action.PAN_LEFT: (-1, 0),
    Action.PAN_RIGHT: (1, 0),
}

#: These keys lie under one hand, so they keep their places whatever letters a layout gives them.
BY_PLACE = {*DIRECTIONS, *PANS, Action.PREVIOUS, Action.SWITCH}

#: Each action's description, its keys as pyglet names them, and its gamepad buttons.
DEFAULTS: dict[Action, tuple[str, list[str], list[str]]] = {
    Action.CONFIRM: ("Confirm", ["ENTER", "NUM_ENTER"], ["a"]),
    Action.CANCEL: ("Cancel or go back", ["ESCAPE"], ["b"]),
    Action.NEXT: ("Next target", ["TAB"], ["rightshoulder"]),
    Action.PREVIOUS: ("Previous target", ["Q"], ["leftshoulder"]),
    Action.SPECIAL: ("Rotate, shop or trade", ["R"], ["x"]),
    Action.SWITCH: ("Switch board and panel", ["E"], ["y"]),
    Action.END_TURN: ("End turn", ["SPACE"], ["back"]),
    Action.UNDO: ("Undo", ["Z", "BACKSPACE"], ["leftstick"]),
    Action.HINT: ("Hint", ["H"], []),
    Action.RETRY: ("Retry a challenge", ["F2"], []),
    Action.CENTRE: ("Centre the view", ["C", "HOME", "NUM_5", "NUM_7"], ["rightstick"]),
    Action.PAUSE: ("Pause", ["P"], ["start"]),
    Action.UP: ("Cursor up", ["UP", "NUM_8"], []),
    Action.DOWN: ("Cursor down", ["DOWN", "NUM_2"], []),
    Action.LEFT: ("Cursor left", ["LEFT", "NUM_4"], []),
    Action.RIGHT: ("Cursor right", ["RIGHT", "NUM_6"], []),
    Action.PAN_UP: ("Pan up", ["W"], []),
    Action.PAN_DOWN: ("Pan down", ["S"], []),
    Action.PAN_LEFT: ("Pan left", ["A"], []),
    Action.PAN_RIGHT: ("Pan right", ["D"], []),
    Action.ZOOM_IN: ("Zoom in", ["EQUAL", "PLUS", "NUM_ADD"], []),
    Action.ZOOM_OUT: ("Zoom out", ["MINUS", "NUM_SUBTRACT"], []),
    Action.RULES: ("Rules", ["F1"], []),
    Action.INSPECT: ("Inspector", ["F3"], []),
    Action.RELOAD: ("Reload mods", ["F5"], []),
    Action.FULL_SCREEN: ("Full screen", ["F11"], []),
    Action.REDO: ("Redo, in the editor", ["Y"], []),
}
