import doctest

import pytest

from ecs.basics import errors, streams
from ecs.core import commands


@pytest.mark.parametrize("module", [commands, errors, streams])
def test_the_examples_in_docstrings_hold(module):
    failed, tried = doctest.testmod(module)
    assert tried
    assert not failed
