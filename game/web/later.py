"""Modules that few games need, which the page fetches only when one is first imported."""

import functools
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder


class _Finder:
    def __init__(self, names: str, fetch: Callable[[], str]) -> None:
        self._names, self._fetch = set(names.split()), functools.cache(lambda: fetch())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        return PathFinder.find_spec(name, ["/".join([self._fetch(), *name.split(".")[:-1]])])


def offer(names: str, fetch: Callable[[], str]) -> None:
    """`fetch` puts the zip that has these modules on the disk, and returns where."""
    sys.meta_path.append(_Finder(names, fetch))
