"""The Table tab, and the dialog that each thing on the table opens in the editor."""

from collections.abc import Callable, Iterator
from functools import partial

from ecs import CardPile, Cast, CurrentPhase, Dice, Purse, Track, World
from ecs.core.faces import faces_of, name_for, token_name
from ecs.core.standings import player_seats
from ecs.kit.cards import pile_title
from ecs.kit.packs import cards_hidden_in
from ecs.kit.parts import part_title, place_of
from game.editor import table_moves
from game.editor.canvas import Canvas
from game.editor.controls import Numbers, labelled
from game.play.tabletop.arrangement import Arrangement, Fitted
from game.play.tabletop.parts import Parts
from game.play.tabletop.things import Thing, Touch, pile_thing
from game.ui.containers import Column, Flow, Grid, Row
from game.ui.dialog import Answer, Dialog
from game.ui.icon_text import TokenPicture
from game.ui.inputs import Choice
from game.ui.layout import Memory, Size, Widget
from game.ui.playing_card import PlayingCard
from game.ui.widgets import Button, Text, section

_CARD_WIDTH = 84


class TableForm:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._app, self._draft = canvas, canvas.app, canvas.draft
        self._numbers = Numbers(self._memory)
        self._sizes: dict[Size, int] = {}

    def table(self) -> Fitted:
        """In the place of a board."""
        parts = Parts(self._world, self._touch, self._canvas.board.flights)
        return Arrangement(parts).whole(self._sizes)

    def widget(self) -> Widget:
        world, put = self._world, self._canvas.put
        seats = {seat: world.names[seat] for seat in player_seats(world)}
        turn = Choice("Whose turn", seats, world.progress.active, partial(put, ("active",)))
        round_name = world.ruleset.table.round_name.capitalize()
        set_round = partial(put, ("round",), gesture="round")
        steps = {name: name_for(name) for name, one in world.ruleset.phases.items() if one.moves}
        rows = [
            labelled("Whose turn", turn),
            labelled(
                round_name, self._numbers.control("Round", world.progress.round, set_round, 1)
            ),
        ]
        for now in world.all(CurrentPhase) if len(steps) > 1 else ():
            step = Choice("Phase", steps, now.name, lambda name: put(("phase",), {"name": name}))
            rows.append(labelled("Phase", step))
        people = [self._opener(name, Thing("seat", seat)) for seat, name in seats.items()]
        shared = list(self._shared())
        return Column(
            [
                *rows,
                section("On the table", Grid(shared, gap=4)) if shared else None,
                section("Seats", Grid(people, gap=4)),
            ]
        )

    @property
    def _world(self) -> World:
        return self._draft.preview.world

    def _memory(self) -> Memory:
        dialogs = self._app.dialogs
        return (dialogs[-1].surface if dialogs else self._canvas.surface).memory

    def _shared(self) -> Iterator[Widget]:
        world = self._world
        for pile in (pile for pile in world.all(CardPile) if pile.seat is None):
            yield self._opener(f"{name_for(pile.name)} · {len(pile.cards)}", pile_thing(pile))
        for purse in (purse for purse in world.all(Purse) if purse.seat is None):
            yield self._opener(part_title(world, purse), Thing("token", "", place_of(purse)))
        for dice in (dice for dice in world.all(Dice) if dice.seat is None):
            yield self._opener(part_title(world, dice), Thing("die", 0, dice.name))
        for name in dict.fromkeys(track.name for track in world.all(Track)):
            yield self._opener(name_for(name), Thing("track", name))

    def _opener(self, label: str, thing: Thing) -> Widget:
        return Button(label, partial(self._open, thing), key=f"Edit {thing.key}")

    def _touch(self, thing: Thing) -> Touch:
        return Touch(partial(self._open, thing))

    def _open(self, thing: Thing) -> None:
        if thing.kind == "card":
            self._ask_where(thing.value, CardPile.of(self._world, thing.place, thing.seat))
            return
        is_seat = thing.kind == "seat"
        name = self._world.names[thing.value] if is_seat else name_for(thing.place or thing.value)
        self._ask(name, partial(self._rows, thing), "Done")

    def _ask(self, title: str, body: Callable[[], Widget], answer: str = "Cancel") -> Dialog:
        dialog = Dialog(title, body, [Answer(answer)], width=620)
        self._app.ask(dialog)
        return dialog

    def _rows(self, thing: Thing) -> Widget:
        world = self._world
        match thing.kind:
            case "pile":
                return self._pile(CardPile.of(world, thing.value, thing.seat))
            case "token":
                purses = (p for p in world.all(Purse) if (place_of(p), p.seat) == thing[2:])
                return self._purse(next(purses))
            case "die":
                return self._dice(Dice.of(world, thing.seat, thing.place))
            case "track":
                return Column([self._track(t) for t in world.all(Track) if t.name == thing.value])
        return self._seat(thing.value)

    def _seat(self, seat: int) -> Widget:
        world, faces = self._world, faces_of(self._world)
        has_turn = "It is their turn already." if world.progress.active == seat else None
        give = partial(self._canvas.put, ("active",), seat)
        rows: list[Widget] = [Button("Give them the turn", give, icon="ui/play", reason=has_turn)]
        for cast in world.all(Cast):
            roles = {role: faces[role].title for role in sorted(cast.roles)}
            change = partial(self._change, table_moves.give_role, seat)
            rows.append(labelled("Role", Choice("Role", roles, cast.roles[seat], change)))
        rows += [self._purse(purse) for purse in world.all(Purse) if purse.seat == seat]
        rows += [self._dice(dice) for dice in world.all(Dice) if dice.seat == seat]
        rows += [self._track(track) for track in world.all(Track) if track.seat == seat]
        rows += [self._pile(pile) for pile in world.all(CardPile) if pile.seat == seat]
        return Column(rows, gap=10)

    def _purse(self, purse: Purse) -> Widget:
        rows = []
        for token in self._world.ruleset.tokens:
            name = name_for(token_name(self._world, token))
            change = partial(self._change, table_moves.set_tokens, purse, token)
            row = self._number(name, f"{place_of(purse)}: {token}", purse[token], change, 0)
            row.grow = 1
            rows.append(Row([TokenPicture(token, 26), row]))
        return section(part_title(self._world, purse), *rows, gap=4)

    def _dice(self, dice: Dice) -> Widget:
        rows = [
            self._number(f"Die {n + 1}", f"{dice.name}: {n}", face, change, 1, dice.sides)
            for n, face in enumerate(dice.faces)
            for change in [partial(self._change, table_moves.set_die, dice, n)]
        ]
        return section(part_title(self._world, dice), *rows, gap=4)

    def _track(self, track: Track) -> Widget:
        title = part_title(self._world, track)
        change = partial(self._change, table_moves.set_track, track)
        return self._number(title, title, track.at, change, 0, track.length)

    def _number(
        self,
        label: str,
        key: str,
        now: int,
        change: Callable[[int, object], object],
        least: int,
        most: int | None = None,
    ) -> Widget:
        def set_to(value: float) -> None:
            change(max(least, min(int(value), most or 10**6)), key)

        return labelled(label, self._numbers.control(key, now, set_to, least, most))

    def _pile(self, pile: CardPile) -> Widget:
        cards = [
            self._card(card, partial(self._ask_where, card, pile)) for card in pile.cards[::-1]
        ]
        add = Button(
            "Add a card", partial(self._ask_which, pile), icon="ui/plus", key=f"Add to {pile.name}"
        )
        title = (
            f"{pile_title(self._world, pile)} · {len(cards)}{', from the top' * bool(cards[1:])}"
        )
        return section(title, Row([add]), Flow(cards, gap=6))

    def _card(self, card: str, press: Callable[[], object]) -> Widget:
        return PlayingCard(card, press, width=_CARD_WIDTH, previews=False)

    def _ask_where(self, card: str, source: CardPile) -> None:
        def move(to: CardPile) -> None:
            dialog.close()
            self._change(table_moves.move_card, card, source, to)

        def body() -> Widget:
            places = [Button(pile_title(self._world, to), partial(move, to)) for to in piles]
            grid = Grid(places, columns=3, least_width=130, gap=4, grow=1)
            return Row([PlayingCard(card, width=110), grid], gap=12, align="start")

        piles = [pile for pile in self._world.all(CardPile) if self._may_hold(pile, [card])]
        dialog = self._ask("Put it on top of", body)

    def _ask_which(self, to: CardPile) -> None:
        def take(card: str, source: CardPile) -> None:
            dialog.close()
            self._change(table_moves.move_card, card, source, to)

        def body() -> Widget:
            groups: list[Widget] = []
            for pile in others:
                fitting = self._may_hold(to, pile.cards)
                cards = [self._card(card, partial(take, card, pile)) for card in fitting]
                groups.append(section(pile_title(self._world, pile), Flow(cards, gap=6)))
            return Column(groups or [Text("It holds every card.")], gap=10)

        others = [p for p in self._world.all(CardPile) if p != to and self._may_hold(to, p.cards)]
        dialog = self._ask("Take which card?", body)

    def _may_hold(self, pile: CardPile, cards: list[str]) -> list[str]:
        """A pile hides only the cards of the packs that live in it."""
        allowed = cards if pile.face_up else cards_hidden_in(self._world, pile.name)
        return sorted(set(cards).intersection(allowed))

    def _change(self, change: Callable[..., object], *how: object) -> None:
        self._canvas.edit(partial(change, self._draft, *how))
