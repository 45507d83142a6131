"""Steps that the engine's tests share."""

from ecs import Stream
from ecs.core.snapshot import take_snapshot
from ecs.formats.saves import decode_save, encode_save, load_save, save_of


def snapshot(match):
    return take_snapshot(match.world)


def gold(match):
    return match.state()["gold"]


def reloaded(match, ruleset=None):
    """The match after a trip through the bytes of a save."""
    return load_save(ruleset or match.ruleset, decode_save(encode_save(save_of(match)).decode()))


def play_at_random(match, count, seed=0):
    """Play up to `count` listed commands, each of which must be accepted."""
    dice = Stream(seed, "test")
    for _ in range(count):
        if not (legal := match.legal()):
            break
        command = dice.choice(legal)
        outcome = match.play(str(command))
        assert outcome.ok, f"'{command}' is listed but refused: {outcome.error}"
    return match
