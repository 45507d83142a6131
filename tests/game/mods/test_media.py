"""Pictures and sounds as editors really export them."""

import io
import struct
import wave

import pytest
from PIL import Image

from game.desktop.painting import paint
from game.mods.catalog import Catalog
from game.mods.lint import lint
from game.mods.pictures import decode_picture
from game.mods.sounds import plain_wav
from game.ui.geometry import Rect
from game.ui.marks import Art, Mark


def png(mode, colour, size=(4, 4), **options):
    picture = Image.new(mode, size, colour)
    picture.save(content := io.BytesIO(), "PNG", **options)
    return content.getvalue()


def wav(coding, width, data, channels=1, extensible=False):
    frame = width * channels
    tag = 0xFFFE if extensible else coding
    header = struct.pack("<HHIIHH", tag, channels, 8000, 8000 * frame, frame, 8 * width)
    header += struct.pack("<HHIH14x", 22, 8 * width, 0, coding) * extensible
    chunks = {b"JUNK": b"odd", b"fmt ": header, b"data": data}
    body = b"".join(
        k + struct.pack("<I", len(v)) + v + b"\0" * (len(v) % 2) for k, v in chunks.items()
    )
    return b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body


PICTURES = {
    "16-bit grey": (png("I;16", 0x8080), (128, 128, 128, 255)),
    "16-bit grey, clear": (png("I;16", 0x8080, transparency=0x8080), (128, 128, 128, 0)),
    "1-bit": (png("1", 1), (255, 255, 255, 255)),
    "grey and alpha": (png("LA", (9, 99)), (9, 9, 9, 99)),
    "palette, clear": (png("P", (1, 2, 3), transparency=0), (1, 2, 3, 0)),
    "a long line": (png("RGB", (1, 2, 3), (5000, 1)), (1, 2, 3, 255)),
}


@pytest.mark.parametrize(("content", "colour"), PICTURES.values(), ids=PICTURES)
def test_every_kind_of_png_keeps_its_colour(tmp_path, content, colour):
    (tmp_path / "a.png").write_bytes(content)
    picture = decode_picture(tmp_path / "a.png")
    assert (picture.getpixel((0, 0)), max(picture.size) <= 1024) == (colour, True)


@pytest.mark.parametrize("size", [(300, 1), (1, 300), (1, 1)])
@pytest.mark.parametrize("radius", [0, 4])
def test_a_picture_of_any_shape_is_drawn(tmp_path, size, radius):
    (tmp_path / "a.png").write_bytes(png("RGB", "red", size))
    whole = Rect(0, 0, 21, 21)
    drawn = paint([Mark(Art(tmp_path / "a.png", radius=radius), whole, whole)], whole)
    assert drawn.getpixel((10, 10)) == (255, 0, 0, 255)


# Each holds half the loudest level, and then minus a quarter of it.
SOUNDS = {
    "16-bit": wav(1, 2, struct.pack("<2h", 2**14, -(2**13))),
    "24-bit": wav(1, 3, b"\x11\x00\x40\x11\x00\xe0"),
    "24-bit, extensible": wav(1, 3, b"\x11\x00\x40\x11\x00\xe0", extensible=True),
    "32-bit": wav(1, 4, struct.pack("<2i", 2**30, -(2**29))),
    "float": wav(3, 4, struct.pack("<2f", 0.5, -0.25)),
    "double": wav(3, 8, struct.pack("<2d", 0.5, -0.25), extensible=True),
    "surround": wav(1, 2, struct.pack("<6h", 2**14, -(2**13), 1, 2, 3, 4), channels=6),
    "cut short": wav(1, 2, struct.pack("<3h", 2**14, -(2**13), 7))[:-1],
}


@pytest.mark.parametrize("content", SOUNDS.values(), ids=SOUNDS)
def test_every_uncompressed_wav_keeps_its_levels(tmp_path, content):
    (tmp_path / "a.wav").write_bytes(content)
    with wave.open(io.BytesIO(plain_wav(tmp_path / "a.wav"))) as sound:
        assert (sound.getsampwidth(), sound.getframerate()) == (2, 8000)
        assert struct.unpack("<2h", sound.readframes(9)) == pytest.approx((2**14, -(2**13)), abs=1)


def test_the_check_names_each_file_that_would_not_draw_or_play(write_mod):
    files = {
        "art/cut.png": png("RGB", "red", (300, 300))[:200],
        "art/fine.png": png("I;16", 7),
        "sounds/adpcm.wav": wav(2, 1, b"abcd"),
        "sounds/empty.wav": wav(1, 2, b""),
        "sounds/fine.wav": SOUNDS["float"],
    }
    write_mod("odd", files)
    catalog = Catalog()
    cut, *sounds = lint(catalog, catalog.named("odd"))
    assert cut.startswith("odd/art/cut.png: it is damaged")
    assert sounds == [
        "odd/sounds/adpcm.wav: it is compressed; export it as a 16-bit PCM WAV",
        "odd/sounds/empty.wav: it holds no sound; export it as a 16-bit PCM WAV",
    ]
