"""The window's music, as the samples that a device would be given."""

import math
import time

import miniaudio
import pytest

import assets
from game.desktop import mixer, music_player
from game.desktop.mixer import RATE, Mixer
from game.shell.frame import Music

CALM, TENSE, VICTORY = (
    Music(assets.FOLDER / "music" / f"{name}.mp3", 1) for name in ("calm", "tense", "victory")
)


def playing(music, seconds=0):
    (one := Mixer()).cue(music)
    one.mix(round(seconds * RATE))
    return one


def level(samples):
    return math.sqrt(sum(sample**2 for sample in samples) / len(samples))


def test_the_tense_piece_fades_in_at_the_bar_that_the_calm_one_had_reached():
    crossing = playing(CALM, 1)
    crossing.cue(TENSE)
    calm, tense = (playing(music, 2.99).mix(441) for music in (CALM, TENSE))
    halfway = [(one + other) / math.sqrt(2) for one, other in zip(calm, tense, strict=True)]
    assert level(halfway) > 100
    assert list(crossing.mix(2 * RATE)[-len(halfway) :]) == pytest.approx(halfway, abs=3)
    crossing.mix(round(2.1 * RATE))
    assert crossing.mix(882) == playing(TENSE, 5.1).mix(882)


def test_a_change_of_volume_does_not_start_the_piece_again():
    turned = playing(CALM, 1)
    turned.cue(CALM._replace(volume=0.5))
    assert turned.mix(882) == playing(CALM, 1).mix(882)


def test_an_ending_is_played_once():
    ending = playing(VICTORY, 12)
    ending.cue(VICTORY._replace(volume=0.5))
    assert ending.silent


def test_a_piece_rests_and_then_repeats(tmp_path, monkeypatch):
    monkeypatch.setattr(mixer, "_REST_SECONDS", 1)
    (short := tmp_path / "calm.mp3").write_bytes(VICTORY.file.read_bytes()[:5000])
    seconds = miniaudio.decode(short.read_bytes()).duration
    looped = playing(Music(short, 1), seconds + 0.1)
    assert level(looped.mix(RATE // 2)) == 0
    assert level(looped.mix(RATE)) > 100


def test_a_spoilt_or_missing_piece_is_silence(tmp_path):
    (tmp_path / "calm.mp3").write_bytes(b"not music")
    for name in ("calm", "tense"):
        spoilt = playing(CALM)
        spoilt.cue(Music(tmp_path / f"{name}.mp3", 1))
        spoilt.mix(RATE)
        assert spoilt.silent


def test_the_device_is_held_only_while_there_is_music(monkeypatch):
    devices, real = [], mixer.open_device
    monkeypatch.setattr(mixer, "_BACKENDS", [miniaudio.Backend.NULL])
    monkeypatch.setattr(mixer, "open_device", lambda *a: devices.append(real(*a)) or devices[-1])
    monkeypatch.setattr(music_player, "_SECONDS_LATE", 0)
    player = music_player.MusicPlayer()
    for music, running in (
        (CALM, [True]),
        (None, [False]),
        (CALM._replace(volume=0.5), [False, True]),
    ):
        player.play(music)
        for _ in range(1500):
            if [device.running for device in devices] == running:
                break
            time.sleep(0.02)
        assert [device.running for device in devices] == running
    assert devices[-1].get_master_volume() == 0.5
    player.close()


def test_with_nothing_to_play_on_nothing_is_said(monkeypatch, capfd):
    monkeypatch.setattr(mixer, "_BACKENDS", [miniaudio.Backend.AAUDIO])  # Android's.
    assert mixer.open_device(playing(CALM), 1, lambda: None) is None
    assert capfd.readouterr() == ("", "")
