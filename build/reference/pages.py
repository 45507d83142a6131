"""The reference: a page for the engine, in the order of outline.md, and one for each game."""

import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ecs.core.ruleset import Ruleset
from environment import ROOT
from game.mods.art import sound_files, sprite_files
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from reference import entries
from reference.definitions import Definition, exported, find

_HERE, _DOCS = Path(__file__).parent, ROOT / "docs"
_NOTICE = "<!-- Written by build/make_reference.py. Edit the docstrings, or build/reference. -->"

_MODULES = "ecs", "game.toolkit", "game.testing", "game.conformance"
#: Classes that a plugin is given and never imports, under the name that gives each.
_HANDED_OUT = {
    "Match.ruleset": ("ecs.core.ruleset", "Ruleset"),
    "Match.setup": ("ecs.matches.match", "MatchTerms"),
    "Match.log": ("ecs.matches.match", "Log"),
    "Match.seats": ("ecs.matches.match", "Seat"),
}
#: A line of the outline such as `ecs: Plugin Table`, which stands for those names' entries.
_NAMES = re.compile(r"^([a-z.]+|handed out): (.+)$", re.MULTILINE)


def pages() -> dict[Path, str]:
    catalog = Catalog(safe=True)
    games = sorted((mod for mod in catalog.mods.values() if mod.is_game), key=lambda mod: mod.id)
    outline = (_HERE / "outline.md").read_text("utf-8")
    public = {one for line in _NAMES.finditer(outline) for one in _named_in(line).values()}
    for module in _MODULES:
        if missing := [name for name in exported(module) if _found(module, name) not in public]:
            raise LookupError(f"Give {', '.join(missing)} a topic in {_HERE / 'outline.md'}")
    written = {_DOCS / "reference.md": _engine_page(outline, public, games)}
    for game in games:
        parts = filter(None, _game_page(catalog, game, public))
        written[_DOCS / "reference" / f"{game.id}.md"] = "\n\n".join(parts) + "\n"
    return {path: f"{_NOTICE}\n{text}" for path, text in written.items()}


def _engine_page(outline: str, public: set[Definition], games: list[Mod]) -> str:
    _, *pieces = re.split(r"^## (.+)\n", (_HERE / "examples.md").read_text("utf-8"), flags=re.M)
    examples = {name: text.strip() for name, text in zip(pieces[::2], pieces[1::2], strict=True)}

    def sections(line: re.Match[str]) -> str:
        named = _named_in(line).items()
        return "".join(f"\n{entries.section(*one, public, examples)}\n" for one in named)

    topics = re.findall(r"^## (.+)", outline, re.MULTILINE)
    outline = outline.format(
        games=", ".join(f"[{game.title}](reference/{game.id}.md)" for game in games),
        contents=" · ".join(f"[{topic}](#{_anchor(topic)})" for topic in topics),
        types=entries.aliases(public, public),
        art=f"- {_sprites('ui')}\n- Sounds: {_listed(sorted(sound_files([])))}",
    )
    page = re.sub(r"\n+(?=\n\n##)", "", _NAMES.sub(sections, outline))
    if examples:
        raise LookupError(f"examples.md has examples of no public name: {', '.join(examples)}")
    return page


def _game_page(catalog: Catalog, game: Mod, engine: set[Definition]) -> Iterator[str]:
    """A topic for each file that the names come from, since a rules file has one subject."""
    api = f"{game.package}.api"
    names = {_found(api, name) for name in exported(api)}
    public = engine | names
    yield f"# {game.title}: reference"
    yield (
        f"What a mod of [{game.title}](../{game.id}.md) may import from `{api}`, and what the game "
        "and its mods register. The [engine's reference](../reference.md) has the rest."
    )
    in_order = sorted(names, key=lambda one: (_topic(one), one.module, one.node.lineno))
    for topic, together in itertools.groupby(in_order, _topic):
        yield "\n".join([f"## {topic}", *(entries.bullet(one, public) for one in together)])
    yield f"## Types in signatures\n{entries.aliases(names, public)}"
    for plugin in sorted(name for name in catalog.mods if catalog.game_of(name) == game.id):
        if lines := [f"- {line}" for line in _registered(catalog, plugin)]:
            yield "\n".join([f"## What `{plugin}` registers", *lines])


def _named_in(line: re.Match[str]) -> dict[str, Definition]:
    module, names = line[1], line[2].split()
    if module == "handed out":
        return {name: _found(*_HANDED_OUT[name]) for name in names}
    prefix = "" if module in _MODULES else f"{module}."
    return {prefix + name: _found(module, name) for name in names}


def _found(module: str, name: str) -> Definition:
    if definition := find(module, name):
        return definition
    raise LookupError(f"{module} has no {name} that is defined in this project")


def _topic(definition: Definition) -> str:
    return definition.module.rpartition(".")[2].replace("_", " ").capitalize()


def _anchor(title: str) -> str:
    return title.lower().replace(",", "").replace(" ", "-")


def _registered(catalog: Catalog, plugin: str) -> Iterator[str]:
    game = catalog.game_of(plugin)
    before = _facts(catalog.build(game, [])) if plugin != game else {}
    for title, names in _facts(catalog.build(game, [plugin] * (plugin != game))).items():
        if new := [name for name in names if name not in before.get(title, ())]:
            yield f"{title}: {_listed(new)}"
    yield from filter(None, [_sprites(plugin)])


def _facts(ruleset: Ruleset) -> dict[str, list[str]]:
    systems = {
        f"Systems on `{message.__name__}`": [system.name for system in line]
        for message, line in ruleset.schedule.by_message.items()
    }
    return {
        "Commands": [kind.usage() for kind in ruleset.commands],
        "Components": list(ruleset.component_names.values()),
        "Bots": list(ruleset.bots),
        "Presets": list(ruleset.book.presets),
    } | systems


def _sprites(group: str) -> str:
    split = (name.partition("/") for name in sorted(sprite_files([])))
    names = _listed(name for owner, _, name in split if owner == group)
    return names and f"Sprites in `{group}/`: {names}"


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
