import pytest
from msgspec import Struct

from ecs import Command, Component, InputError, PluginFault, SetUp, Signal, in_force
from game.testing import play
from tests.ecs.quarry.game import End, Gained, Lay, Take, gain, miser, mod, price, purse, start
from tests.ecs.quarry.helpers import gold, reloaded, snapshot


def nothing(*_arguments):
    return None


def test_systems_run_last_or_beside_the_one_they_name():
    seen = []

    def watch(name):
        return lambda world, _: seen.append((name, purse(world).gold, world.ruleset.score(world)))

    def register(plugin):
        plugin.system("last", watch("last"), on=Lay)
        plugin.system("between", watch("between"), on=Lay, after="pay")
        plugin.system("first", watch("first"), on=Lay, before="pay")

    play(start(mod("watcher", register)), "lay 0,0")
    assert seen == [("first", 3, 0), ("between", 1, 0), ("last", 1, 1)]


def test_systems_on_events_and_signals_run_at_once_and_only_events_are_told():
    class Dusk(Signal, frozen=True):
        pass

    def register(plugin):
        plugin.system("dusk", lambda world, _: world.run(Dusk()), on=End, before="end")
        plugin.system("wage", lambda world, _: gain(world, 2), on=Dusk)
        plugin.system("tip", lambda w, gained: gained.gold == 2 and gain(w, 1), on=Gained)

    assert play(start(mod("wages", register)), "end") == [Gained(0, 2), Gained(0, 1)]


@pytest.mark.parametrize(
    ("place", "complaint"),
    [({"after": "pya"}, "did you mean 'pay'"), ({"before": "take"}, "'take' runs on Take")],
)
def test_a_system_placed_beside_the_wrong_one_is_refused(place, complaint):
    with pytest.raises(InputError, match=f"^lost: .*{complaint}"):
        start(mod("lost", lambda plugin: plugin.system("mine", nothing, on=Lay, **place)))


def test_a_replaced_system_keeps_its_place_and_changes_its_owner():
    match = start(mod("free", lambda plugin: plugin.replace("pay", nothing)))
    play(match, "lay 0,0")
    assert gold(match) == [3, 3]
    systems = match.ruleset.schedule.by_message[Lay]
    assert [(s.name, s.owner) for s in systems] == [("pay", "free"), ("lay", "quarry")]


def test_wraps_nest_in_load_order_and_legality_follows_them():
    dearer = mod("dearer", lambda p: p.wrap(price, lambda was, w, thing: was(w, thing) + 1))
    double = mod("double", lambda p: p.wrap(price, lambda was, w, thing: was(w, thing) * 2))
    matches = [start(), start(dearer), start(dearer, double), start(double, dearer)]
    assert [price(match.world, "stone") for match in matches] == [2, 3, 6, 5]
    assert [in_force(m.world, price)(m.world, "stone") for m in matches] == [2, 3, 6, 5]
    assert [Lay((0, 0)) in match.legal() for match in matches] == [True, True, False, False]
    assert [match.play("lay 0,0").ok for match in matches] == [True, True, False, False]


def test_only_a_marked_rule_can_be_wrapped():
    with pytest.raises(PluginFault, match="purse is not marked with @rule"):
        start(mod("bold", lambda plugin: plugin.wrap(purse, nothing)))


def test_a_guard_both_refuses_and_unlists():
    def no_greed(_world, take):
        return "Too greedy." if take.gold > 1 else None

    match = start(mod("modest", lambda plugin: plugin.guard(Take, no_greed)))
    assert match.world.legal(Take) == [Take(1)]
    assert [match.play(f"take {n}").error for n in (9, 2, 1)] == [
        "Take 1 to 3.",
        "Too greedy.",
        None,
    ]


class Flag(Component):
    waves: int = 0


class Wave(Command, frozen=True):
    form = "wave"


class Weather(Struct):
    wind: int = 0


def flags(plugin):
    def wave(world, _command):
        world.one(Flag).waves += 1 + world.values(Weather).wind

    plugin.components(banner=Flag)
    plugin.commands(Wave)
    plugin.values(Weather)
    plugin.system("raise", lambda world, _: world.spawn(Flag()), on=SetUp)
    plugin.system("wave", wave, on=Wave)
    plugin.state(lambda world: {"waves": world.one(Flag).waves})


def test_a_mod_adds_a_command_a_value_and_a_component_that_saves_by_its_given_name():
    match = start(mod("flags", flags), values={"wind": 4})
    play(match, "wave")
    assert snapshot(match).entities[-1] == {"banner": {"waves": 5}}
    assert reloaded(match).state()["waves"] == 5


@pytest.mark.parametrize(
    ("register", "what"),
    [
        (lambda plugin: plugin.components(Flag), "add the component 'flag'"),
        (lambda plugin: plugin.commands(Wave), "add the command 'wave'"),
        (lambda plugin: plugin.values(Weather), "add the rule value 'wind'"),
        (lambda plugin: plugin.scenario(Weather), "add the scenario key 'wind'"),
        (lambda plugin: plugin.system("tax", nothing, on=End), "add the system 'tax'"),
        (lambda plugin: plugin.replace("pay", nothing), "replace the system 'pay'"),
        (lambda plugin: plugin.bot("miser", miser), "replace the bot 'miser'"),
        (lambda plugin: plugin.score(nothing), "replace the setting 'score'"),
    ],
)
def test_a_clash_names_both_mods(register, what):
    with pytest.raises(InputError, match=f"one and two both {what}"):
        start(mod("one", register), mod("two", register))


def test_a_mod_may_replace_the_work_of_one_that_it_needs():
    first = mod("one", lambda plugin: plugin.replace("take", nothing))
    second = mod("two", lambda p: p.replace("take", lambda w, _: gain(w, 7)), needs=["one"])
    assert play(start(first, second), "take 1") == [Gained(0, 7)]


def test_the_engines_component_names_are_taken():
    with pytest.raises(InputError, match="the engine and mine both add the component 'position'"):
        start(mod("mine", lambda plugin: plugin.components(position=Flag)))
