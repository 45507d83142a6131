import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs import Command, InputError, Square
from ecs.basics.limits import MAX_COMMAND_LENGTH
from ecs.core.commands import parse_command

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


class Move(Command, frozen=True):
    form = "move {start} {to} {promotion}"
    start: Square
    to: Square
    promotion: str = ""


class Build(Command, frozen=True):
    form = "build {kind} {at}"
    kind: str
    at: Square


class BuildWall(Command, frozen=True):
    form = "build wall {at}"
    at: Square


class Link(Command, frozen=True):
    form = "link {first}, {second}"
    first: str
    second: str


class Bid(Command, frozen=True):
    form = "bid {amount}"
    amount: int


KINDS = [Move, Build, BuildWall, Link, Bid]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("move 0,0 -1,2", Move((0, 0), (-1, 2))),
        ("move 0,0 0,1 queen", Move((0, 0), (0, 1), "queen")),
        ("build saw mill 3,4", Build("saw mill", (3, 4))),
        ("build wall 3,4", BuildWall((3, 4))),
        ("link high moor, low fen", Link("high moor", "low fen")),
        ("bid -3", Bid(-3)),
    ],
)
def test_a_command_and_its_text_stand_for_each_other(text, command):
    assert parse_command(text, KINDS) == command
    assert str(command) == text


@pytest.mark.parametrize(
    "text",
    [
        "MOVE 0,0 -1,2",
        "  move\t0 , 0   -1, 2 \r\n",
        "\ufeffmove +0,00 -1,2",
        "move\u00a00,0 −1,2",
        pytest.param("move 0,0" + " " * 2 * MAX_COMMAND_LENGTH + "-1,2", id="padded"),
    ],
)
def test_case_and_spacing_do_not_matter(text):
    assert parse_command(text, KINDS) == Move((0, 0), (-1, 2))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("mvoe 0,0 1,1", "did you mean 'move'"),
        ("", "choose from bid, build, link, move"),
        ("move 0,0", "write it as: move X,Y X,Y PROMOTION"),
        ("build", "write it as: build KIND X,Y or build wall X,Y"),
        ("bid 1.5", "write it as: bid AMOUNT"),
        ("bid ٣", "write it as: bid AMOUNT"),
        ("bid " + "9" * 19, "write it as: bid AMOUNT"),
        ("link a\x1b[2J, b", "plain text"),
        ("link \udcff, b", "plain text"),
        pytest.param("link a," + "b" * 500, "at most 500 characters", id="long"),
        pytest.param("link " + "a " * 10**5, "at most 500 characters", id="wordy"),
    ],
)
def test_an_unreadable_line_says_how_to_write_it(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_command(text, KINDS)


squares = st.tuples(*[st.integers(-(10**18) + 1, 10**18 - 1)] * 2)


@seeded
@given(st.builds(Move, squares, squares, st.sampled_from(["", "queen", "grand camel"])))
def test_any_move_survives_being_written(command):
    assert parse_command(str(command), KINDS) == command


@seeded
@given(st.sampled_from(["", "move ", "link ", "build ", "bid "]), st.text())
def test_any_text_is_a_command_or_a_one_line_refusal(verb, rest):
    try:
        command = parse_command(verb + rest, KINDS)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert type(command) in KINDS
