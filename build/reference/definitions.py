"""Reading what a name is, as its source has it: annotations as written, and `#:` comments too."""

import ast
import functools
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from environment import ROOT

_LONGEST_VALUE = 110


class Definition(NamedTuple):
    module: str
    node: ast.stmt

    @property
    def name(self) -> str:
        match self.node:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
                return name
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                return self._written(target).removeprefix("self.")
        return ""

    @property
    def about(self) -> str:
        """Its docstring, or the `#:` comment above it."""
        if isinstance(self.node, ast.ClassDef | ast.FunctionDef):
            return ast.get_docstring(self.node) or ""
        above = (line.strip() for line in reversed(_lines(self.module)[: self.node.lineno - 1]))
        comment = list(itertools.takewhile(lambda line: line.startswith("#:"), above))
        return " ".join(line[2:].strip() for line in reversed(comment))

    @property
    def signature(self) -> str:
        match self.node:
            case ast.ClassDef(name=name, bases=bases, keywords=keywords):
                listed = [self._written(base) for base in bases]
                listed = [base for base in listed if not re.match(r"_|\w+Plugin$", base)]
                listed += [self._written(k) for k in keywords if k.arg in ("frozen", "kw_only")]
                return f"class {name}({', '.join(listed)})" if listed else f"class {name}"
            case ast.FunctionDef() as function:
                return self._call(function)
            case ast.AnnAssign(target=ast.Attribute(), annotation=kind):
                return f"{self.name}: {self._annotation(kind)}"
            case ast.AnnAssign(annotation=kind, value=value):
                return f"{self.name}: {self._annotation(kind)}{self._value(value)}"
            case ast.Assign(targets=[ast.Name()], value=value):
                return f"{self.name}{self._value(value)}"
        return self.name

    def bases(self) -> list["Definition"]:
        """Those that are our own, nearest first."""
        written = self.node.bases if isinstance(self.node, ast.ClassDef) else []
        ours = filter(None, (find(self.module, self._written(base)) for base in written))
        return [one for base in ours for one in (base, *base.bases())]

    def members(self) -> Iterator["Definition"]:
        """A class's fields and methods, and what its constructor sets."""
        for node in self.node.body if isinstance(self.node, ast.ClassDef) else ():
            yield (member := Definition(self.module, node))
            for step in ast.walk(node) if member.name == "__init__" else ():
                for target in _targets(step):
                    if self._written(target).startswith("self.") and isinstance(step, ast.stmt):
                        single = ast.copy_location(ast.Assign([target], target), step)
                        yield Definition(
                            self.module, step if isinstance(step, ast.AnnAssign) else single
                        )

    def _call(self, function: ast.FunctionDef) -> str:
        marks = {self._written(mark).partition("(")[0] for mark in function.decorator_list}
        result = self._annotation(function.returns) if function.returns else "None"
        if any(mark.endswith("property") for mark in marks):
            return f"{function.name}: {result}"
        given = function.args
        plain = [*given.posonlyargs, *given.args]
        defaults = [*[None] * (len(plain) - len(given.defaults)), *given.defaults]
        parts = [*map(self._parameter, plain, defaults)]
        if given.vararg or given.kwonlyargs:
            parts.append(f"*{self._parameter(given.vararg) if given.vararg else ''}")
        parts += map(self._parameter, given.kwonlyargs, given.kw_defaults)
        parts += [f"**{self._parameter(given.kwarg)}"] if given.kwarg else []
        shown = "".join(f"@{m} " for m in ("classmethod", "staticmethod", "rule") if m in marks)
        listed = ", ".join(part for part in parts if part not in ("self", "cls"))
        return f"{shown}{function.name}({listed})" + f" -> {result}" * (result != "None")

    def _parameter(self, one: ast.arg, default: ast.expr | None = None) -> str:
        kind = f": {self._annotation(one.annotation)}" if one.annotation else ""
        return f"{one.arg}{kind}{self._value(default)}"

    def _annotation(self, kind: ast.expr) -> str:
        written = self._written(kind)
        return written if "Literal" in written or "Meta" in written else written.replace('"', "")

    def _value(self, value: ast.expr | None) -> str:
        written = "" if value is None else self._written(value)
        return written and f" = {written if len(written) <= _LONGEST_VALUE else '...'}"

    def _written(self, node: ast.expr | ast.keyword) -> str:
        # Columns count bytes.
        lines = [line.encode() for line in _lines(self.module)[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        joined = " ".join(line.decode().partition("  #")[0].strip() for line in lines)
        return re.sub(r"(?<=[(\[{]) |,? (?=[)\]}])", "", joined) if lines[1:] else joined


def find(module: str, name: str) -> Definition | None:
    """Where `name`, as `module` knows it, is defined. None if that is outside this project."""
    for node in _tree(module).body:
        if Definition(module, node).name == name:
            return Definition(module, node)
        if isinstance(node, ast.ImportFrom) and node.module and _lines(node.module):
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    return find(node.module, alias.name)
    return None


def exported(module: str) -> list[str]:
    listing = find(module, "__all__")
    assert listing and isinstance(listing.node, ast.Assign), f"{module} has no __all__"
    return sorted(ast.literal_eval(listing.node.value), key=lambda name: (name.lower(), name))


def _targets(step: ast.AST) -> list[ast.expr]:
    if isinstance(step, ast.AnnAssign):
        return [step.target]
    targets = step.targets if isinstance(step, ast.Assign) else []
    parts = [part for one in targets for part in getattr(one, "elts", [one])]
    return [part for part in parts if isinstance(part, ast.Attribute)]


@functools.cache
def _lines(module: str) -> list[str]:
    path = ROOT.joinpath(*module.split("."))
    files = [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
    return files[0].read_text("utf-8").split("\n") if files else []


@functools.cache
def _tree(module: str) -> ast.Module:
    return ast.parse("\n".join(_lines(module)))
