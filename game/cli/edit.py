"""`tilewright edit`: straight into the editor."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ecs import InputError
from game.cli import console
from game.cli.options import with_match_options
from game.cli.play import Screenshot, Size, read_size
from game.launch import MatchOptions, no_game_named, scenario_file
from game.mods.catalog import Catalog

if TYPE_CHECKING:
    from game.editor.draft import Draft


@with_match_options
def edit(
    catalog: Catalog, options: MatchOptions, size: Size = None, screenshot: Screenshot = None
) -> None:
    """Make a challenge or a scenario in the window. RULESET may be a scenario's file or a save."""
    window_size, what = read_size(size), options.ruleset
    console.check_writable(screenshot)
    if what and what not in catalog.mods and (Path(what).suffix or Path(what).is_file()):
        if options.scenario or options.load or options.code:
            raise InputError(f"{Path(what).name} is a starting position already; give only one")
        options = replace(options, ruleset=None, scenario=what)
    draft = None if options == MatchOptions() else draft_for(catalog, options)

    from game.window import run_window  # noqa: PLC0415 - no other command needs graphics

    run_window(catalog, size=window_size, screenshot=screenshot, edit=draft or True)


def draft_for(catalog: Catalog, options: MatchOptions) -> "Draft":
    from game.editor import sources  # noqa: PLC0415 - it would slow every other command

    if isinstance(options.scenario, str) and sources.is_a_save(Path(options.scenario)):
        options = replace(options, scenario=None, load=Path(options.scenario))
    if options.code and (shared := sources.draft_from_code(catalog, options.code)):
        draft = shared
    elif not isinstance(options.scenario, str) or options.load or options.code:
        if not (options.ruleset or options.load or options.code or options.daily):
            raise no_game_named(catalog)
        return sources.new_draft(catalog, options)
    elif options.ruleset:
        file = scenario_file(
            catalog, catalog.build(options.ruleset, options.mods), options.scenario
        )
        draft = sources.draft_from_file(catalog, file, [options.ruleset, *options.mods])
    else:
        file = Path(options.scenario)
        plugins, *others = sources.games_for(catalog, file)
        if others:
            raise InputError(f"{file.name} fits several games; use edit RULESET --scenario FILE")
        draft = sources.draft_from_file(catalog, file, [*plugins, *options.mods])
    sources.apply_options(draft, options)
    return draft
