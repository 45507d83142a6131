"""How one public name is written: its signature, its words, its examples and its members."""

import ast
import itertools
import re
from collections.abc import Collection, Iterable, Iterator

from reference.definitions import Definition, find

#: What only the engine or a front end has a use for. A class's own name means its constructor.
INTERNAL = {
    "World": "World become put_back_on_failure passing_indexes clear streams sealed "
    "retracing timed secret_kinds has_legal",
    "Match": "Match sender_of sender_in undoable play_logged start_again",
    "SeatView": "SeatView",
    "Move": "form mover objection open_to belongs_to is_for",
    "Pick": "thing places choices refusal parts",
    "Phase": "at_once",
    "Plugin": "Plugin",
    "PluginFault": "PluginFault",
    "Layer": "Layer",
    "GenericView": "GenericView",
    "Scene": "Scene sprites labels polygons drawing",
    "Camera": "Camera viewpoint update",
    "Effects": "Effects update describe clips",
    "Widget": "size measure place",
    "Report": "add",
}
#: The rest of a ruleset is the engine's own bookkeeping.
_OF_A_RULESET = (
    "id title table commands bots options achievements mods mode board keeps_score score state text"
)
_SPECIAL = "__init__", "__len__", "__iter__", "__contains__", "__getitem__"


def section(
    name: str, definition: Definition, public: Collection[Definition], examples: dict[str, str]
) -> str:
    """Takes the examples that it uses out of `examples`."""
    parts = [f"### {name}\n{_described(definition, examples.pop(name, ''))}"]
    members = _members(definition, public)
    shown = {one: examples.pop(f"{name}.{one.name}", "") for one in members}
    parts.append("\n".join(map(_bullet, _member_lines(definition, shown))).rstrip())
    return "\n\n".join(filter(None, parts))


def bullet(definition: Definition, public: Collection[Definition]) -> str:
    """The short form, for the many small names of a game."""
    members = dict.fromkeys(_members(definition, public), "")
    head, lines = _described(definition), list(_member_lines(definition, members))
    if lines and "<br>" not in lines[0] and _is_field(next(iter(members))):
        signature = f"`{definition.signature}`"
        head = head.replace(signature, f"{signature} with {lines.pop(0)}", 1)
    return _bullet("\n".join([head, *map(_bullet, lines)]))


def aliases(names: Iterable[Definition], public: Collection[Definition]) -> str:
    """What the words in signatures stand for, such as the styles that a `Text` takes."""
    found = {
        find(one.module, word)
        for name in names
        for one in (name, *_members(name, public))
        for word in re.findall(r"(?<![\w.])_?[A-Z][a-z]\w*", one.signature)
    }
    ours = [one for one in found if one and one not in public and isinstance(one.node, ast.Assign)]
    return "\n".join(sorted({_bullet(_described(one)) for one in ours}))


def _member_lines(owner: Definition, examples: dict[Definition, str]) -> Iterator[str]:
    """Fields that need no words share a line."""
    for bare, run in itertools.groupby(examples, lambda one: _is_field(one) and not one.about):
        lines = [_described(one, examples[one]).replace("__init__", owner.name, 1) for one in run]
        yield from [", ".join(lines)] if bare else lines


def _described(definition: Definition, example: str = "") -> str:
    text = f"`{definition.signature}`"
    for number, paragraph in enumerate(filter(None, definition.about.split("\n\n"))):
        if paragraph.startswith(">>>"):
            text += f"\n```pycon\n{paragraph}\n```\n"
        else:
            text += (" " if number else "<br>") * (text[-1] != "\n") + " ".join(paragraph.split())
    return "\n".join([text.rstrip(), example]).rstrip()


def _bullet(text: str) -> str:
    return re.sub(r"\n(?=.)", "\n  ", f"- {text}")


def _is_field(member: Definition) -> bool:
    return "(" not in member.signature.partition("=")[0]


def _members(definition: Definition, public: Collection[Definition]) -> list[Definition]:
    """With those of its private bases, and without overrides that have nothing to add."""
    bases = definition.bases()
    told = {b for one in bases if one in public for b in (one, *one.bases())}
    known = {member.name for base in told for member in base.members()} - {"__init__"}
    members: dict[str, Definition] = {}
    for owner in reversed([definition, *(base for base in bases if base not in told)]):
        for member in owner.members():
            name = member.name
            shown = name in _SPECIAL or re.fullmatch(r"[a-zA-Z]\w*", name)
            new = name not in known or member.about or " = " in member.signature * _is_field(member)
            if member.signature == "_: KW_ONLY":
                members[f"* {owner.name}"] = member
            elif shown and new and (name not in members or member.signature != name):
                members[name] = member
    if definition.name == "Ruleset":
        return [member for name, member in members.items() if name in _OF_A_RULESET.split()]
    internal = INTERNAL.get(definition.name, "").split()
    return [
        member
        for name, member in members.items()
        if name.replace("__init__", definition.name) not in internal
    ]
