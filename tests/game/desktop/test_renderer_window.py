import random

import pytest
from PIL import ImageChops

from game.board import scene


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel"])
def test_a_picture_that_was_kept_up_to_date_equals_one_drawn_afresh(ui, game):
    match, dice, window = ui.play(game), random.Random(game), ui.window
    for _ in range(12):
        forms = sorted({command.form for command in match.legal()} - {"resign"})
        form = dice.choice(forms)
        ui.screen.play(dice.choice([command for command in match.legal() if command.form == form]))
        ui.wait(0.1)
        ui.settle()
    kept = ui.picture()
    scene._kept.cache_clear()
    ui.screen.board.changed(animate=False)
    used, window.renderer = window.renderer, type(window.renderer)(window)
    try:
        fresh = ui.picture()
    finally:
        window.renderer = used
    # A sprite is sampled a little differently from another place in the atlas.
    assert ImageChops.difference(kept, fresh).convert("L").getextrema()[1] <= 2
