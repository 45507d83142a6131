import chess
import pytest

from game.testing import play, start
from plugins.siege import api
from tests.plugins.siege.positions import FAR_KING, layout_of, lines, melee, siege


def test_the_army_starts_around_the_origin():
    white = {at: name for at, name in layout_of(start("siege")).items() if name.isupper()}
    rows = ["".join(white.pop((x, y)) for x in (-1, 0, 1)) for y in (1, 0, -1)]
    assert (rows, white) == (["PNP", "BKR", "PNP"], {})


@pytest.mark.parametrize(
    ("letter", "count"), [("Q", 96), ("R", 48), ("B", 48), ("N", 8), ("K", 8), ("P", 4)]
)
def test_moves_with_nothing_in_the_way(letter, count):
    listed = lines(siege({(0, 0): letter, **FAR_KING}).legal())
    assert len({line for line in listed if line.startswith("move 0,0 ")}) == count


def test_a_pawn_steps_straight_and_captures_diagonally():
    match = siege({(0, 0): "P", (0, 1): "p", (-1, -1): "p", (1, 1): "N", **FAR_KING})
    assert set(api.moves(match.world, (0, 0))) == {(1, 0), (-1, 0), (0, -1), (-1, -1)}


def test_moves_within_eight_by_eight_equal_those_of_python_chess(soak):
    compared = 0
    for seed in range(soak(40, 1000)):
        layout = {(x + 3, y + 3): name for (x, y), name in melee(seed, 8 + seed % 30, 4).items()}
        layout = {at: name for at, name in layout.items() if min(at) >= 0}
        for turn, colour in (("white", chess.WHITE), ("red", chess.BLACK)):
            peer = chess.Board(None)
            peer.turn = colour
            for at, name in layout.items():
                peer.set_piece_at(chess.square(*at), chess.Piece.from_symbol(name))
            expected = {
                (divmod(move.from_square, 8)[::-1], divmod(move.to_square, 8)[::-1])
                for move in peer.generate_pseudo_legal_moves(from_mask=~peer.pawns & chess.BB_ALL)
            }
            assert expected == {
                (move.start, move.to)
                for move in siege(layout, turn=turn).world.legal(api.Move)
                if layout[move.start] not in "Pp" and all(0 <= n < 8 for n in move.to)
            }
            compared += len(expected)
    assert compared > 1000


@pytest.mark.parametrize("seed", range(5))
def test_attacks_attackers_and_threats_agree_with_moves(seed):
    layout = melee(seed, 40)
    world = siege(layout).world
    pieces = world.index(api.Board).pieces
    attacks = {at: api.attacks(world, piece.kind, at) for at, piece in pieces.items()}
    for square in api.around((0, 0), 10):
        assert sorted(api.attackers(world, square)) == sorted(
            at for at in pieces if square in attacks[at]
        )
    red = [at for at in layout if layout[at].islower()]
    assert api.threats(world) == sorted(
        (at, to) for at in red for to in api.moves(world, at) if to in layout
    )
    window = set(api.around((14, 3), 4))
    assert api.attacked_squares(world, (10, -1), (18, 7)) == window & {
        to for at in red for to in attacks[at]
    }


@pytest.mark.parametrize(("low", "high"), [((-3, -20), (17, 2)), ((-(10**9),) * 2, (10**9,) * 2)])
def test_the_pieces_in_a_rectangle(low, high):
    layout = melee(1, 300, 40)
    found = [at for at, _ in siege(layout).world.index(api.Board).within(low, high)]
    assert sorted(found) == sorted(
        (x, y) for x, y in layout if low[0] <= x <= high[0] and low[1] <= y <= high[1]
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move 5,5 5,6", "There is no white piece on 5,5."),
        ("move 0,4 0,3", "There is no white piece on 0,4."),
        ("move 0,0 1,0", "Your own king stands on 1,0."),
        ("move 0,0 0,0", "Your own rook stands on 0,0."),
        ("move 0,0 0,5", "The rook on 0,0 cannot reach 0,5."),
        ("move 0,0 0,-13", "The rook on 0,0 cannot reach 0,-13."),
    ],
)
def test_a_refused_move_says_why(line, reason):
    assert siege({(0, 0): "R", (1, 0): "K", (0, 4): "p"}).play(line).error == reason


def test_each_piece_moves_once_a_turn():
    match = siege({(0, 0): "R", (1, 0): "K"})
    play(match, "move 0,0 0,5")
    assert match.play("move 0,5 0,6").error == "The rook on 0,5 has already moved this turn."
    assert (api.unmoved(match.world), api.legal_moves(match.world, (0, 5))) == ([(1, 0)], [])
    play(match, "end", "end")
    assert (0, 6) in api.legal_moves(match.world, (0, 5))


def test_a_piece_with_two_ways_to_a_square_lists_it_once():
    values = {"pieces": {"rook": {"leaps": [[2, 0]]}}}
    assert len(api.moves(siege({(0, 0): "R", **FAR_KING}, values=values).world, (0, 0))) == 48


def test_danger_to_the_last_king_only():
    assert api.last_king_in_danger(siege({(0, 0): "K", (0, 9): "r"}).world)
    assert not api.last_king_in_danger(siege({(0, 0): "K", (0, 9): "r", (0, 3): "P"}).world)
    assert not api.last_king_in_danger(siege({(0, 0): "K", (0, 9): "r", **FAR_KING}).world)
