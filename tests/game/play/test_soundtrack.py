"""Which music a screen calls for."""

import pytest

from game.controls.actions import Action
from game.headless import Headless
from game.screens.settings import SettingsScreen
from game.storage.settings import SETTINGS, load_settings
from game.testing import start


def heard(screen):
    music = screen.frame().music
    return music and f"{music.file.parent.parent.name} {music.file.stem}"


def with_danger(screen, danger):
    screen.screen.layers[-1].danger = lambda: danger
    screen.act(Action.END_TURN)
    return heard(screen).split()[1]


def test_any_layer_makes_it_tense_and_it_does_not_flicker():
    screen = Headless(start("borderlines"))
    pieces = [with_danger(screen, danger) for danger in (0.5, 0.6, 0.4, 0.3, 0.5, True)]
    assert pieces == ["calm", "tense", "tense", "calm", "calm", "tense"]
    with pytest.raises(TypeError, match="danger must give 0 to 1, not None"):
        with_danger(screen, None)


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel"])
def test_each_game_has_its_own_music_and_effects(game):
    screen = Headless(match := start(game))
    assert heard(screen) == f"{game} calm"
    assert screen.app.sounds["turn"].parent.parent.name == game
    screen.screen.give_up(screen.screen.session.seats)
    assert heard(screen) == f"{game} defeat"
    assert heard(Headless(match)) == f"{game} calm"


def test_a_game_that_goes_on_after_its_victory_is_calm_again():
    screen = Headless(match := start("borderlines"))
    pieces = []
    while not match.world.progress.result:
        screen.screen.play(next(filter(None, screen.screen.session.hint())))
        pieces.append(heard(screen).split()[1])
    assert list(dict.fromkeys(pieces)) == ["calm", "tense", "victory"]
    screen.screen.play("end")
    assert heard(screen) == "borderlines calm"


def test_it_plays_on_under_the_settings_and_has_a_volume_of_its_own():
    screen = Headless(start("siege"))
    screen.app.push(SettingsScreen(screen.app))
    screen.app.change_settings(volume=0, music_volume=0.25)
    assert (heard(screen), screen.frame().music.volume) == ("siege calm", 0.25)
    for silence in {"muted": True}, {"muted": False, "music_volume": 0}:
        screen.app.change_settings(**silence)
        assert heard(screen) is None


def test_settings_from_before_there_was_music_open_whole(home):
    home.mkdir()
    SETTINGS.path.write_text('{"format": 1, "volume": 0.2, "muted": true}')
    settings, notice = load_settings()
    assert (settings.volume, settings.muted, settings.music_volume, notice) == (
        0.2,
        True,
        0.2,
        None,
    )
