"""One release is built for all of these tests, which therefore share one worker."""

import dataclasses
from pathlib import Path

import pytest

from release import archive, proof
from release.target import this_machine


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and item.get_closest_marker("full"):
            item.add_marker(pytest.mark.xdist_group("release"))


@pytest.fixture(scope="session")
def packed(display, tmp_path_factory):
    return archive.build(this_machine(), tmp_path_factory.mktemp("build"))


@pytest.fixture(scope="session")
def unpacked(packed, tmp_path_factory):
    return proof.unpack(packed, this_machine(), tmp_path_factory.mktemp("unpacked"))


@pytest.fixture
def game(unpacked, tmp_path):
    """The executable, with an empty user folder."""
    return dataclasses.replace(unpacked, desk=tmp_path)
