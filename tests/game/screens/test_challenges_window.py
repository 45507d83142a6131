"""A rung from the menu to its medal, by each device alone."""

from game.storage.medals import MEDALS


def test_a_rung_is_won_and_retried(ui, hands):
    ui.go.main_menu()
    for name in ("Endless Siege", "Challenges", "Challenge 2"):
        hands.press(name)
    ui.assert_tidy()
    captures = [
        (-2, 1),
        (-3, 2),
        (2, 2),
        (3, 1),
        (2, -1),
        (1, -2),
        (0, -1),
        (-1, 0),
        (0, 0),
        (1, 1),
    ]
    for square in captures:
        hands.choose(square)
    assert ui.dialog == "Gold medal"
    assert MEDALS.load()[0].medals == {"siege/02-pawns-strike-aslant": "gold"}
    hands.press("Retry")
    assert "Captures 0 of 5" in ui.text()
