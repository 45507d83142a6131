from game.board.camera import Area, Camera
from game.board.scene import Scene
from game.ui.theme import Theme


def test_a_part_is_drawn_again_only_for_other_values_or_another_setting():
    calls = []

    def hill(scene, at):
        calls.append(at)
        scene.sprite("hill", at, tint="good")
        scene.polygon([at, (5, 5), (5, 0)], "bad", z=1)

    def drawing(at, theme, *, as_part):
        scene = Scene(Camera((3, 60)), theme, Area(-9, -9, 9, 9))
        scene.sprite("under", at)
        scene.part(hill, at) if as_part else hill(scene, at)
        scene.sprite("over", at)
        return scene.drawing()

    usual, other = Theme(), Theme().for_colour_blindness()
    cases = [((0, 0), usual), ((0, 0), usual), ((1, 0), usual), ((0, 0), other)]
    in_parts = [drawing(*case, as_part=True) for case in cases]
    assert calls == [(0, 0), (1, 0), (0, 0)]
    assert in_parts == [drawing(*case, as_part=False) for case in cases]
