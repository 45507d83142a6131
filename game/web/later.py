"""Modules that few games need, which the page fetches only when one is first imported."""

import sys
from collections.abc import Callable, Container
from importlib.machinery import ModuleSpec, PathFinder


class _Finder:
    def __init__(self, names: Container[str], fetch: Callable[[], str]) -> None:
        self._names, self._fetch = names, fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        sys.path.append(self._fetch())
        sys.meta_path.remove(self)
        return PathFinder.find_spec(name)


def offer(names: str, fetch: Callable[[], str]) -> None:
    """`fetch` puts the zip that has these modules on the disk, and returns where."""
    sys.meta_path.append(_Finder(names.split(), fetch))
