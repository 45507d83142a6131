"""A mod's music."""

import assets
from game.mods.catalog import Catalog
from game.mods.lint import lint
from game.mods.music import MOST_BYTES, music_files

MP3 = (assets.FOLDER / "music" / "defeat.mp3").read_bytes()


def test_a_mod_replaces_pieces_and_is_told_of_those_that_cannot_play(write_mod):
    files = {
        "Music/Calm.MP3": MP3,
        "Music/clam.mp3": MP3,
        "Music/defeat.mp3": b"OggS" + bytes(999),
        "Music/more/calm.mp3": MP3,
        "Music/tense.mp3": bytes(MOST_BYTES + 1),
        "Music/tense.wav": b"",
        "Music/victory.mp3": MP3[MP3.index(b"\xff\xfb", 4) :] * 30,
    }
    folder, catalog = write_mod("band", files), Catalog()
    pieces = music_files([("band", folder)])
    assert (pieces["calm"].name, pieces["tense"].parents[1]) == ("Calm.MP3", assets.FOLDER)
    slip, *others, long = (line.split(": ", 1)[1] for line in lint(catalog, catalog.named("band")))
    assert "did you mean 'calm'?" in slip
    assert others == [
        "this is not an MP3 file; renaming one does not convert it",
        "too deep; write music/NAME.mp3",
        "it has 10,000,001 bytes, and the limit is 10,000,000",
        "only .mp3 files are read here",
    ]
    assert long.endswith("seconds, and the limit is 5 minutes")
