"""Decoding a sound, for the game and for `mods check` alike.

pyglet and Python's `wave` read only the plainest WAVs, and few sound editors write those.
"""

import array
import io
import struct
import wave
from pathlib import Path

from ecs import InputError

_WHOLE_NUMBERS, _FRACTIONS, _EXTENSIBLE = 1, 3, 0xFFFE
_ADVICE = "export it as a 16-bit PCM WAV"


def plain_wav(file: Path) -> bytes:
    """Any uncompressed WAV, as one that pyglet plays: mono or stereo, of 8 or 16 bits."""
    chunks = _chunks_of(file)
    header, data = chunks.get(b"fmt ", b""), chunks.get(b"data", b"")
    if len(header) < 16:
        raise InputError(f"it is damaged; {_ADVICE}")
    coding, channels, rate, _, frame_size, _ = struct.unpack_from("<HHIIHH", header)
    if coding == _EXTENSIBLE:
        coding = int.from_bytes(header[24:26], "little")
    width = frame_size // max(channels, 1)
    if width not in {_WHOLE_NUMBERS: (1, 2, 3, 4), _FRACTIONS: (4, 8)}.get(coding, ()):
        raise InputError(f"it is compressed; {_ADVICE}")
    if not (0 < rate <= 768_000 and 0 < frame_size == width * channels <= len(data)):
        raise InputError(f"it holds no sound; {_ADVICE}")
    data = data[: len(data) - len(data) % frame_size]
    if coding == _FRACTIONS:
        levels = array.array("f" if width == 4 else "d", data)
        data = array.array("h", (int(max(-1, min(1, x)) * 32767) for x in levels)).tobytes()
        width = 2
    return _written(data, channels, width, rate)


def _written(data: bytes, channels: int, width: int, rate: int) -> bytes:
    """Keep the two highest bytes of the first two channels."""
    kept_channels, kept_width = min(channels, 2), min(width, 2)
    places = [
        (c + 1) * width - kept_width + b for c in range(kept_channels) for b in range(kept_width)
    ]
    frames = bytearray(len(data) // (channels * width) * len(places))
    for n, place in enumerate(places):
        frames[n :: len(places)] = data[place :: channels * width]
    with wave.open(content := io.BytesIO(), "wb") as sound:
        sound.setparams((kept_channels, kept_width, rate, 0, "NONE", ""))
        sound.writeframes(frames)
    return content.getvalue()


def _chunks_of(file: Path) -> dict[bytes, bytes]:
    try:
        raw = file.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if (raw[:4], raw[8:12]) != (b"RIFF", b"WAVE"):
        raise InputError("this is not a WAV file")
    chunks, at = {}, 12
    while at + 8 <= len(raw):
        name, size = struct.unpack_from("<4sI", raw, at)
        chunks[name] = raw[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return chunks
