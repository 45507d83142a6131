"""The Siege view: what is selected, and what each click and action does."""

from collections.abc import Sequence
from functools import partial

from ecs import Challenge, Command, Event, Square
from game.toolkit import Button, Column, Framing, GameView, Grid, Scene, Text, Widget, section
from plugins.siege.appearance import sprite
from plugins.siege.commanders import kings, purse
from plugins.siege.components import allied, side_to_move
from plugins.siege.country import own_view
from plugins.siege.rules.fog import visible
from plugins.siege.rules.movement import obstacles
from plugins.siege.rules.moving import Move, not_ready, unmoved
from plugins.siege.rules.rally import Rally, fallen
from plugins.siege.rules.rounds import End
from plugins.siege.rules.shop import Buy, for_sale, shop_refusal
from plugins.siege.rules.threats import attacked_squares
from plugins.siege.squares import distance
from plugins.siege.values import Values
from plugins.siege.view import allies, armies, dialogs, marks, motion, panel, phone, words
from plugins.siege.view.arrows import Arrows
from plugins.siege.view.ground import Ground
from plugins.siege.view.roll_call import RollCall
from plugins.siege.view.style import PIECES, THEME
from plugins.siege.view.survey import Survey

_LEAST_SPAN, _SPAN = 17, 25
#: The squares kept in view on each side of a piece that Next jumps to.
_ELBOW_ROOM = 3


class SiegeView(GameView):
    theme = THEME
    panel_width = 390.0
    zoom_spans = 5.0, 64.0
    special_label = "Shop"
    instead = staticmethod(own_view)

    def start(self) -> None:
        self.showing_attacks = False
        self._ground, self.arrows, self._tokens = Ground(), Arrows(), motion.Tokens()
        #: Where the camera centres: on a King, or where the last one fell.
        self._throne: Square | None = None
        self._last_bought = ""
        #: The pieces that Next has visited in this round.
        self._passed: set[Square] = set()
        self._round = 0
        self.selected: Square | None = None
        #: The kind of piece that is waiting to be placed, and the fallen ally whom it is for.
        self.buying: str | None = None
        self.rallying: int | None = None
        self._hands = self._own_position()
        self.changed()
        if not len(self.match):
            motion.announce(self.world, self.match.opening, self.announce)

    def changed(self) -> None:
        self.survey = Survey(self.world)
        # An ally's move must not knock a piece out of this commander's hand.
        before, self._hands = self._hands, self._own_position()
        if not (allied(self.world) and self.can_act and before == self._hands):
            self.cancel()
        self._roll_call: RollCall | None = None
        self._tokens.rewind(len(self.match))
        if self._round != self.world.progress.round:
            self._round, self._passed = self.world.progress.round, set()
        if thrones := sorted(kings(self.world) or self.survey.board.kings):
            self._throne = min(thrones, key=partial(distance, self._throne or thrones[0]))
        self._follow_king()
        if self.on_phone and phone.hides(self.camera, self._peril()):
            self.camera.frame(self.home())

    def _own_position(self) -> object:
        world = self.world
        return allied(world) and (world.seat, unmoved(world), purse(world).points, fallen(world))

    def danger(self) -> float:
        """By the enemies in sight for each of white's pieces, and by what they attack."""
        survey = self.survey
        white, red = (len(survey.board.armies[side]) for side in ("white", "red"))
        if survey.last_king_in_danger:
            return 1
        return min(1, 0.15 * red / max(1, white) + 0.15 * len(survey.threatened))

    # The board

    def home(self) -> Framing:
        # As far as a piece slides on each side of the King, within reason.
        span = min(_SPAN, max(_LEAST_SPAN, 2 * self.world.values(Values).slide + 1))
        centre = self._throne or min(self.survey.board.pieces, default=(0, 0))
        if self._is_a_small_puzzle():
            xs, ys = zip(*self.survey.board.pieces, strict=True)
            middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            across, down = (max(each) - min(each) + 4 for each in (xs, ys))
            return Framing(middle, max(across, 9), max(down, 9), clear_of_hud=True)
        if self.on_phone:
            return phone.framing(self.camera, centre, self._peril())
        return Framing(centre, span, span)

    def _is_a_small_puzzle(self) -> bool:
        """One whose pieces are all in sight and close together, and so best seen whole."""
        goals, squares = self.world.all(Challenge), self.survey.board.pieces
        if not goals or goals[0].daily or self.world.values(Values).fog or not squares:
            return False
        return all(max(each) - min(each) < _SPAN - 4 for each in zip(*squares, strict=True))

    def backdrop(self) -> None:
        self._ground.draw(self.camera)

    def board(self, scene: Scene) -> None:
        survey, area = self.survey, scene.area
        self._ground.survey(self.world, area)
        self.arrows.survey(survey, area)
        if self.showing_attacks:
            armies.draw_attacked(scene, survey, attacked_squares(self.world, area[:2], area[2:]))
        armies.draw_trails(scene, survey)
        armies.draw_armies(scene, survey, self._tokens, colour_blind=self.colour_blind)

    def highlights(self, scene: Scene) -> None:
        if self.buying:
            marks.draw_placements(scene, self.survey, self.buying, self.cursor)
        elif self.selected:
            marks.draw_selection(scene, self.survey, self.selected, self.cursor)
        elif self.cursor:
            marks.draw_pointed(scene, self.survey, self.cursor)

    def mark_cursor(self, scene: Scene, square: Square) -> None:
        scene.sprite("ui/corners", square, 1.34, z=PIECES)

    def edges(self, scene: Scene) -> None:
        self.arrows.draw(scene, self.camera, self.survey)

    def animate(self, events: Sequence[Event]) -> None:
        self._tokens.follow(events, len(self.match))
        motion.animate(self.world, events, self.effects, self.camera.visible())
        motion.announce(self.world, events, self.announce)

    # Giving orders

    def click(self, square: Square) -> None:
        board, start = self.survey.board, self.selected
        if not self.can_act:
            return
        if square == start:
            (self.offer_promotion if square in self.survey.veterans else self.cancel)()
        elif square in board.armies["white"]:
            self._select(square)
            self._show_captures()
        elif self.rallying is not None:
            self.play(Rally(self.rallying, square))
        elif self.buying:
            self.play(Buy(self.buying, square))
        elif start and square not in self.survey.moves(start) and self._is_bare(square):
            self.cancel()
        elif start:
            self.play(Move(start, square))

    def previews(self, square: Square) -> bool:
        if self.buying:
            return square in self.survey.placements
        return self.selected is not None and square in self.survey.moves(self.selected)

    def grab(self, square: Square) -> str | None:
        if not self.can_act or not_ready(self.world, square):
            return None
        self._select(square)
        return sprite(self.world, "white", self.survey.board.pieces[square].kind)

    def drop(self, square: Square | None) -> None:
        """Let go where it began, a piece stays selected, as after a click."""
        if square is None or square in self.survey.board.armies["white"]:
            self.selected = self.selected if square == self.selected else None
        elif self.selected:
            self.click(square)

    def cancel(self) -> bool:
        had = bool(self.selected or self.buying)
        self.selected = self.buying = self.rallying = None
        return had

    def targets(self) -> Sequence[Square]:
        if not self.can_act:
            return sorted(self.survey.board.kings)
        return self.survey.placements if self.buying else self._army().stops(self.selected)

    def jumped_to(self, square: Square) -> None:
        if self.can_act and not_ready(self.world, square) is None:
            self._passed.add(square)
            self._select(square)
            for by in (-_ELBOW_ROOM, _ELBOW_ROOM, 0):
                self.camera.keep_in_sight((square[0] + by, square[1] + by))

    def next_piece(self) -> None:
        if square := self._army().after(self.selected):
            self.point_at(square)
            self.jumped_to(square)

    def special(self) -> None:
        kinds = sorted(for_sale(self.world), key=lambda kind: kind != self._last_bought)
        within_means = [kind for kind in kinds if shop_refusal(self.world, kind) is None]
        if kinds:
            self.cancel()
            self.focus(panel.shop_key((within_means or kinds)[0]))

    def buy(self, kind: str, for_ally: int | None = None) -> None:
        survey = self.survey
        if (self.buying, self.rallying) == (kind, for_ally):
            self.cancel()
        elif not survey.placements:
            self.tell("No square near a King is free.")
        else:
            self.selected, self.buying, self._last_bought = None, kind, kind
            self.rallying = for_ally
            near = self.cursor or self._throne or (0, 0)
            self.point_at(min(survey.placements, key=partial(distance, near)))

    def offer_promotion(self) -> None:
        if self.selected:
            self.focus(None)
            self.ask(dialogs.promotion(self.world, self.selected, self.play))

    def end_turn(self) -> None:
        self.focus(None)
        if self.can_act and self.survey.last_king_in_danger:
            self.point_at(min(kings(self.world)))
            self.ask(dialogs.last_king_warning(self.world, partial(self.play, End())))
        else:
            self.play(End())

    def _select(self, square: Square) -> None:
        if reason := not_ready(self.world, square):
            self.tell(reason)
        else:
            self.selected, self.buying, self.rallying = square, None, None
            self.sound("select")

    def _is_bare(self, square: Square) -> bool:
        """A click on bare ground lets go. Anywhere else, the rules say what is in the way."""
        taken = square in self.survey.board.pieces or square in obstacles(self.world)
        return visible(self.world, square) and not taken

    def _army(self) -> RollCall:
        if self._roll_call is None:
            self._roll_call = RollCall(self.survey, self._passed)
        return self._roll_call

    # Looking about

    def centre_on_king(self) -> None:
        """Pressed again, it goes on to the next King."""
        thrones, camera = sorted(self.survey.board.kings), self.camera
        if self._throne in thrones and camera.under(camera.viewport.centre)[0] == self._throne:
            self._throne = thrones[(thrones.index(self._throne) + 1) % len(thrones)]
        camera.look_at(self.home().centre)

    def show_field(self) -> None:
        if pieces := self.survey.board.pieces:
            columns, rows = zip(*pieces, strict=True)
            width, height = max(columns) - min(columns), max(rows) - min(rows)
            middle = min(columns) + width // 2, min(rows) + height // 2
            fits = max(width, height) < self.zoom_spans[1]
            centre = middle if fits else self.home().centre
            self.camera.frame(Framing(centre, width + 3, height + 3, clear_of_hud=True))
            self.camera.framed = False

    def _peril(self) -> list[Square]:
        """The last King and its attackers, while the prompt warns of them."""
        if not (self.can_act and self.survey.last_king_in_danger):
            return []
        king = min(kings(self.world))
        return [king, *self.survey.assailants(king)]

    def _show_captures(self) -> None:
        start, camera = self.selected, self.camera
        if self.on_phone and start and phone.hides(camera, prey := [*self.survey.captures(start)]):
            camera.frame(phone.framing(camera, start, [start, *prey]))
            camera.framed = False

    def _follow_king(self) -> None:
        """For someone who only watches, until they take the camera themselves."""
        camera = self.camera
        watching = not self.can_act and side_to_move(self.world) == "white"
        if watching and camera.framed and self._throne:
            middle = camera.under(camera.viewport.centre)[0]
            if distance(middle, self._throne) > _SPAN // 5:
                camera.frame(self.home())

    def toggle_attacks(self) -> None:
        self.showing_attacks = not self.showing_attacks
        self.redraw_board()

    # Words

    def hud(self) -> Widget | None:
        return panel.chips(self.world) if self.narrow else None

    def panel(self) -> Widget:
        world, tight = self.world, self.on_phone
        placing = self.buying if self.rallying is None else None
        wares = panel.shop(world, self.refusal(), placing, self.buy, tight=tight)
        roster = allies.roster(world, self.seats, self.rallying, self.buy if self.can_act else None)
        heading, figures = panel.heading(world), panel.figures(self.survey, tight=tight)
        if self.narrow:
            log = section("Log", self.log(110))
            return Column([wares, roster, figures, self._tools(), heading, log], gap=8)
        log = Column([Text("Log", "section", "muted"), self.log(44, grow=1)], gap=6, grow=1)
        return Column([heading, roster, figures, wares, self._tools(), log], gap=9, grow=1)

    def _tools(self) -> Widget:
        idle = self.refusal() or (None if self.survey.unmoved else "Every piece has moved.")
        buttons = [
            Button("Centre on King", self.centre_on_king, icon="ui/centre"),
            Button(
                "Whole field", self.show_field, icon="ui/corners", tip="Show every piece in sight."
            ),
            Button("Next piece", self.next_piece, icon="ui/step-forward", reason=idle),
            Button(
                "Attacked squares",
                self.toggle_attacks,
                icon="ui/check" if self.showing_attacks else "ui/eye",
                selected=self.showing_attacks,
                tip="Hatch every square that an enemy in sight attacks.",
            ),
        ]
        return Grid(buttons, gap=6)

    def footer(self) -> Widget:
        why_not = self.refusal(End())
        return panel.turn_buttons(self.survey, self.undo_button(), self.end_turn, why_not)

    def prompt(self) -> Widget:
        if waiting := words.waiting(self.survey, self.seats, self.refusal()):
            return waiting
        if self.buying:
            return words.placing(self.world, self.buying, self.cancel)
        if self.selected:
            pointing, promote = self.device in ("mouse", "touch"), self.offer_promotion
            return words.orders(
                self.survey, self.selected, promote, pointing=pointing, brief=self.narrow
            )
        return words.your_turn(self.survey)

    def tooltip(self, square: Square) -> Widget | None:
        # It would hide the points that are floating up from a capture.
        hand = self.selected, self.buying
        return None if self.effects.moving else words.tooltip(self.survey, square, *hand)

    def read_out(self, square: Square) -> str:
        use = words.use_of(self.survey, square, self.selected, self.buying)
        return f"{super().read_out(square)}{use and ': '}{use}"

    def named_by_tooltip(self, square: Square) -> Sequence[Square]:
        start = self.selected
        mover = [start] if start and square in self.survey.moves(start) else []
        return [*mover, *self.survey.assailants(square, *mover)]

    def phrase(self, command: Command) -> str:
        return words.phrase(self.survey, command) or words.unplaced(super().phrase(command))

    def control_for(self, command: Command) -> str | None:
        if isinstance(command, Buy) and self.buying != command.kind:
            return panel.shop_key(command.kind)
        if isinstance(command, Rally) and self.rallying != command.seat:
            return allies.rally_key(command.seat)
        return "End turn" if isinstance(command, End) else None

    def headline(self) -> str:
        progress = self.world.progress
        end = "The siege is lifted" if progress.result == "won" else "Your last King fell"
        return f"{'You gave up' if progress.unfinished else end} in round {progress.round}"

    def summary(self) -> Widget:
        return Column([super().summary(), dialogs.score_sheet(self.world)])
