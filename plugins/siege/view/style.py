"""Siege's colours, and the order in which things lie on the board."""

from game.toolkit import Theme

THEME = Theme(
    background="#0a0f18",
    glow="#1a2433",
    panel="#101723",
    card="#182232",
    control="#243349",
    line="#2e3f57",
    text="#eef3f8",
    muted="#97a8bf",
    accent="#3fd8ee",
    good="#62e08c",
    bad="#ff6f6b",
    hint="#ffd166",
)

# A mod's `Look` is drawn at 5: over the marks on the ground, and under the pieces.
ATTACKS, TRAILS, BORDERS, WASH = 1, 2, 3, 4
MARKS, PIECES, BADGES, ARROWS = 6, 7, 8, 9

#: Each ally's colour, and a shape that says the same.
LIVERIES = (
    ("#eef3f8", "ui/disc"),
    ("#ffb13d", "ui/up"),
    ("#62e08c", "ui/square"),
    ("#c39bff", "ui/plus"),
)

PIECE_SIZE = 0.96
