"""`tilewright mods`: listing, switching, writing, checking, packing and installing mods."""

# ruff: noqa: PLC0415 - the other commands should not wait for these tools to be imported

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

from ecs import InputError
from game.cli import console
from game.cli.options import Safe, open_catalog
from game.mods.catalog import Catalog, Mod, catalog_with
from game.standalone import command_name
from game.storage.folders import mods_folder

app = typer.Typer(help="List, switch, write, check, pack, install and remove mods.")

ModName = Annotated[str, Argument(metavar="NAME", help="The mod's id.", show_default=False)]
ModNames = Annotated[list[str], Argument(metavar="NAME...", help="The mods' ids.")]


@app.command("list")
def list_mods(context: Context, safe: Safe = False) -> None:
    """Show every game and mod, whether it is on, and what is wrong with it."""
    catalog = open_catalog(context, safe)
    with console.reserved_output():
        errors = {name: catalog.probe(name) for name in catalog.mods}
        clashes = [clash for game in catalog.games() for clash in catalog.clashes(game.id)]
    rows = [("ID", "VERSION", "KIND", "FROM", "STATE", "NAME")]
    rows += [_row(catalog, mod) for mod in catalog.mods.values()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, error in zip(rows, [None, *errors.values()], strict=True):
        _say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
        if error:
            _say(f"    {error}")
    _say("", *(f"Clash: {clash}" for clash in clashes), *catalog.notices)
    _say(f"Your mods folder is {mods_folder()}")


@app.command()
def enable(names: ModNames) -> None:
    """Switch mods on for new games in the window. Their code may then run, with all your rights."""
    catalog = Catalog()
    mods = [catalog.named(name) for name in names]
    catalog.trust(*(mod.id for mod in mods))
    with console.reserved_output():
        for mod in mods:
            if error := catalog.probe(mod.id):
                raise InputError(f"{mod.id} stays off: {error}")
    for mod in mods:
        catalog.set_enabled(mod.id, True)
        _say(f"{mod.id} is on.")


@app.command()
def disable(names: ModNames) -> None:
    """Switch mods off. They stay installed."""
    catalog = Catalog()
    for mod in [catalog.named(name) for name in names]:
        catalog.set_enabled(mod.id, False)
        _say(f"{mod.id} is off.")


@app.command()
def new(
    name: ModName,
    kind: Annotated[
        Literal["data", "code", "ruleset", "duel", "cards", "market", "roles"],
        Option(
            case_sensitive=False,
            help="Change values and art (data), add rules (code), or make a new game: for one "
            "(ruleset), for two on hexes (duel), with hidden cards (cards), from a spreadsheet "
            "(market), or with hidden roles (roles).",
        ),
    ] = "data",
    game: Annotated[
        str | None,
        Option("--for", metavar="GAME", help="The game to change; by default, the first."),
    ] = None,
) -> None:
    """Write a working mod, with a test, into your mods folder."""
    from game.mods.scaffold import new_mod

    catalog = Catalog()
    catalog.trust(*filter(None, [game]))
    mod = new_mod(catalog, name, kind, game)
    _say(f"Wrote {mod.path}", f"Check it:  {command_name()} mods check {mod.id}")
    rival = " --bots human,search" if kind in ("duel", "cards", "market") else ""
    _say(f"Play it:   {_play_command(catalog, mod)}{rival}")


@app.command()
def check(
    names: Annotated[
        list[str],
        Argument(metavar="NAME...", help="Ids, folders or zips. Their code will run."),
    ],
    thorough: Annotated[bool, Option("--thorough", help="Play more and longer games.")] = False,
    timeout: Annotated[
        float, Option(min=1, max=3600, metavar="SECONDS", help="When one command counts as hung.")
    ] = 20,
) -> None:
    """Check a mod's files, then play it through the conformance suite."""
    from game.conformance import QUICK, THOROUGH, check_conformance
    from game.mods.lint import lint

    catalog, ids = catalog_with(names)
    catalog.trust(*ids)
    failed = []
    for name in ids:
        _say(f"Checking {name}")
        problems = lint(catalog, catalog.mods[name])
        _say(*problems)
        report = check_conformance(catalog, name, THOROUGH if thorough else QUICK, timeout)
        _say(*str(report).splitlines())
        if problems or not report.ok:
            failed.append(name)
    if failed:
        raise InputError(f"{', '.join(failed)} did not pass")
    _say(f"{', '.join(ids)} passed.")


@app.command()
def pack(
    name: Annotated[str, Argument(metavar="NAME", help="An id or a folder.", show_default=False)],
    out: Annotated[
        Path, Option(metavar="ZIP|FOLDER", help="Where to write it.", show_default="here")
    ] = Path(),
) -> None:
    """Write a mod as ID-VERSION.zip, ready to share. Nothing in it runs."""
    from game.mods import archives
    from game.mods.lint import lint

    catalog, (mod_id,) = catalog_with([name])
    mod = catalog.mods[mod_id]
    if mod.error:
        raise InputError(mod.error)
    if mod.folder == mods_folder():
        raise InputError(f"{mod.id} lies loose in {mod.folder}; move it into a folder of its own")
    for problem in lint(catalog, mod):
        console.warn(problem)
    file = out if out.suffix.lower() == ".zip" else out / f"{mod.id}-{mod.manifest.version}.zip"
    console.write_file(file, archives.pack(mod.folder, mod.id))
    _say(f"Packed {mod.id} {mod.manifest.version} as {file}")


@app.command()
def install(
    source: Annotated[Path, Argument(metavar="FOLDER|ZIP", show_default=False)],
    replace: Annotated[
        bool, Option("--replace", help="Take the place of a mod with the same id.")
    ] = False,
) -> None:
    """Copy a mod into your mods folder. It stays off until you enable or name it."""
    from game.mods import install as installing

    catalog = Catalog()
    earlier = set(catalog.mods)
    mod = installing.install(catalog, source, replace=replace)
    _say(f"Installed {mod.id} {mod.manifest.version} in {mod.path}")
    if mod.id in earlier:
        _say(f"The one that it replaces is kept in {installing.removed_folder()}")
    if mod.has_code:
        _say("It holds Python code, which has all your rights once you enable or name the mod.")
    _say(f"It cannot load yet: {mod.error}" if mod.error else _play_command(catalog, mod))


@app.command()
def remove(name: ModName) -> None:
    """Take a mod out of your mods folder."""
    from game.mods import install as installing

    catalog = Catalog()
    working = [mod.id for mod in catalog.mods.values() if not mod.error]
    removed = catalog.named(name).id
    _say(f"Removed {removed}. Its files are kept in {installing.remove(catalog, removed)}")
    _say(*(mod.error for mod in catalog.mods.values() if mod.error and mod.id in working))


@app.command()
def copy(name: ModName, folder: Annotated[Path, Argument(show_default=False)]) -> None:
    """Copy the files of any game or mod to a new folder, to read and borrow from."""
    from game.mods import archives

    mod = Catalog().named(name)
    if mod.error:
        raise InputError(mod.error)
    if folder.exists():
        raise InputError(f"{folder} already exists; name a new folder")
    archives.copy(mod.folder, folder)
    _say(f"Copied {mod.id} to {folder}")


@app.command(hidden=True)
def worker(folder: Path) -> None:
    """How the executable runs a child process of `check`."""
    from game.conformance.worker import work

    work(folder)


def _row(catalog: Catalog, mod: Mod) -> tuple[str, str, str, str, str, str]:
    kind = "code" if mod.has_code and not mod.is_game else mod.manifest.kind
    readable = mod.manifest.version != "?"
    state = "error" if mod.error else "on" if catalog.is_enabled(mod.id) else "off"
    return mod.id, mod.manifest.version, kind if readable else "?", mod.origin, state, mod.title


def _play_command(catalog: Catalog, mod: Mod) -> str:
    game, *mods = catalog.with_needs(mod.id)
    return " ".join([command_name(), "play", game.id, *(f"--mod {other.id}" for other in mods)])


def _say(*lines: str) -> None:
    for line in lines:
        print(console.printable(line), flush=True)
