"""The methods of `Plugin` for a board game's cards, parts, roles and phases."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence

from ecs.basics.arguments import checked
from ecs.basics.errors import InputError, unknown
from ecs.core.declarations import (
    NEXT_TURN,
    Phase,
    Role,
)
from ecs.core.faces import Face, Token
from ecs.core.reader import Reader
from ecs.core.systems import Refit, Settle, SetUp, Validate
from ecs.kit import cards, packs, phases, roles, tabletop
from ecs.kit.moves import CurrentPhase, Done, Move
from ecs.kit.rules_plugin import RulesPlugin
from ecs.kit.sheets import SheetRow


@checked
class TabletopPlugin(RulesPlugin):
    def cards(self, pack: Callable[[Reader], Sequence[str]], *piles: str) -> None:
        """Play with `CardPile`s. `pack(world)` lists every card, each of which must always be in
        one pile. Piles are then saved, concealed, resampled, and shown in the state and as text.

        With several packs, call it for each, and name the `piles` in which its cards can be
        hidden, its deck first. A pack that names none has the piles that no other names.
        A sample forgets where a card went once it is hidden, even if everybody saw it go.
        """
        if not self._ruleset.packs:
            self.components(cards.CardPile, **{"engine:older-pack": packs.OlderPack})
            self.conceal(cards.CardPile, cards.seen_pile)
            self.resample(packs.deal_unseen)
            self.system("check-card-piles", packs.check_piles, on=Validate)
            self.system("refit-card-piles", packs.refit_piles, on=Refit)
            self.state(cards.piles_as_state)
            self.text(cards.piles_as_text)
        self._ruleset.packs[pack] = piles

    def sheet(self, name: str, row: type[SheetRow]) -> None:
        """Read `NAME.csv`, `.tsv`, `.xlsx` or `.ods` as the rule value `name`: a `row` for each id.

        A mod's sheet of that name changes those rows, and adds to them.
        """
        self._claim("rule value", name)
        self._ruleset.book.add_sheet(name, row)
        if row.face is not SheetRow.face:
            self.faces(row.faces)

    def faces(self, faces: Callable[[Reader], Mapping[str, Face]]) -> None:
        """`faces(world)` gives each card's `Face` by its id, from the rule values alone."""
        self._ruleset.faces.append(faces)

    def tokens(self, *tokens: Token) -> None:
        """The kinds that purses and costs may hold."""
        for token in tokens:
            self._override("token", token.id)
            self._ruleset.tokens[token.id] = token
        if tabletop.tokens_explained not in self._ruleset.explainers:
            self._ruleset.explainers.append(tabletop.tokens_explained)

    def parts(self, parts: tabletop.Parts) -> None:
        """`parts(world, seats)` gives what a new game's table holds: piles, markets, purses, dice,
        tracks or any component, or a tuple of those for one entity. Decks are shuffled.

        The state then shows them, with `round` and `active`, and works as a scenario.
        """
        self._use_tabletop()
        lay_out = functools.partial(tabletop.lay_out, parts)
        self.system(f"lay-out-{self._source.id}", lay_out, on=SetUp)

    def roles(
        self, cast: Callable[[Reader, range], Sequence[Role]], *, secret: bool = True
    ) -> None:
        """`cast(world, seats)` gives one `Role` for each seat. Secret ones are shuffled, and open
        ones dealt in order. `Cast` holds them, and results and reports know their teams.
        """
        self._override("setting", "roles")
        deal = functools.partial(roles.deal_roles, secret)
        if self._ruleset.roles is None:
            self._use_tabletop()
            self.system("deal-roles", deal, on=SetUp)
            self.faces(roles.faces_of_roles)
            self.had("role", lambda world, seat: [world.one(roles.Cast).roles[seat]])
            self.had("team", lambda world, seat: filter(None, [world.one(roles.Cast).teams[seat]]))
        else:
            self.replace("deal-roles", deal)
        if secret and roles.Cast not in self._ruleset.concealers:
            self.conceal(roles.Cast, roles.seen_cast)
            self.resample(roles.deal_unknown_roles)
        self._ruleset.roles = cast

    def phases(
        self,
        *steps: Phase,
        last_round: Callable[[Reader], bool] | None = None,
        tie_break: Callable[[Reader, int], int] | None = None,
    ) -> None:
        """The steps of each turn, in order. It registers their moves. Seats take turns in order.

        Once `last_round(world)` is true the round is played out, and the best score wins, or of
        those that tie, the best `tie_break(world, seat)`. A mod's phase of a name that the game
        has adds its moves to that one.
        """
        self._use_tabletop()
        ruleset, known = self._ruleset, self._ruleset.phases
        for step in steps:
            if strays := [kind.__name__ for kind in step.moves if not issubclass(kind, Move)]:
                raise InputError(f"the phase {step.name!r} takes only a Move, not {strays[0]}")
            was = known.get(step.name)
            step = dataclasses.replace(was, moves=[*was.moves, *step.moves]) if was else step
            kinds = [*step.moves]
            kinds += [Done] if step.optional or step.secret else []
            self.commands(*(kind for kind in dict.fromkeys(kinds) if kind not in ruleset.commands))
            if step.at_once:
                ruleset.private_commands.update(kinds)
                if CurrentPhase not in ruleset.concealers:
                    self.conceal(CurrentPhase, phases.seen_phase)
                    self.resample(lambda *_: None)  # Choices stay open until they are revealed.
            known[step.name] = step
        for step in (step for step in steps if step.then not in ("", NEXT_TURN, *known)):
            raise InputError(f"then: {unknown('phase', step.then, [*known, NEXT_TURN])}")
        ruleset.last_round = last_round or ruleset.last_round
        ruleset.tie_break = tie_break or ruleset.tie_break

    def had(
        self,
        kind: str,
        held: Callable[[Reader, int], Iterable[str]],
        offered: Callable[[Reader, int], Iterable[str]] | None = None,
    ) -> None:
        """For `sim --by KIND`: the ids of what a seat holds now, such as its "faction", and of what
        it may choose from. Both are asked after every command, and all that they ever give counts.
        """
        self._override("report", kind)
        self._ruleset.had[kind], self._ruleset.offered[kind] = held, offered

    def _use_tabletop(self) -> None:
        if tabletop.TableScenario not in self._ruleset.scenario_kinds:
            self.components(**tabletop.COMPONENTS)
            self.scenario(tabletop.TableScenario)
            self.system("settle", tabletop.settle, on=Settle)
            self.system("check-table", tabletop.check, on=Validate)
            self.state(tabletop.as_state)
            self.text(tabletop.as_text)
