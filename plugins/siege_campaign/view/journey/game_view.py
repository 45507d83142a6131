"""The journey's view: which of map and battle shows, and what each click and action does."""

from collections.abc import Sequence
from functools import partial

from ecs import Command, Event, Square
from game.toolkit import (
    Action,
    Answer,
    Button,
    Column,
    Dialog,
    Framing,
    GameView,
    Point,
    Row,
    Scene,
    Text,
    Widget,
    amount,
)
from plugins.siege import api as siege
from plugins.siege_campaign.journey import words
from plugins.siege_campaign.journey.components import Journey, act_of
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.rules.army import SQUARES, called, sprite_of
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.road import Pick, Travel
from plugins.siege_campaign.journey.values import SIZE
from plugins.siege_campaign.view.journey import cards, field, motion, panel, style
from plugins.siege_campaign.view.journey.chart import Chart

_CHOOSE, _END = "Choose", "End turn"


class View(GameView):
    theme = style.THEME
    panel_width = 390.0
    zoom_spans = 5.0, 64.0
    special_label = "Map"

    def start(self) -> None:
        self._dialog: Dialog | None = None
        self._take_stock()

    def _take_stock(self) -> None:
        self.journey, self.battle = self.world.one(Journey), Battle(self.world)
        self._chart: Chart | None = None
        self.selected: Square | None = None
        # The field stays in sight while its spoils are shared.
        self._has_field = bool(self.journey.fight or self.battle.ground)
        self.on_map = not self._has_field

    @property
    def chart(self) -> Chart:
        self._chart = self._chart or Chart(self.world)
        return self._chart

    def changed(self) -> None:
        was_on_map, had_field = self.on_map, self._has_field
        self._take_stock()
        if had_field != self._has_field:  # The objective and the roads head the panel.
            self.panel_to_top()
        if self._dialog:
            self._dialog.close()
        if self.can_act and self.journey.offers:
            self._open_offer()
        elif self.can_act and (was_on_map or self.on_map) and self._has_cursor:
            self.point_at(self.targets()[0])

    @property
    def _has_cursor(self) -> bool:
        return self.device in ("keyboard", "gamepad")

    def _open_offer(self) -> None:
        """A stop's cards are in a dialog. Spoils stay beside the field, if there is room."""
        offer, first = self.journey.offers[0], cards.key_of(self.world.legal(Pick)[0])
        if self.narrow or self.on_map:
            leave = Answer(offer.deals[-1].label, partial(self.play, Pick(len(offer.deals))))
            answers = [Answer("Look first"), *[leave] * (offer.stays and self.narrow)]
            width = 780 if offer.stays else 520
            self._dialog = Dialog(offer.title, self._offer_sheet, answers, width=width, focus=first)
            self.ask(self._dialog)
        elif self._has_cursor:
            self.focus(first)

    def _offer_sheet(self) -> Widget:
        gold = amount(style.GOLD, f"{self.world.one(siege.Tally).points} gold", "hint", "strong")
        undo = None if self.refusal() or not self.journey.offers[0].stays else self.undo_button()
        purse = Row([gold, Widget(grow=1), undo])
        return Column([purse, self._choices(), panel.roster(self.world, self.tell)])

    def danger(self) -> float:
        """The road is calm. A plain battle is tense once the enemy is two to one."""
        if (fight := self.journey.fight) is None:
            return 0
        armies = self.world.index(siege.Board).armies
        odds = len(armies["red"]) / max(1, len(armies["white"]))
        return min(1, 0.3 * odds) if fight.stakes == "battle" else 1

    # The board

    def home(self) -> Framing:
        side = SIZE + (0.1 if self.narrow else 0.7)
        return Framing(style.MIDDLE, side, side, clear_of_hud=True)

    def backdrop(self) -> None:
        field.draw_ground(self.world, self.camera, sky_only=self.on_map)

    def board(self, scene: Scene) -> None:
        if self.on_map:
            self.chart.draw(scene)
        else:
            field.draw_field(scene, self.world, self.battle)

    def highlights(self, scene: Scene) -> None:
        cursor, start = self.cursor, self.selected
        if self.on_map:
            if cursor in self.chart.stops:
                self.chart.draw_pointed(scene, self.chart.stops[cursor])
        elif self.journey.fight and siege.side_to_move(self.world) == "white":
            if start:
                field.draw_moves(scene, self.battle, start, self._moves())
            elif cursor in self.battle.units:
                field.draw_reach(scene, self.battle, cursor)
            order = (start, cursor) if start and cursor in self._moves() else None
            field.draw_forecast(scene, self.world, self.battle, order)

    def animate(self, events: Sequence[Event]) -> None:
        motion.animate(self.world, events, self.effects, self.announce)

    def pick(self, square: Square, within: Point) -> Square | None:
        point = square[0] + within[0], square[1] + within[1]
        if self.on_map and square not in self.chart.stops:
            square = self.chart.nearest(point) or square
        return square if square in SQUARES else None

    def step(self, square: Square, dx: int, dy: int) -> Square:
        return min(max(square[0] + dx, 0), SIZE - 1), min(max(square[1] + dy, 0), SIZE - 1)

    def centre_of(self, square: Square) -> Point:
        stop = self.chart.stops.get(square) if self.on_map else None
        return self.chart.points[stop] if stop else square

    # Giving orders

    def _moves(self) -> list[Square]:
        return self.battle.moves(self.selected) if self.selected else []

    def click(self, square: Square) -> None:
        start, unit = self.selected, self.battle.units.get(square)
        if not self.can_act:
            return
        if self.on_map:
            if (stop := self.chart.stops.get(square)) in self.chart.ahead:
                self.play(Travel(self.chart.ahead.index(stop) + 1))
            elif stop:
                self.tell("No road leads there from here.")
        elif unit and unit.side == "white" and square != start:
            self._select(square)
        elif start and square in self._moves():
            # A piece that can strike from where it stops stays in hand.
            if self.play(siege.Move(start, square)) and square in self._ready():
                self.selected = square
        elif start and unit and square != start:
            self.tell("It cannot strike that from here.")
        else:
            self.cancel()

    def _select(self, square: Square) -> None:
        if reason := siege.not_ready(self.world, square):
            self.tell(reason)
        else:
            self.selected = square
            self.sound("select")

    def _ready(self) -> list[Square]:
        return [at for at in self.battle.units if self.journey.fight and self.battle.moves(at)]

    def previews(self, square: Square) -> bool:
        unit = self.battle.units.get(square)
        return self.on_map or not (unit and unit.side == "white")

    def grab(self, square: Square) -> str | None:
        if self.on_map or not self.can_act or square not in self._ready():
            return None
        self._select(square)
        return sprite_of(self.world, self.battle.units[square])

    def drop(self, square: Square | None) -> None:
        if square in self._moves():
            self.click(square)
        elif square != self.selected:
            self.cancel()

    def cancel(self) -> bool:
        had, self.selected = self.selected, None
        return had is not None

    def targets(self) -> Sequence[Square]:
        if self.on_map:
            return [self.chart.square(stop) for stop in self.chart.ahead]
        strikes = [to for to in self._moves() if self.battle.standing(to)]
        return [*strikes, *self._ready()] or sorted(self.battle.units)

    def special(self) -> None:
        """A look at the map from the field, and back."""
        if self._has_field:
            self.on_map, self.selected = not self.on_map, None
            self.redraw_board()

    def end_turn(self) -> None:
        """It asks before a death; and before any wound if nobody has moved, as by a second tap."""
        is_idle = not any(one.stepped for one in self.battle.units.values())
        ours = [
            one.describe(self.world)
            for one in words.forecast(self.battle)
            if one.side == "white" and (is_idle or (isinstance(one, news.Slain) and not one.role))
        ]
        end = partial(self.play, siege.End())
        self.focus(None)
        if ours and self.can_act:
            answers = Answer("Go back", style="primary"), Answer("End turn anyway", end, "danger")
            self.ask(Dialog("If you end the turn now", " ".join(ours), answers))
        else:
            end()

    # Words

    def _choices(self) -> Widget | None:
        world, journey = self.world, self.journey
        if world.progress.over:
            return None
        if journey.fight:
            return panel.objective(world, self.battle)
        if journey.offers:
            return cards.offer_cards(world, journey.offers[0], self.play, self.refusal)
        return cards.road_cards(world, self.play, self.refusal)

    def panel(self) -> Widget:
        world, offers = self.world, self.journey.offers
        title = Text(offers[0].title, "heading", "hint") if offers else None
        army = panel.roster(world, self.tell), panel.relics(world)
        heading = panel.heading(world, self.tell)
        if self.narrow:
            return Column([title, self._choices(), heading, *army, self.log(110)])
        return Column([heading, title, self._choices(), *army, self.log(60, grow=1)], grow=1)

    def footer(self) -> Widget | None:
        if self.on_phone and not (self.journey.fight or self.journey.offers):
            return None
        label = "Field" if self.on_map else "Map"
        peek = Button(label, self.special, key="Map") if self._has_field else None
        parts = [self.undo_button(), peek]
        if self.journey.fight:
            is_hurt = any(one.side == "white" for one in words.forecast(self.battle))
            end = Button(
                _END,
                self.end_turn,
                style="danger" if is_hurt else "primary",
                reason=self.refusal(siege.End()),
                shortcut=Action.END_TURN,
                grow=1,
            )
            parts.append(end)
        elif self.journey.offers and self.narrow:
            parts.append(
                Button(_CHOOSE, self._open_offer, style="primary", reason=self.refusal(), grow=1)
            )
        elif self.journey.offers and (offer := self.journey.offers[0]).stays:
            parts.append(self.button(offer.deals[-1].label, Pick(len(offer.deals)), grow=1))
        return Row(parts, gap=6, align=None)

    def prompt(self) -> Widget:
        title, advice = self._instructions()
        detail = Text(advice, "small") if advice and not self.narrow else None
        return Column([Text(title, "strong", "accent"), detail], gap=0)

    def _instructions(self) -> tuple[str, str]:
        if self.world.progress.over:
            return self.headline(), ""
        if self.journey.offers:
            return self.journey.offers[0].title, "Choose in the panel."
        if not self.journey.fight:
            return "Choose your road", "Pick a glowing stop. Point at any to see what waits there."
        if siege.side_to_move(self.world) == "red":
            return "Enemy turn", "They move, and take aim."
        if self.selected:
            advice = "Pick a ringed enemy, or a square. From a crosshair it can go on to strike."
        elif self._ready():
            advice = "A piece may move, and then strike. The red arrows land when you end the turn."
        else:
            advice = "End the turn, or undo to try another plan."
        return words.orders_left(self.battle), advice

    def tooltip(self, square: Square) -> Widget | None:
        if self.on_map:
            if stop := self.chart.stops.get(square):
                title, about = words.stop_words(self.world, stop)
                return Column([Text(title, "strong"), Text(about, "small")], gap=2)
            return None
        if square == self.selected or self.effects.moving:
            return None
        start = self.selected if square in self._moves() else None
        return panel.square_tip(self.world, self.battle, square, start)

    def tooltip_below(self, square: Square) -> bool:
        return self.on_map

    def named_by_tooltip(self, square: Square) -> Sequence[Square]:
        return (
            [self.selected, *filter(self.battle.standing, self._moves())] if self.selected else []
        )

    def squares_of(self, command: Command) -> Sequence[Square]:
        if isinstance(command, Travel):
            return [self.chart.square(stop) for stop in self.chart.ahead[command.road - 1 :][:1]]
        return super().squares_of(command)

    def control_for(self, command: Command) -> str | None:
        if isinstance(command, Pick):
            return cards.key_of(command)
        return _END if isinstance(command, siege.End) else None

    def phrase(self, command: Command) -> str:
        match command:
            case Travel(road):
                return f"Travel on: {words.stop_words(self.world, self.chart.ahead[road - 1])[0]}"
            case Pick(choice):
                return self.journey.offers[0].deals[choice - 1].label
            case siege.Move(start, to):
                who, victim = called(self.battle.units[start]), self.battle.standing(to)
                return f"Strike {called(victim)} with {who}" if victim else f"Move {who}"
        return "End the turn"

    def headline(self) -> str:
        if self.world.progress.result == "won":
            return f"{act_of(self.world).name} has fallen"
        return f"Your journey ends in {act_of(self.world).name.replace('The ', 'the ')}"

    def summary(self) -> Widget:
        return Column([super().summary(), panel.chronicle(self.world)])
