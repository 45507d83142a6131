"""Putting plugins in dependency order, and finding those whose needs cannot be met."""

from collections.abc import Iterable, Mapping

from ecs import InputError
from ecs.basics.errors import nearest
from game.mods.manifest import version_order
from game.mods.mod import Mod


def load_order(mods: Mapping[str, Mod], names: Iterable[str]) -> list[Mod]:
    """The named plugins in the order given, each after all that it needs."""
    ordered: dict[str, Mod] = {}

    def visit(mod: Mod, chain: tuple[str, ...]) -> None:
        if mod.id in chain:
            raise InputError(f"its needs go in a circle: {' needs '.join((*chain, mod.id))}")
        if mod.id not in ordered:
            for other in _needed_by(mod, mods):
                visit(other, (*chain, mod.id))
            ordered[mod.id] = mod

    for name in names:
        visit(mods[name], ())
    return list(ordered.values())


def unmet_need(mods: Mapping[str, Mod], mod: Mod) -> str | None:
    """Why a plugin cannot load with what is installed, judging by manifests alone."""
    try:
        *needed, _ = load_order(mods, [mod.id])
    except InputError as error:
        return str(error)
    if broken := next((other for other in needed if other.error), None):
        return needs_broken(mod, broken)
    games = [other.id for other in needed if other.is_game]
    if len(games) > 1:
        return f"{mod.id} needs both {games[0]} and {games[1]}, but a mod changes one game"
    return None


def needs_broken(mod: Mod, broken: Mod) -> str:
    return f"{mod.id} needs {broken.id}, which does not work: {broken.error}"


def _needed_by(mod: Mod, mods: Mapping[str, Mod]) -> Iterable[Mod]:
    for need in mod.manifest.requirements:
        other = mods.get(need.id)
        if other is None:
            raise InputError(f"{mod.id} needs {not_installed(need.id, mods.keys() - {mod.id})}")
        version = other.manifest.version
        if not other.error and version_order(version) < version_order(need.least):
            raise InputError(
                f"{mod.id} needs {need.id} {need.least} or later, but {version} is installed"
            )
        yield other


def not_installed(name: str, installed: Iterable[str]) -> str:
    hint = f"; did you mean {meant!r}?" if (meant := nearest(name, installed)) else ""
    return f"{name[:60]!r}, which is not installed{hint}"
