"""The names that CHANGELOG.md announces as removed or changed, which are promised no longer."""

import re

from environment import ROOT

_CHANGELOG = (ROOT / "CHANGELOG.md").read_text("utf-8")


def announced(changelog: str = _CHANGELOG) -> list[str]:
    """`World.a`, `.b` names two members of one class, and `World()` only its constructor."""
    names: list[str] = []
    for rows in re.findall(r"^\| Removed or changed \|.*\n((?:\|.*\n)+)", changelog, re.MULTILINE):
        for row in rows.splitlines():
            for name in re.findall(r"`(.+?)`", row.split("|")[1]):
                is_short = name.startswith(".") and names
                names.append(names[-1].rpartition(".")[0] + name if is_short else name)
    return names


def is_announced(fact: str, names: list[str]) -> bool:
    """`fact` begins with a name and its owners, as in `ecs.World.become(self, other)`."""
    plain = f".{fact} ".replace("<", "").replace(">", "")
    return any(
        f".{name.removesuffix('()')}{ending}" in plain
        for name in names
        for ending in ("(" if name.endswith("()") else "(. ")
    )
