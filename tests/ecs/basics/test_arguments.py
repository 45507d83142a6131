"""No argument of any declaration or `Plugin` method takes a value of the wrong kind."""

import dataclasses
import inspect
from unittest import mock

import pytest

import ecs
from ecs import Plugin

DECLARATIONS = [kind for kind in map(vars(ecs).get, ecs.__all__) if dataclasses.is_dataclass(kind)]
METHODS = [getattr(Plugin, name) for name in dir(Plugin) if not name.startswith("_")]


@pytest.mark.parametrize("function", [*DECLARATIONS, *METHODS], ids=lambda one: one.__name__)
def test_each_argument_is_refused_by_name(function):
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if name == "self" or parameter.annotation is object:
            continue
        wrong = 1j
        with mock.patch.object(inspect.Signature, "bind", inspect.Signature.bind_partial):
            before = [None] * ("self" in parameters)
            # What comes before a variable argument is so far always a function.
            first = [len] * (list(parameters).index(name) - len(before))
            is_variable = parameter.kind is parameter.VAR_POSITIONAL
            arguments = [*before, *first, wrong] if is_variable else before
            keywords = {} if is_variable else {name: wrong}
            with pytest.raises(TypeError, match=f"{function.__name__}: {name} must .*1j"):
                function(*arguments, **keywords)
