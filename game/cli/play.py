"""`tilewright play`: straight into a game."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from ecs import InputError
from game.cli import console
from game.cli.options import with_match_options
from game.launch import MatchOptions, no_game_named
from game.mods.catalog import Catalog

_SIDES = range(200, 8193)

Size = Annotated[str | None, Option(metavar="WxH", help="The window's size.")]
Screenshot = Annotated[
    Path | None, Option(metavar="OUT.png", help="Draw the settled frame, save it and exit.")
]


@with_match_options
def play(
    catalog: Catalog,
    options: MatchOptions,
    size: Size = None,
    script: Annotated[
        Path | None, Option(metavar="FILE", help="Apply this file's commands first.")
    ] = None,
    screenshot: Screenshot = None,
) -> None:
    """Open a game in the window."""
    window_size = read_size(size)
    console.check_writable(screenshot)
    if options.load is None and options.code is None and options.daily is None:
        if options.ruleset:
            options = replace(options, mods=(*catalog.enabled_for(options.ruleset), *options.mods))
        elif script or options != MatchOptions():
            raise no_game_named(catalog)

    from game.window import run_window  # noqa: PLC0415 - no other command needs graphics

    run_window(catalog, options, size=window_size, script=script, screenshot=screenshot)


def read_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if found is None:
        raise InputError(f"write --size as WIDTHxHEIGHT, such as 1280x720, not {text[:40]!r}")
    width, height = int(found[1]), int(found[2])
    if width not in _SIDES or height not in _SIDES:
        raise InputError(f"--size: each side is from {_SIDES[0]} to {_SIDES[-1]} pixels")
    return width, height
