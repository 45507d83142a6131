"""Making a `Move` by touching what its fields name, one after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ecs import Move, Square
from ecs.core.faces import name_for
from ecs.kit.moves import Done, phase_of
from ecs.kit.picks import picked_fields
from game.controls.actions import Action
from game.play.tabletop.things import Offer, Thing, things_called, things_for
from game.play.tabletop.wording import begun, value_name, values_of, verb_for
from game.play.view import Layer
from game.ui.containers import Grid
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button

CANCEL = "Cancel"
_MOST_PLAIN_CHOICES = 6
_TO_PICK: dict[object, str] = {"seat": "a player"}
_TO_PICK |= {thing: f"a {thing}" for thing in ("card", "token", "die", "track")}

Values = tuple[Any, ...]


class MovePicker(Layer):
    def start(self) -> None:
        #: The move that has been begun, its fields so far, and the things that gave those.
        self._kind: type[Move] | None = None
        self._picked: Values = ()
        self.touched: list[Thing] = []
        self._offers: dict[Thing, list[Offer]] | None = None
        self._legal: dict[tuple[type[Move], Values], Move] | None = None
        self._asking: Dialog | None = None

    def changed(self) -> None:
        if self._asking:
            self._asking.close()
        self.start()

    def cancel(self) -> bool:
        was_begun = self._kind is not None
        self.changed()
        return was_begun

    @property
    def offers(self) -> dict[Thing, list[Offer]]:
        """What each thing would do next, or why it cannot."""
        if self._offers is None:
            self._offers = self._list_offers()
        return self._offers

    def squares(self) -> list[Square]:
        places = (thing for thing in self.offers if thing.kind == "square")
        return sorted(at.value for at in places if not all(o.reason for o in self.offers[at]))

    def buttons(self) -> list[Button]:
        """For whatever has no thing to touch."""
        if self._kind:
            return [Button(CANCEL, self.cancel, icon="ui/close", shortcut=Action.CANCEL)]
        offers = [(kind, one) for kind in self._kinds() for one in self._openings(kind)]
        return [
            Button(
                offer.verb,
                offer.press,
                reason=offer.reason,
                style="primary" if len(offers) == 1 else "plain",
                shortcut=Action.END_TURN if kind is Done else None,
            )
            for kind, offer in offers
            if self.can_act
        ]

    def prompt(self) -> str:
        """What is to be picked next, once a move has been begun."""
        if self._kind is None:
            return ""
        name, pick = picked_fields(self._kind)[len(self._picked)]
        what = "a marked place" if self.squares() else _TO_PICK.get(pick.thing, "one")
        is_plain = name == pick.thing or self.squares()
        field = "" if is_plain else f" ({name_for(name).lower()})"
        return f"{self._words(self._kind, self._picked)}: pick {what}{field}."

    def control_for(self, move: Move) -> str | None:
        kind, values, done = type(move), values_of(move), len(self._picked)
        if self._kind and (self._kind, self._picked) != (kind, values[:done]):
            return CANCEL
        if not values:
            return verb_for(kind)
        if things := [one for one in self._things(kind, done) if one.value == values[done]]:
            return None if things[0].kind == "square" else things[0].key
        if self._asking and not self._asking.closed:
            return f"choice: {values[done]}"
        return self._words(kind, values) if self._is_one_press(kind) else verb_for(kind)

    @property
    def _seat(self) -> int:
        """Whose moves these are. Until they may act, it is so that things can say why not."""
        progress, seat = self.world.progress, self.world.seat
        return (
            seat if seat is not None and (progress.shared or not self.can_act) else progress.active
        )

    def _kinds(self) -> list[type[Move]]:
        """Those of this phase that are this seat's to make."""
        world, phase = self.world, phase_of(self.world)
        if world.seat is None or world.progress.over or not self.seats:
            return []
        kinds = [kind for kind in world.ruleset.commands if issubclass(kind, Move)]
        if phase is None:
            return kinds
        now = (kind for kind in kinds if kind.belongs_to(world, phase))
        return [kind for kind in now if kind.is_for(world, phase, self._seat)]

    def _things(self, kind: type[Move], field: int) -> list[Thing]:
        pick = picked_fields(kind)[field].pick
        return list(dict.fromkeys(things_for(self.world, pick, self._seat)))

    def _unseen(self, kind: type[Move], field: int) -> list[Any]:
        """The choices that no thing stands for."""
        shown = {thing.value for thing in self._things(kind, field)}
        choices = picked_fields(kind)[field].pick.choices(self.world, self._seat)
        return [value for value in choices if value not in shown]

    def _list_offers(self) -> dict[Thing, list[Offer]]:
        offers: dict[Thing, list[Offer]] = {}
        kinds, picked = [self._kind] if self._kind else self._kinds(), self._picked
        for kind in filter(picked_fields, kinds):
            for thing in self._things(kind, len(picked)):
                offer = self._offer(verb_for(kind), kind, (*picked, thing.value), thing)
                offers.setdefault(thing, []).append(offer)
        named = {thing for thing, some in offers.items() if not all(o.reason for o in some)}
        for kind in (kind for kind in kinds if kind.touch and not picked_fields(kind)):
            for thing in things_called(self.world, kind.touch, self._seat):
                if thing not in named:  # A die that can be picked is not rolled by a touch.
                    offers[thing] = [self._offer(verb_for(kind), kind, ())]
        return offers

    def _is_one_press(self, kind: type[Move]) -> bool:
        return len(picked_fields(kind)) == 1 and not self._unseen(kind, 0)[_MOST_PLAIN_CHOICES:]

    def _openings(self, kind: type[Move]) -> list[Offer]:
        if picked_fields(kind) and self._is_one_press(kind):
            return [self._offer(self._words(kind, (v,)), kind, (v,)) for v in self._unseen(kind, 0)]
        needed = not picked_fields(kind) or self._unseen(kind, 0)
        return [self._offer(verb_for(kind), kind, ())] if needed else []

    def _offer(
        self, verb: str, kind: type[Move], values: Values, thing: Thing | None = None
    ) -> Offer:
        reason = None if (kind, values) in self._beginnings() else self._why_not(kind, values)
        final = len(values) == len(picked_fields(kind))
        return Offer(verb, partial(self._pick, kind, values, thing), reason, final)

    def _beginnings(self) -> dict[tuple[type[Move], Values], Move]:
        """A legal move for each way to begin one."""
        if self._legal is None:
            self._legal = {}
            kinds = self._kinds() if self.can_act else []
            for move in self.world.legal(*kinds) if kinds else ():
                assert isinstance(move, Move)
                values = values_of(move)
                self._legal |= {(type(move), values[:n]): move for n in range(len(values) + 1)}
        return self._legal

    def _why_not(self, kind: type[Move], values: Values) -> str:
        """What the rules say of the first move that begins so."""
        if reason := self.refusal():
            return reason
        for name, pick in picked_fields(kind)[len(values) :]:
            if not (choices := pick.choices(self.world, self._seat)):
                return pick.refusal(name)
            values = *values, choices[0]
        make: Any = kind
        move = make(*values, by=self._seat if self.world.progress.shared else None)
        return self.refusal(move) or "That cannot be done now."

    def _pick(self, kind: type[Move], values: Values, thing: Thing | None) -> None:
        if self._screen.app.guard.repeating and thing in self.touched[-1:]:
            return  # A double click names one thing once.
        if len(values) == len(picked_fields(kind)):
            if not self.play(self._beginnings()[kind, values]):
                self.cancel()
            return
        self._kind, self._picked, self._offers = kind, values, None
        self.touched += [thing] if thing else []
        allowed = [one for one, offers in self.offers.items() if not offers[0].reason]
        if unseen := self._unseen(kind, len(values)):
            self._ask_which(kind, [*(one.value for one in allowed), *unseen])
        elif squares := self.squares():
            self.point_at(squares[0])
        else:
            self.focus(allowed[0].key)

    def _ask_which(self, kind: type[Move], choices: Sequence[Any]) -> None:
        """Closing the dialog in any way takes the move back."""
        (name, pick), picked = picked_fields(kind)[len(self._picked)], self._picked
        touched = self.touched

        def choose(value: Any) -> None:
            dialog.close()
            self.touched = touched
            self._pick(kind, (*picked, value), None)

        def button(value: Any) -> Button:
            label = name_for(value_name(self.world, pick, value, self._seat) or str(value))
            reason = self._offer("", kind, (*picked, value)).reason
            return Button(label, partial(choose, value), reason=reason, key=f"choice: {value}")

        def body() -> Widget:
            return Grid(buttons, columns=len(buttons), least_width=least_width, gap=6)

        buttons = list(map(button, choices))
        least_width = 50 if all(isinstance(value, int) for value in choices) else 120
        first = next(button.key for button in buttons if not button.reason)
        title = f"{self._words(kind, picked)}: which {name_for(name).lower()}?"
        dialog = self._asking = _Choosing(title, body, [Answer(CANCEL)], self.start, focus=first)
        self.ask(dialog)

    def _words(self, kind: type[Move], values: Values) -> str:
        return begun(self.world, kind, values, self._seat)


@dataclass(eq=False)
class _Choosing(Dialog):
    when_closed: Callable[[], object] = lambda: None

    def close(self) -> None:
        super().close()
        self.when_closed()
