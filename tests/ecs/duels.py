"""Small games between seats: Nim is competitive, Signs simultaneous, and Relay moves at once."""

from ecs import Command, Component, Event, SetUp, Table
from ecs.core.ruleset import Source
from ecs.kit.plugin import assemble
from ecs.opening import new_match

NAMES = ("Ann", "Ann Lee", "Cy")


class Heap(Component):
    left: int
    taken: list[int]


class Take(Command, frozen=True):
    form = "take {count}"
    count: int

    def refusal(self, world):
        return None if 1 <= self.count <= min(3, world.one(Heap).left) else "Take 1 to 3."

    @classmethod
    def candidates(cls, world):
        return map(cls, (1, 2, 3))


def take(world, command):
    heap, progress = world.one(Heap), world.progress
    heap.left -= command.count
    heap.taken[progress.active] += command.count
    if not heap.left:
        progress.finish("won", winners=[progress.active])
        return
    progress.active = 1 - progress.active
    progress.round += progress.active == 0


def nim(*, take_backs=False, heap=9):
    def register(plugin):
        plugin.table(Table(players=(2,), seats=NAMES, take_backs=take_backs, bots=("perfect",)))
        plugin.components(Heap)
        plugin.commands(Take)
        plugin.system("set-up", lambda world, _: world.spawn(Heap(heap, [0, 0])), on=SetUp)
        plugin.system("take", take, on=Take)
        plugin.state(lambda world: {"left": world.one(Heap).left})
        plugin.scores(lambda world: world.one(Heap).taken)
        plugin.bot("perfect", lambda view, _: Take(view.one(Heap).left % 4 or 1))

    return Source("nim", register=register, title="Nim")


BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Fists(Component):
    """Every seat's choice in one component, which each sees a part of."""

    signs: list[str]


class Throw(Command, frozen=True):
    form = "throw {seat} {sign}"
    seat: int
    sign: str

    def private_to(self, world):
        return self.seat

    def refusal(self, world):
        if self.seat not in (0, 1) or self.sign not in BEATS:
            return "There is no such throw."
        return "That seat has chosen." if world.one(Fists).signs[self.seat] else None

    @classmethod
    def candidates(cls, world):
        return [cls(seat, sign) for seat in (0, 1) for sign in BEATS]


class Thrown(Event, frozen=True):
    seat: int
    sign: str

    def describe(self, world):
        return f"{world.names[self.seat]} throws {self.sign}."

    def seen_by(self, seat):
        return self if seat == self.seat else Thrown(self.seat, "something")


def throw(world, command):
    signs = world.one(Fists).signs
    signs[command.seat] = command.sign
    world.emit(Thrown(command.seat, command.sign))
    if all(signs):
        best = [seat for seat in (0, 1) if BEATS[signs[seat]] == signs[1 - seat]]
        world.progress.finish("won" if best else "drawn", winners=best)


def own_sign(_world, seat, _entity, fists):
    return Fists([sign if n == seat else sign and "?" for n, sign in enumerate(fists.signs)])


def guess_signs(world, _seat, dice):
    fists = world.one(Fists)
    fists.signs = [dice.choice(list(BEATS)) if sign == "?" else sign for sign in fists.signs]


def signs(*, shared=True, resamples=True):
    def set_up(world, _signal):
        world.spawn(Fists(["", ""]))
        world.progress.shared = shared

    def register(plugin):
        plugin.table(Table(players=(2,), seats=NAMES))
        plugin.components(Fists)
        plugin.conceal(Fists, own_sign)
        if resamples:
            plugin.resample(guess_signs)
        plugin.commands(Throw)
        plugin.system("set-up", set_up, on=SetUp)
        plugin.system("throw", throw, on=Throw)
        plugin.state(lambda world: {"signs": world.one(Fists).signs})

    return Source("signs", register=register, title="Signs")


class Track(Component):
    run: list[int]


class Run(Command, frozen=True):
    form = "run {seat}"
    seat: int

    def private_to(self, world):
        return self.seat

    def refusal(self, world):
        run = world.one(Track).run
        rested = self.seat in range(len(run)) and run[self.seat] < world.progress.round
        return None if rested else "Rest first."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(len(world.names)))


class Rest(Command, frozen=True):
    form = "rest"


def relay(waits_for=lambda world: range(len(world.names))):
    def set_up(world, signal):
        world.spawn(Track([0] * signal.players))
        world.progress.shared = True

    def run(world, command):
        world.one(Track).run[command.seat] += 1

    def rest(world, _command):
        world.progress.round += 1

    def register(plugin):
        plugin.table(Table(players=(3,), seats=NAMES, max_rounds=4))
        plugin.table_step(Rest, waits_for, at_once=True)
        plugin.components(Track)
        plugin.commands(Run, Rest)
        plugin.system("set-up", set_up, on=SetUp)
        plugin.system("run", run, on=Run)
        plugin.system("rest", rest, on=Rest)
        plugin.state(lambda world: {"run": world.one(Track).run})
        plugin.bot("runner", lambda view, _: view.legal()[0])

    return Source("relay", register=register, title="Relay")


class Role(Component):
    seat: int
    name: str


class Bite(Command, frozen=True):
    form = "bite {seat}"
    seat: int

    def private_to(self, world):
        return self.seat

    def refusal(self, world):
        return None if Role(self.seat, "wolf") in world.all(Role) else "Only a wolf bites."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(len(world.names)))


def night(*, shared=True, waits_for=None):
    """Only the wolf acts, and who that is, is a secret."""

    def set_up(world, signal):
        wolf = world.stream("roles").below(signal.players)
        for seat in range(signal.players):
            world.spawn(Role(seat, "wolf" if seat == wolf else "sheep"))
        world.progress.shared = shared

    def own_role(_world, seat, _entity, role):
        return role if role.seat == seat else Role(role.seat, "?")

    def dawn(world, _command):
        world.progress.finish("drawn")

    def register(plugin):
        plugin.table(Table(players=(3,), seats=NAMES))
        plugin.components(Role)
        plugin.conceal(Role, own_role)
        plugin.commands(Bite)
        plugin.system("set-up", set_up, on=SetUp)
        plugin.system("bite", dawn, on=Bite)
        if waits_for:
            plugin.commands(Rest)
            plugin.table_step(Rest, waits_for)
            plugin.system("rest", dawn, on=Rest)

    return Source("night", register=register, title="Night")


def start(game, **options):
    return new_match(assemble(game), **options)
