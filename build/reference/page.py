"""The reference page: each public module, what each plugin registers, and the built-in art."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from ecs.core.ruleset import Ruleset
from environment import ROOT
from game.mods.art import sound_files, sprite_files
from game.mods.catalog import Catalog
from reference.definitions import Definition, exported, find

PAGE = ROOT / "docs" / "reference.md"
_HERE = Path(__file__).parent

_MODULES = "ecs", "game.toolkit", "game.testing", "game.conformance"
_SINGLES = ("ecs.opening", "new_match"), ("game.headless", "Headless")
#: Classes that a plugin is given and never imports, under the name that gives each.
_HANDED_OUT = {
    "Match.ruleset": ("ecs.core.ruleset", "Ruleset"),
    "Match.setup": ("ecs.matches.match", "MatchTerms"),
    "Match.log": ("ecs.matches.match", "Log"),
    "Match.seats": ("ecs.matches.match", "Seat"),
    "Layer.camera": ("game.play.view", "Camera"),
    "Layer.effects": ("game.play.view", "Effects"),
}
#: The rest of a ruleset is the engine's own bookkeeping, and free to change.
_ONLY = {
    "Ruleset": {
        "id", "title", "table", "commands", "bots", "options", "achievements", "mods", "mode",
        "board", "keeps_score", "score", "state", "text",
    },
}  # fmt: skip
_SPECIAL = "__init__", "__len__", "__iter__", "__contains__", "__getitem__"


def page() -> str:
    catalog = Catalog(safe=True)
    plugins = sorted(catalog.mods.values(), key=lambda mod: mod.id)
    apis = [
        f"{mod.package}.api"
        for mod in plugins
        if (ROOT / "plugins" / mod.id.replace("-", "_") / "api.py").exists()
    ]
    chapters = {
        module: {name: _found(module, name) for name in exported(module)}
        for module in (*_MODULES, *apis)
    }
    chapters["Other modules"] = {".".join(single): _found(*single) for single in _SINGLES}
    chapters["Handed out"] = {name: _found(*where) for name, where in _HANDED_OUT.items()}
    public = {one for chapter in chapters.values() for one in chapter.values()}
    examples = _examples()

    parts = [(_HERE / "introduction.md").read_text("utf-8").strip()]
    titles = [*chapters, "Types in signatures", "What each plugin registers", "Sprites and sounds"]
    parts.append(
        " · ".join(f"[{t}](#{t.lower().replace('.', '').replace(' ', '-')})" for t in titles)
    )
    for title, chapter in chapters.items():
        parts.append(f"## {title}")
        for name, definition in chapter.items():
            parts += _entry(name, definition, public, examples if title not in apis else {})
    if examples:
        raise LookupError(f"examples.md has examples of no public name: {', '.join(examples)}")
    parts += [f"## {titles[-3]}", "These have no public name to import.", _aliases(public)]
    parts += [
        f"## {titles[-2]}",
        *(part for mod in plugins for part in _registered(catalog, mod.id)),
    ]
    parts += [f"## {titles[-1]}", *_art()]
    return "\n\n".join(filter(None, parts)) + "\n"


def _found(module: str, name: str) -> Definition:
    if definition := find(module, name):
        return definition
    raise LookupError(f"{module} exports {name}, whose definition is not in this project")


def _examples() -> dict[str, str]:
    _, *pieces = re.split(r"^## (.+)\n", (_HERE / "examples.md").read_text("utf-8"), flags=re.M)
    return {name: text.strip() for name, text in zip(pieces[::2], pieces[1::2], strict=True)}


def _entry(
    name: str, definition: Definition, public: set[Definition], examples: dict[str, str]
) -> Iterator[str]:
    """Takes the examples that it uses out of `examples`."""
    yield f"### {name}"
    yield f"`{definition.signature}`"
    yield from _prose(definition.about)
    yield examples.pop(name, "")
    items: list[str] = []
    for member in _members(definition, public):
        signature = member.signature.replace("__init__", definition.name)
        first, *more = *_prose(member.about), examples.pop(f"{name}.{member.name}", "")
        if first.startswith("```"):
            first, more = "", [first, *more]
        further = "".join(f"\n\n{part}" for part in more if part)
        item = f"- `{signature}`" + f"<br>{first}" * bool(first) + further + "\n" * bool(further)
        items.append(re.sub(r"\n(?=.)", "\n  ", item))
    yield "\n".join(items).rstrip()


def _members(definition: Definition, public: set[Definition]) -> list[Definition]:
    """With those of its private bases, and without overrides that have nothing to add."""
    bases = definition.bases()
    told = {b for one in bases if one in public for b in (one, *one.bases())}
    known = {member.name for base in told for member in base.members()} - {"__init__"}
    members: dict[str, Definition] = {}
    for owner in reversed([definition, *(base for base in bases if base not in told)]):
        for member in owner.members():
            name, is_field = member.name, "(" not in member.signature.partition("=")[0]
            shown = name in _SPECIAL or re.fullmatch(r"[a-zA-Z]\w*", name)
            new = name not in known or member.about or " = " in member.signature * is_field
            if member.signature == "_: KW_ONLY":
                members[f"* {owner.name}"] = member
            elif shown and new and (name not in members or member.signature != name):
                members[name] = member
    only = _ONLY.get(definition.name, members)
    return [member for name, member in members.items() if name in only]


def _aliases(public: set[Definition]) -> str:
    """What the words in signatures stand for, such as the styles that a `Text` takes."""
    shown = [one for name in public for one in (name, *_members(name, public))]
    found = {
        find(one.module, word)
        for one in shown
        for word in re.findall(r"(?<![\w.])_?[A-Z][a-z]\w*", one.signature)
    }
    aliases = [
        one for one in found if one and one not in public and isinstance(one.node, ast.Assign)
    ]
    return "\n".join(
        sorted({f"- `{one.signature}`" + f"<br>{one.about}" * bool(one.about) for one in aliases})
    )


def _prose(docstring: str) -> Iterator[str]:
    for paragraph in filter(None, docstring.split("\n\n")):
        is_example = paragraph.startswith(">>>")
        yield f"```pycon\n{paragraph}\n```" if is_example else " ".join(paragraph.split())


def _registered(catalog: Catalog, plugin: str) -> Iterator[str]:
    game = catalog.game_of(plugin)
    before = _facts(catalog.build(game, [])) if plugin != game else {}
    lines = []
    for title, names in _facts(catalog.build(game, [plugin] * (plugin != game))).items():
        if new := [name for name in names if name not in before.get(title, ())]:
            lines.append(f"- {title}: {_listed(new)}")
    yield from (f"### {plugin}", "\n".join(lines)) if lines else ()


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


def _art() -> Iterator[str]:
    sets: dict[str, list[str]] = {}
    for name in sorted(sprite_files([])):
        sets.setdefault(name.partition("/")[0], []).append(name.partition("/")[2])
    yield "A sprite is named `SET/NAME`. Most of those in `ui` are white, to take any `tint`."
    lines = [f"- `{name}/`: {_listed(sprites)}" for name, sprites in sets.items()]
    yield "\n".join([*lines, f"- Sounds: {_listed(sorted(sound_files([])))}"])


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
