"""The scores read right, and the committed audio is theirs."""

import miniaudio
import pytest

from music import notation
from music.proofreading import mistakes

SCORES = list(notation.scores())
SMALL = """
folder = "."
tempo = 60
beats = 2
scale = "C D E F G A B"
chords.two = "C G/B"
lines = {{ tune = "{tune}", pad = "1+4:2" }}
pieces.calm = [{{ chords = "two", oboe = "tune mp", strings = "pad p" }}]
pieces.tense = [{{ chords = "two" }}]
"""


def small(tmp_path, tune):
    (tmp_path / "small.toml").write_text(SMALL.format(tune=tune))
    return notation.Score(tmp_path / "small.toml")


def test_a_line_is_read_with_its_rests_ties_and_chords(tmp_path):
    notes = small(tmp_path, "-:1.5 G4:.5 | ~:1 D5").pieces["calm"].notes
    assert [(n.start, n.length, n.pitch) for n in notes] == [
        *[(1.5, 1.5, 67), (3, 1, 74)],
        *[(0, 2, 48), (0, 2, 64), (2, 2, 47), (2, 2, 62)],
    ]


def test_mistakes_are_found(tmp_path):
    assert list(mistakes(small(tmp_path, "F4:2 | G3:1 C#7"))) == [
        "calm is under two minutes long",
        "calm, bar 2: oboe is out of range",
        "calm, bar 2: oboe is out of range",
        "calm, bar 2: oboe is out of key",
        "calm, bar 1: oboe clashes with the strings",
    ]
    with pytest.raises(ValueError, match="bar 2 of tune has the wrong length"):
        small(tmp_path, "C4:2 | D4:1")


@pytest.mark.parametrize("score", SCORES, ids=lambda score: score.name)
def test_a_score_has_no_mistakes_and_was_rendered_whole(score):
    assert list(mistakes(score)) == []
    for name in ("calm", "tense", "victory", "defeat"):
        info = miniaudio.mp3_get_info((score.folder / "music" / f"{name}.mp3").read_bytes())
        written = score.pieces[name].beats * score.seconds_a_beat
        assert info.duration == pytest.approx(written + 3, abs=0.2)
    assert all((score.folder / "sounds" / f"{name}.wav").is_file() for name in score.effects)


def test_all_the_music_is_under_eight_megabytes():
    files = [file for score in SCORES for file in score.folder.glob("music/*.mp3")]
    assert len(files) == 16
    assert sum(file.stat().st_size for file in files) < 8_000_000
