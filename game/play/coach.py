"""The cards that teach: a tutorial's lessons, and a word on each thing that is new."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial

from ecs import Command, Entry
from game.play.board_layout import overlay
from game.play.board_screen import BoardScreen
from game.table.lessons import DO_IT_FIRST, READ_IT_FIRST, Lessons
from game.ui.containers import Column, Flow, Row
from game.ui.dialog import Dialog
from game.ui.icon_text import IconText
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

NEXT_LESSON = "Next lesson"
REAL_GAME = "Start a real game"
GOT_IT = "Got it"
# A browser sends its settings in one short message, so these are few, and short.
_MOST_REMEMBERED = 300


class Coach:
    def __init__(self, screen: BoardScreen) -> None:
        self._screen, self._app, self._table = screen, screen.app, screen.session.table
        #: How many lessons were done when the card last came up, while it is up.
        self._turned_to: int | None = None
        self._said = self._not_yet = ""
        self._in_sight: list[Entry] | None = None
        self._explaining: Entry | None = None

    def card(self) -> Widget | None:
        """What floats over the board."""
        if (lessons := self._lessons).current:
            return self._lesson_card(lessons)
        if self._is_at_the_end:
            return self._last_card()
        return None if self._explains_in_panel else self._explanation()

    def panel_card(self) -> Widget | None:
        """A phone's board has no room to spare, so there an explanation heads the panel."""
        is_free = self._explains_in_panel and not (self._lessons.current or self._is_at_the_end)
        before = self._explaining
        card = self._explanation() if is_free else None
        if card and self._explaining != before:
            self._screen.surface.memory.scrolled.pop("panel", None)
        return card

    def example(self) -> Command | None:
        """What the board and the panel point out."""
        lessons = self._lessons
        return lessons.example(lessons.current) if lessons.current and self._is_ready else None

    def changed(self) -> None:
        self._in_sight = None

    def insists(self, reason: str) -> bool:
        """Whether the lesson's card gives this refusal. A toast would hide what it points at."""
        is_ours = reason in (DO_IT_FIRST, READ_IT_FIRST) and self._is_ready
        self._not_yet = reason if is_ours and not self._app.dialogs else ""
        self._screen.refresh()
        return bool(self._not_yet)

    def moving_on(self) -> None:
        """Whoever plays with an explanation in front of them is done with it."""
        if self._explaining:
            self._note_explained([self._explaining])
            self._explaining = None
            if not self._unexplained():
                self._screen.take_back_room()

    def follow(self) -> None:
        """When a card comes up, give the focus and the camera to what it asks for."""
        screen, lessons = self._screen, self._lessons
        done = lessons.done if (lessons.current or self._is_at_the_end) and self._is_ready else None
        if done == self._turned_to:
            return
        self._turned_to, self._not_yet = done, ""
        screen.refresh()
        if done is None:
            return
        self._said += lessons.current.text.lower() if lessons.current else ""
        self._note_explained([n for n in self._unexplained() if n.title.lower() in self._said])
        if self._app.devices.pointing:
            screen.pointed(None)  # Or the last square's tooltip might lie on the card.
        screen.panel_to_top()
        if lessons.current is None:
            screen.focus(REAL_GAME if screen.exits.real_game else None)
        elif self._can_go_on(lessons):
            screen.focus(NEXT_LESSON)
        else:
            screen.show_once_placed(screen.view.squares_of(lessons.moves()[0]))
            if example := self.example():
                screen.focus(screen.view.control_for(example))
            for dialog in self._app.dialogs:
                if type(dialog) is Dialog:
                    self._repeat_in(dialog, lessons.current.text)

    # Lessons

    @property
    def _lessons(self) -> Lessons:
        return self._table.lessons

    @property
    def _is_at_the_end(self) -> bool:
        lessons = self._lessons
        return lessons.done == len(lessons.all) and self._screen.session.is_owner

    @property
    def _is_ready(self) -> bool:
        """A lesson speaks of the position in which the player is next asked for something."""
        screen = self._screen
        if not screen.session.seats or self._table.match.world.progress.over:
            return True
        unasked = screen.view.automatic() if screen.can_act else None
        return screen.can_act and (unasked is None or bool(self._lessons.refusal(unasked)))

    def _can_go_on(self, lessons: Lessons) -> bool:
        return not (lessons.asks_now and lessons.moves())

    def _turn_to(self, done: int) -> Callable[[], None]:
        return partial(self._table.turn_to_lesson, done)

    def _repeat_in(self, dialog: Dialog, lesson: str) -> None:
        """A dialog that comes up with a lesson hides its card."""
        body, example = dialog.body, self.example()

        def headed() -> Widget:
            card = overlay(Text(self._app.devices.worded(lesson), "small"), "accent")
            return Column([card, Text(body) if isinstance(body, str) else body()])

        dialog.body = headed
        if example is not None:
            dialog.surface.point_out(self._screen.view.control_for(example))

    def _lesson_card(self, lessons: Lessons) -> Widget | None:
        if not (lessons.current and self._is_ready):
            return None
        number, count = (lessons.done or 0) + 1, len(lessons.all)
        label, on_phone = "Finish" if number == count else "Next", self._screen.view.on_phone
        onward = Button(label, self._turn_to(number), style="primary", key=NEXT_LESSON)
        # Skip is never where Next was, since people tap twice.
        skip = Button(
            "" if on_phone else "Skip",
            self._turn_to(count),
            icon="ui/close",
            style="quiet",
            key="Skip tutorial",
            tip="Skip the tutorial",
        )
        way_on = onward if self._can_go_on(lessons) else None
        place = Text(f"Tutorial {number} of {count}", "section", "accent")
        text = self._app.devices.worded(lessons.current.text)
        not_yet = Text(self._not_yet, "section", "hint") if self._not_yet else None
        border = "hint" if not_yet else "accent"
        if on_phone:  # Beside the words, the buttons leave more of the board clear.
            words = Column([not_yet or place, Text(text, "small")], gap=1, grow=1)
            return overlay(Row([skip, words, way_on], gap=7), border)
        cap = Picture("ui/school", 20, "accent")
        controls = Row([cap, place, skip, Widget(grow=1), not_yet, way_on], gap=8)
        return overlay(Column([Text(text), controls], gap=6), border)

    def _last_card(self) -> Widget:
        screen, mode = self._screen, self._table.match.ruleset.mode.id

        def stay() -> None:
            self._table.turn_to_lesson(len(self._lessons.all) + 1)
            screen.focus(None)
            screen.take_back_room()

        start = screen.exits.real_game
        buttons = [
            Button(REAL_GAME, partial(start, mode), style="primary") if start else None,
            Button("Keep practising", stay, style="quiet"),
        ]
        words = "This one is practice. A real game counts for best scores and unlocks."
        parts = [Text("You are ready", "heading", "accent"), Text(words, "small"), Flow(buttons)]
        return overlay(Column(parts, gap=6), "accent")

    # Explanations

    @property
    def _explains_in_panel(self) -> bool:
        return self._screen.view.on_phone and self._screen.has_board

    def _fingerprint(self, entry: Entry) -> int:
        return zlib.crc32(f"{self._table.match.ruleset.mode.id}/{entry.title}".encode()) & 0xFFFFF

    def _unexplained(self) -> list[Entry]:
        settings, world = self._app.settings, self._screen.session.view
        if not (settings.explanations and self._screen.can_act) or world.progress.result:
            return []
        if self._in_sight is None:
            self._in_sight = [one for sights in world.ruleset.explainers for one in sights(world)]
        return [one for one in self._in_sight if self._fingerprint(one) not in settings.explained]

    def _note_explained(self, entries: Sequence[Entry]) -> None:
        if entries:
            known = dict.fromkeys([*self._app.settings.explained, *map(self._fingerprint, entries)])
            self._app.change_settings(explained=list(known)[-_MOST_REMEMBERED:])

    def _explanation(self) -> Widget | None:
        entry = self._explaining = next(iter(self._unexplained()), None)
        if entry is None:
            return None

        def dismiss() -> None:
            self.moving_on()
            self._screen.focus(GOT_IT if self._unexplained() else None)

        on_phone = self._screen.view.on_phone
        text = IconText(self._app.devices.worded(entry.text), "small")
        parts = [
            Picture(entry.sprite, 28 if on_phone else 44) if entry.sprite else None,
            Column([Text(entry.title, "strong", "accent"), text], gap=1, grow=1),
            Button(GOT_IT, dismiss),
        ]
        return overlay(Row(parts, gap=8), "accent")
