"""A screen that is laid out and painted only where it changed equals one made afresh."""

import dataclasses
import random

import pytest
from PIL import Image

from game.controls.actions import Action
from game.desktop.painting import paint, stale_regions
from game.headless import Headless, NoDisplay
from game.shell.app import App
from game.shell.screen import Screen
from game.storage.settings import Settings
from game.testing import start
from game.ui.containers import Card, Column, Flow, Grid, Pin, Row, Scroll, Stack
from game.ui.dialog import Dialog
from game.ui.layout import Memo
from game.ui.marks import Words
from game.ui.widgets import Button, Counter, Meter, Picture, Text

ACTIONS = Action.NEXT, Action.SWITCH, Action.DOWN, Action.UNDO, Action.CANCEL, Action.PAUSE


class Showing(Screen):
    def __init__(self, build):
        self.tree = build
        super().__init__(App(NoDisplay((500, 600)), Settings()))
        self.app.push(self)


def shown(app):
    frame = app.frame()
    return frame.marks, frame.controls, app.surface._solid


def afresh(app):
    memories = [(surface.memory, surface.memory.recall) for surface in app._surfaces()]
    for memory, _ in memories:
        memory.recall = Memo
    app.refresh()
    fresh = shown(app)
    for memory, recall in memories:
        memory.recall = recall
    return fresh


def words(app):
    return [mark.look.text for mark in app.frame().marks if isinstance(mark.look, Words)]


def do_something(screen, match, dice):
    router, (width, height) = screen.app.router, screen.front_end.pixels
    point, chance = (dice.randrange(width), dice.randrange(height)), dice.random()
    if chance < 0.5 and (legal := match.legal()):
        form = dice.choice(sorted({command.form for command in legal}))
        screen.screen.play(dice.choice([command for command in legal if command.form == form]))
    elif chance < 0.65:
        router.mouse_moved(point)
    elif chance < 0.75:
        router.wheel(point, dice.choice((-2, 1)), control=False)
    elif chance < 0.8:
        router.key_down("TAB", shift=False, control=False)
    else:
        screen.act(dice.choice(ACTIONS))
    screen.app.update(dice.choice((0.02, 0.1)))


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel"])
@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_whatever_is_done_in_a_game_nothing_goes_stale(game, size):
    match, dice = start(game, seed=2), random.Random(f"{game} {size}")
    screen = Headless(match, size)
    app = screen.app
    app.devices.fingers = size[0] < size[1]
    sheet, painted = Image.new("RGBa", size), ()
    for step in range(36):
        do_something(screen, match, dice)
        marks, *_ = kept = shown(app)
        assert kept == afresh(app), step
        for region in stale_regions(painted, marks):
            sheet.paste(paint(marks, region), region[:2])
        painted = marks
        if step % 3 == 2:
            assert sheet.tobytes() == paint(marks, app.bounds).tobytes(), step


PARTS = [Text("one two three " * 3), Picture("ui/flag", 40), Text("four")]
WIDGETS = [
    Text("some words"), Counter("5", key="n", value=5), Picture("ui/flag"), Meter(0.5),
    Button("Go", print, icon="ui/flag"), Column(PARTS), Row(PARTS), Grid(PARTS), Flow(PARTS),
    Stack(PARTS), Pin(PARTS[0]), Card(PARTS[0]), Scroll(PARTS[0], "area"),
]  # fmt: skip
OTHER_VALUES = {
    "text": "other", "label": "Stop", "key": "other", "tip": "A tip", "reason": "No",
    "gives": "+1", "detail": [("ui/flag", 2)], "selected": True, "press": input,
    "colour": "bad", "tint": "bad", "fill": "bad", "border": "bad",
    "sprite": "ui/undo", "icon": "ui/undo", "shortcut": Action.UNDO,
    "align": "end", "across": "end", "down": "end", "columns": 1, "fraction": 0.2,
    "child": PARTS[1], "children": PARTS[1:], "least_width": 400,
}  # fmt: skip


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: type(widget).__name__)
def test_a_change_to_any_field_of_a_widget_shows(widget):
    others = OTHER_VALUES | {"style": "primary" if isinstance(widget, Button) else "title"}
    for name in (field.name for field in dataclasses.fields(widget) if field.init):
        now = [widget]
        app = Showing(lambda now=now: Column([Row(now), Stack(now), Card(now[0], grow=1)])).app
        app.devices.in_use = "keyboard"
        app.frame()
        now[0] = dataclasses.replace(widget, **{name: others.get(name, 30)})
        app.refresh()
        assert shown(app) == afresh(app), name


def test_a_subclass_is_not_taken_for_its_like_on_the_traits_that_it_inherits():
    @dataclasses.dataclass(eq=False)
    class Repeated(Text):
        times: int = 1

        def place(self, ui, rect):
            Text(self.text * self.times).place(ui, rect)

    times = [1]
    app = Showing(lambda: Column([Column([Repeated("a", times=times[0])])])).app
    assert words(app) == ["a"]
    times[0] = 3
    app.refresh()
    assert words(app) == ["aaa"]


@pytest.mark.parametrize("in_a_dialog", [False, True])
def test_a_counter_ticks_to_its_value_with_no_layout(in_a_dialog):
    gold = [0]

    def counter():
        return Column([Counter(f"{gold[0]} gold", key="gold", value=gold[0])])

    app = Showing((lambda: Column([])) if in_a_dialog else counter).app
    if in_a_dialog:
        app.ask(Dialog("", counter, []))
    app.frame()
    gold[0] = 100
    app.refresh()
    seen, spots = words(app), app.surface.spots
    while app.update(0.1):
        seen += words(app)
    assert seen == ["0", "40", "80", "100 gold"]
    assert app.surface.spots is spots


def test_a_second_dialog_darkens_the_whole_screen_again():
    app = Showing(lambda: Column([])).app
    app.ask(Dialog("One", "words"))
    first = app.frame().marks
    app.ask(Dialog("Two", "words"))
    assert stale_regions(first, app.frame().marks) == [app.bounds]
