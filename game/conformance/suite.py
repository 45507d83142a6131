"""Playing every case with every check, in this process."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ecs import Command, InputError, Match, PluginFault, Stream
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import take_snapshot
from ecs.matches.replay import Replay
from game.conformance import continuity
from game.conformance.cases import THOROUGH, Case, Sample, cases_for
from game.conformance.challenges import check_challenge, check_twists
from game.conformance.driver import moves, transcript_line
from game.conformance.listing import Listings, some
from game.conformance.moments import Moments, steps_of_solution
from game.conformance.part_names import PartNames
from game.conformance.presentation import Showings, check_window_code
from game.conformance.report import (
    Breach,
    Failure,
    Promise,
    Report,
    Violation,
    expect_same,
    upholding,
)
from game.conformance.samples import Samples
from game.conformance.secrets import Secrets
from game.conformance.watchdog import still_alive
from game.mods.catalog import Catalog
from game.mods.importing import describe

#: For each case, a line for each command.
Transcripts = dict[str, list[str]]

_MOST_REMATCHES = 20
_LONG_GAME = 5
_SLIPS_A_LESSON = 3


class Suite:
    """Examines one game, or one mod over its game."""

    def __init__(self, catalog: Catalog, name: str, sample: Sample) -> None:
        self._catalog, self._sample = catalog, sample
        self._mod = catalog.named(name)
        self.report = Report()
        self.transcripts: Transcripts = {}
        self._reached: set[type] = set()
        self._parts = PartNames()
        self._where = ""
        self._last_commands: list[str] = []

    def examine(self, progress: Callable[[float], object] = lambda _share: None) -> Report:
        """`progress` is told roughly how much is done, from 0 to 1."""
        with self._recording():
            ruleset = self._build()
            showings, moments = Showings(ruleset), Moments(self._mod.package)
            samples = Samples(ruleset)
            self.report.notes += [f"{samples.obstacle}."] if samples.obstacle else []
            for case in self._cases(ruleset):
                with self._recording():
                    self._play(ruleset, case, showings, moments, samples)
                progress(0.4 * self.report.games / (self.report.games + 3))
            for slip in self._parts.slips(ruleset) if self.report.games else ():
                self.report.add(Failure(Promise.PARTS, slip))
            self._check_challenges(ruleset)
            progress(0.4)
            with self._recording():
                if self._mod.origin != "built-in":
                    check_window_code(ruleset, self._mod)
            if self.report.ok:
                self._check_views(ruleset, moments, showings)
            progress(0.6)
            # A mod that changes the rules may rightly spoil a tutorial that it did not write.
            if self.report.ok and ruleset.claims.get(("setting", "tutorial")) == self._mod.id:
                self._check_tutorial(ruleset)
            progress(0.7)
            if self.report.ok and ruleset.concealers:
                self._check_secrets(ruleset)
            self._check_reach(ruleset, moments)
            progress(0.8)
            if self.report.ok and self._sample.steps_by_hand != 0:
                self._check_controls(ruleset, moments)
            for problem in showings.missing_art():
                self.report.add(Failure(Promise.ART, problem))
            if not ruleset.scenario_kinds:
                self.report.notes.append("it registers no scenario keys, so none were checked.")
        return self.report

    def transcribe(self) -> None:
        """Play the same games unchecked. Their faults are for `examine` to report."""
        with contextlib.suppress(Breach):
            ruleset = self._build()
            for case in self._cases(ruleset):
                lines = self.transcripts[str(case)] = []
                with contextlib.suppress(*PLUGIN_FAILURES):
                    match = case.start(ruleset)
                    for outcome in moves(match, case):
                        lines.append(transcript_line(match, outcome))

    def _cases(self, ruleset: Ruleset) -> Iterator[Case]:
        """A game that ends early is played again from other seeds, until its commands are used."""
        for case in cases_for(self._catalog, ruleset, self._sample):
            for _ in range(_MOST_REMATCHES):
                yield case
                played = len(self.transcripts.get(str(case), ()))
                if not 0 < played < case.commands // 2:
                    break
                case = replace(case, commands=case.commands - played, seed=case.seed + 1000)

    @upholding(Promise.LOADS)
    def _build(self) -> Ruleset:
        name = self._mod.id
        if error := self._catalog.probe(name):
            raise InputError(error)
        game = self._catalog.game_of(name)
        return self._catalog.build(game, [] if game == name else [name])

    @upholding(Promise.PLAYS)
    def _play(
        self, ruleset: Ruleset, case: Case, showings: Showings, moments: Moments, samples: Samples
    ) -> None:
        self._where = f"In {case}"
        with upholding(Promise.STARTS):
            match = case.start(ruleset)
        self.report.games += 1
        lines = self.transcripts[str(case)] = []
        showings.check_events(match, match.opening)
        showings.check_rulebook(match)
        showings.check_goals(match)
        self._parts.note(match.world)
        dice = Stream(case.seed, "examination")
        offer = partial(moments.note_offer, match, where=self._where)
        examiner = _Examiner(match, dice, showings, samples, self._reached, offer)
        examiner.examine()
        moments.note_opening(match, replace(case, commands=0, seed=0, bot=None), self._where)
        played: set[type] = set()
        for outcome in moves(match, case):
            self._last_commands.append(f"'{outcome.command}'")
            self.report.commands += 1
            lines.append(transcript_line(match, outcome))
            showings.check_events(match, outcome.events)
            self._parts.note(match.world)
            moments.note(examiner.twin, outcome, match, self._where)
            continuity.follow(examiner.twin, outcome)
            played.add(type(outcome.command))
            if case.every_step or dice.below(self._sample.stride) == 0:
                examiner.examine()
        examiner.examine()
        continuity.check_replay(match)
        self._reached |= played

    def _check_challenges(self, ruleset: Ruleset) -> None:
        """Only its own, for a mod that changes the rules may rightly spoil its game's."""
        for file in self._mod.challenges().values():
            with self._recording():
                match, note = check_challenge(ruleset, file)
                continuity.check_replay(match)
                self.report.notes += filter(None, [note])
        with self._recording():
            check_twists(ruleset, self._mod)

    def _check_views(self, ruleset: Ruleset, moments: Moments, showings: Showings) -> None:
        from game.conformance import views  # noqa: PLC0415 - only one process needs the screens

        with self._recording():
            self._find_an_ending(ruleset, moments)
        best = list(enumerate(moments.best(self._sample.variant_commands)))
        for number, moment in best:
            with self._recording():
                self._where = moment.where + (f", at '{moment.command}'" if moment.command else "")
                showings.note_sprites(views.show(moment, number), "A view")
                self._where += ", on a guest's screen, whose Layer.match has no log or seed"
                views.show_from_afar(moment, number, as_watcher=False)
        try:
            for number, moment in best if self.report.ok else ():
                views.show_from_afar(moment, number, as_watcher=True)
        except Breach as breach:
            why = self._explain(breach.cause)
            self.report.notes.append(f"watchers, who have no seat, get the generic view: {why}")

    @upholding(Promise.PLAYS)
    def _find_an_ending(self, ruleset: Ruleset, moments: Moments) -> None:
        """Play on unchecked, so that the end screen of a long game is seen too."""
        if moments.ended:
            return
        case = Case(self._sample.commands * _LONG_GAME)
        self._where = f"In {case}"
        match = case.start(ruleset)
        for outcome in moves(match, case):
            if match.world.progress.result:
                replay = Replay(ruleset, match.setup, match.log)
                replay.seek(len(match) - 1)
                moments.note(replay.match, outcome, match, self._where)
                return

    def _check_controls(self, ruleset: Ruleset, moments: Moments) -> None:
        from game.conformance.controls import Solver, check_kind  # noqa: PLC0415

        # A mod that draws nothing cannot hide its game's controls, so only its own are tried.
        prefix, notes = f"{self._mod.package}.", []
        draws = any(name.startswith(prefix) for name in (ruleset.view, *ruleset.layers))
        # Looking for what is not there takes long, so the first miss ends it.
        with self._recording():
            for kind, offers in moments.offers.items():
                if draws or ruleset.claims["command", kind.usage()] == self._mod.id:
                    self._where = offers[0].where
                    notes.append(check_kind(offers))
            for file in self._mod.challenges().values():
                solver = Solver()
                for step in islice(steps_of_solution(ruleset, file), self._sample.steps_by_hand):
                    self._where = step.where
                    if note := solver.check_step(step):
                        notes.append(note)
                        break
        self.report.notes += filter(None, notes)

    def _check_tutorial(self, ruleset: Ruleset) -> None:
        from game.conformance.tutorials import check_tutorial  # noqa: PLC0415

        with self._recording():
            for seed in range(2 * self._sample.games):
                check_tutorial(ruleset, seed, _SLIPS_A_LESSON)

    def _check_secrets(self, ruleset: Ruleset) -> None:
        from game.conformance import views  # noqa: PLC0415

        secrets = Secrets(ruleset, views.picture, self._sample.variant_commands // 2)
        with self._recording():
            for case in self._cases(ruleset):
                self._where, self._last_commands = f"In {case}", []
                # Lookalikes are dear, so only the usual start is played for long.
                usual = case == Case(case.commands, case.seed, case.bot)
                most = min(case.commands, self._sample.variant_commands * (4 if usual else 1) // 2)
                secrets.play(replace(case, commands=most), self._last_commands)
        with self._recording():
            secrets.check_events()

    def _check_reach(self, ruleset: Ruleset, moments: Moments) -> None:
        claims = ruleset.claims
        own = [k for k in ruleset.commands if claims["command", k.usage()] == self._mod.id]
        # Rare commands are looked for in longer games, so that a small sample is not blamed.
        for case in cases_for(self._catalog, ruleset, THOROUGH):
            if self.report.ok and not self._reached.issuperset(own):
                with self._recording():
                    self._hunt(ruleset, case, own, moments)
        missing = [kind for kind in own if kind not in self._reached] if self.report.ok else []
        for kind in missing:
            problem = (
                f"'{kind.usage()}' was never played. If it is rare, put a position in which it is "
                "legal in scenarios/checks/."
            )
            self.report.add(Failure(Promise.REACHED, problem))

    @upholding(Promise.PLAYS)
    def _hunt(
        self, ruleset: Ruleset, case: Case, kinds: Sequence[type[Command]], moments: Moments
    ) -> None:
        self._where = f"In {case}"
        match = case.start(ruleset)
        for outcome in moves(match, case):
            self._last_commands.append(f"'{outcome.command}'")
            self._reached.add(type(outcome.command))
            missing = [kind for kind in kinds if kind not in self._reached]
            if not missing:
                return
            for command in match.world.legal(*missing)[:1]:
                moments.note_offer(match, command, self._where)
                spare = continuity.reloaded(match)
                continuity.check_undo(spare, command, continuity.position_of(match))
                self._reached.add(type(command))

    @contextlib.contextmanager
    def _recording(self) -> Iterator[None]:
        try:
            yield
        except Breach as breach:
            where, played = self._where, self._last_commands
            if played:
                where += f", after command {len(played)}; the last were {', '.join(played[-4:])}"
            self.report.add(Failure(breach.promise, self._explain(breach.cause), where))
        self._where, self._last_commands = "", []

    def _explain(self, error: BaseException) -> str:
        mods = list(self._catalog.mods.values())
        explained = isinstance(error, Violation | InputError | PluginFault)
        return str(error) if explained else describe(error, mods)


class _Examiner:
    """Examines positions of one game, while a copy loaded at the last one plays along."""

    def __init__(
        self,
        match: Match,
        dice: Stream,
        showings: Showings,
        samples: Samples,
        tried: set[type],
        offer: Callable[[Command], None],
    ) -> None:
        self._samples, self._offer = samples, offer
        self._match, self._dice, self._showings = match, dice, showings
        self._listings = Listings(match, dice)
        self.twin = continuity.reloaded(match)
        #: Kinds of command that have been played, in this game or an earlier one.
        self._tried = tried

    def examine(self) -> None:
        still_alive()
        match = self._match
        self._check_reading()
        position = continuity.position_of(match)
        continuity.check_indexes(match, position)
        self._samples.examine(match, position)
        spare, self.twin = self.twin, continuity.reloaded(match)
        continuity.check_twin(spare, position)
        continuity.check_twin(self.twin, position)
        continuity.check_code(match, position)
        continuity.check_scenario(match, position["state"])
        legal = match.legal()
        untried = {type(command): command for command in legal if type(command) not in self._tried}
        for command in [*untried.values(), *some(legal, self._dice, 1)]:
            self._tried.add(type(command))
            self._offer(command)
            if not continuity.check_undo(spare, command, position):
                spare = continuity.reloaded(match)
        continuity.check_bot(spare)

    @upholding(Promise.READING)
    def _check_reading(self) -> None:
        world = self._match.world
        before = take_snapshot(world)
        self._listings.check()
        self._showings.check_boards(self._match)
        when = "After commands were listed and refused and the state was shown"
        expect_same(take_snapshot(world), before, when, "Change the world only in systems.")
