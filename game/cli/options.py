"""The options that several commands share, each declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from game.launch import MatchOptions
from game.mods.catalog import Catalog

_match_option = functools.partial(Option, rich_help_panel="Match options", show_default=False)

Safe = Annotated[bool, Option("--safe", help="Load only the built-in games and mods.")]
MaxRounds = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Stop a game of only bots after this round."),
]
Seed = Annotated[int | None, _match_option(metavar="N", help="The same seed gives the same game.")]
Preset = Annotated[str | None, _match_option(metavar="NAME", help="A named set of rule values.")]
Settings = Annotated[
    list[str] | None,
    _match_option("--set", metavar="KEY=VALUE", help="Change a rule value. May be repeated."),
]
Players = Annotated[int | None, _match_option(metavar="N", help="The table size.")]
Bots = Annotated[
    list[str] | None,
    _match_option(metavar="NAME,...", help='Who takes each seat; "human" leaves one open.'),
]
Mods = Annotated[
    list[str] | None,
    _match_option("--mod", metavar="NAME", help="Switch on a mod. May be repeated."),
]
Scenario = Annotated[
    str | None,
    _match_option(metavar="FILE", help="Start from a position, in a file or shipped by name."),
]
Load = Annotated[Path | None, _match_option(metavar="FILE", help="Go on from a save.")]
Code = Annotated[
    str | None, _match_option("--code", metavar="CODE", help="Go on from a share code.")
]


def open_catalog(context: Context, safe: bool = False) -> Catalog:
    """The installed plugins, heeding `--safe` on either side of the command's name."""
    return Catalog(safe=safe or context.find_root().params.get("safe", False))


def _read_match_options(
    context: Context,
    ruleset: Annotated[
        str | None, Argument(metavar="RULESET", help="The game's id.", show_default=False)
    ] = None,
    seed: Seed = None,
    preset: Preset = None,
    settings: Settings = None,
    players: Players = None,
    bots: Bots = None,
    mods: Mods = None,
    scenario: Scenario = None,
    load: Load = None,
    code: Code = None,
    daily: Annotated[
        str | None,
        _match_option(metavar="DATE", help='The daily game of a date, or of "today".'),
    ] = None,
    safe: Safe = False,
) -> tuple[Catalog, MatchOptions]:
    catalog, game = open_catalog(context, safe), ruleset and ruleset.strip().lower()
    options = MatchOptions(
        # What names no game stays as it was typed, since it may name a file.
        game if game in catalog.mods else ruleset,
        seed=seed,
        preset=preset,
        settings=tuple(settings or ()),
        players=players,
        bots=names_in(bots),
        mods=names_in(mods),
        scenario=scenario,
        load=load,
        code=code,
        daily=daily,
    )
    catalog.trust(*filter(None, [game]), *options.mods)
    # An exported game needs no naming, but with no option at all some commands open its menu.
    wants_a_match = options != MatchOptions() or context.info_name in ("run", "sim")
    if catalog.subject and wants_a_match and (ruleset, load, code, daily) == (None,) * 4:
        own, *needed = (mod.id for mod in catalog.with_needs(catalog.subject.id))
        options = replace(options, ruleset=own, mods=(*needed, *options.mods))
    return catalog, options


def names_in(lists: list[str] | None) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip().lower() for name in ",".join(lists or ()).split(","))))


def with_match_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every match option, gathered into its first two arguments."""
    shared = inspect.signature(_read_match_options).parameters
    own = list(inspect.signature(command).parameters.values())[2:]

    def gathered(**given: Any) -> None:
        command(*_read_match_options(**{name: given.pop(name) for name in shared}), **given)

    parameters = [*shared.values(), *own]
    gathered.__name__, gathered.__doc__ = command.__name__, command.__doc__
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered
