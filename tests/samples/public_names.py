"""Lists what programs may rely on, a fact a line.

At each release, `python -m tests.samples.public_names` writes its list, never to be written again.
"""

import dis
import enum
import importlib
import inspect
import typing
from pathlib import Path

import typer

import ecs
from ecs.opening import new_match
from game import __version__, toolkit
from game.cli.app import app
from game.headless import Headless
from game.mods.catalog import Catalog

SAMPLES = Path(__file__).parent
OUR_PACKAGES = ("ecs", "game", "plugins")


def public_names(*, inherited):
    """Without `inherited`, a member is listed only under the public class that it comes from."""
    catalog = Catalog(safe=True)
    things = dict(exported(catalog)) | dict(handed_out(catalog))
    classes = {thing: name for name, thing in reversed(things.items()) if is_our_class(thing)}
    lines = [*command_line(typer.main.get_command(app), "tilewright"), *registered(catalog)]
    for name, thing in things.items():
        lines += described(name, thing)
        if is_our_class(thing):
            bases = [base for base in thing.__mro__[1:] if base in classes]
            lines += [f"{name} is a {base.__name__}" for base in bases]
            known = [] if inherited else [members(base) for base in bases]
            for member, value in members(thing).items():
                if not any(member in theirs and theirs[member] is value for theirs in known):
                    lines += described(f"{name}.{member}", value)
    return sorted(set(lines))


def exported(catalog):
    apis = [
        f"{mod.package}.api" for mod in catalog.mods.values() if (mod.folder / "api.py").exists()
    ]
    for path in ("ecs", "game.toolkit", "game.testing", "game.conformance", *apis):
        module = importlib.import_module(path)
        yield from ((f"{path}.{name}", getattr(module, name)) for name in module.__all__)
    yield "ecs.opening.new_match", new_match
    yield "game.headless.Headless", Headless


def handed_out(catalog):
    """Classes that a plugin is given and never imports, so that they may move or be renamed."""
    match = new_match(catalog.build(catalog.game_of(next(iter(catalog.mods))), []), seed=1)
    for name in ("ruleset", "setup", "log"):
        yield f"<Match.{name}>", type(getattr(match, name))
    yield "<Match.seats>", type(match.seats[0])
    for name in ("camera", "effects"):
        yield f"<Layer.{name}>", typing.get_type_hints(getattr(toolkit.Layer, name).fget)["return"]


def is_our_class(thing):
    return inspect.isclass(thing) and thing.__module__.partition(".")[0] in OUR_PACKAGES


def members(kind):
    found = {}
    for base in filter(is_our_class, reversed(kind.__mro__)):
        steps = dis.get_instructions(vars(base)["__init__"]) if has_own_init(base) else ()
        found |= {step.argval: None for step in steps if step.opname == "STORE_ATTR"}
        found |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
    special = ("__len__", "__iter__", "__contains__", "__getitem__")
    return {name: value for name, value in found.items() if name[0] != "_" or name in special}


def has_own_init(kind):
    return inspect.isfunction(vars(kind).get("__init__"))


def described(name, thing):
    if isinstance(thing, classmethod | staticmethod):
        thing = thing.__func__
    if typing.get_origin(thing) is typing.Literal:
        return [f"{name} may be {value!r}" for value in typing.get_args(thing)]
    if inspect.isfunction(thing):
        return [call(name, thing), *wrapping(name, thing)]
    if not is_our_class(thing) or issubclass(thing, enum.Enum) or name.startswith("<"):
        return [name, *unpacking(name, thing)]
    if issubclass(thing, Exception) and not has_own_init(thing):
        return [name]
    return [call(name, thing), *unpacking(name, thing)]


def wrapping(name, function):
    """A mod's wrapper is given every argument, so a rule may not gain even an optional one."""
    is_rule = (
        name.startswith("plugins.") and function.__code__.co_filename == ecs.core.rules.__file__
    )
    return [f"{name} is a rule of {', '.join(inspect.signature(function).parameters)}"] * is_rule


def unpacking(name, thing):
    named_tuple = inspect.isclass(thing) and hasattr(thing, "_fields")
    return [f"{name} unpacks as {', '.join(thing._fields)}"] if named_tuple else []


def call(name, function):
    """A signature with no annotations, and with `...` for any default that is not a plain value."""

    def plain(parameter):
        default = parameter.default
        simple = default is parameter.empty or type(default) in (int, float, str, bool, type(None))
        return parameter.replace(annotation=parameter.empty, default=default if simple else ...)

    parameters = [plain(one) for one in inspect.signature(function).parameters.values()]
    return f"{name}{inspect.Signature(parameters)}".replace("=Ellipsis", "=...")


def registered(catalog):
    for name in catalog.mods:
        game = catalog.game_of(name)
        facts = set(registered_in(catalog.build(game, [])))
        if name != game:
            facts = set(registered_in(catalog.build(game, [name]))) - facts
        yield from (f"{name} has the {fact}" for fact in facts)


def registered_in(ruleset):
    yield from (f"system {system.name} on {system.on.__name__}" for system in ruleset.schedule)
    yield from (f"command {kind.form}" for kind in ruleset.commands)
    yield from (f"component {name}" for name in ruleset.component_names.values())
    yield from (f"bot {name}" for name in ruleset.bots)
    yield from (f"preset {name}" for name in ruleset.book.presets)


def command_line(command, words):
    yield f"{words} requires {sum(one.required for one in command.params)} values"
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for number, argument in enumerate(arguments, start=1):
        yield f"{words} takes argument {number}{' many times' * (argument.nargs < 0)}"
    for option in (one for one in command.params if one not in arguments):
        shape = "" if option.is_flag else " VALUE" + " many times" * option.multiple
        yield from (f"{words} {flag}{shape}" for flag in (*option.opts, *option.secondary_opts))
    for name, inner in getattr(command, "commands", {}).items():
        if not inner.hidden:
            yield from command_line(inner, f"{words} {name}")


if __name__ == "__main__":
    (folder := SAMPLES / f"api-{__version__}").mkdir()
    lines = public_names(inherited=False)
    (folder / "names.txt").write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
