import assets
from game.mods.art import sound_files, sprite_files


def test_sprites_are_laid_over_the_built_in_ones_in_load_order(write_mod):
    first = write_mod("first", {"Art/Card.PNG": b"", "Art/UI/disc.png": b"", "Art/a.txt": b""})
    second = write_mod("second", {"art/first/card.png": b"", "art/ui/new.png": b""})
    files = sprite_files([("first", first), ("second", second)])
    assert files["ui/ring"] == assets.FOLDER / "sprites/ui/ring.png"
    assert files["ui/disc"] == first / "Art/UI/disc.png"
    assert files["first/card"] == second / "art/first/card.png"
    assert files.keys() - sprite_files([]).keys() == {"first/card", "ui/new"}


def test_a_sound_goes_by_its_bare_name_too(write_mod):
    folder = write_mod("loud", {"sounds/Coin.wav": b"", "sounds/other/zap.wav": b""})
    files = sound_files([("loud", folder)])
    assert files["coin"] == files["loud/coin"] == folder / "sounds/Coin.wav"
    assert files["other/zap"] == folder / "sounds/other/zap.wav"
    assert files["click"] == assets.FOLDER / "sounds/click.wav"
