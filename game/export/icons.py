"""A game's icon in the forms that each system wants."""

import io
import struct
from pathlib import Path

from PIL import Image, ImageOps

from game.mods.pictures import decode_picture

_WINDOWS_SIDES = 16, 24, 32, 48, 64, 128, 256
_BITMAP_HEADER = 40


def square(file: Path, side: int, form: str = "PNG") -> bytes:
    """The whole picture, on a clear square, in a format that Pillow names."""
    fitted = ImageOps.pad(decode_picture(file), (side, side), Image.Resampling.LANCZOS)
    fitted.save(content := io.BytesIO(), form)
    return content.getvalue()


def for_windows(file: Path) -> bytes:
    """An .ico of plain bitmaps, so that every icon takes the same room in a program."""
    picture = Image.open(io.BytesIO(square(file, max(_WINDOWS_SIDES))))
    sizes = [(side, side) for side in _WINDOWS_SIDES]
    picture.save(content := io.BytesIO(), "ICO", sizes=sizes, bitmap_format="bmp")
    return content.getvalue()


def put_in_windows_program(program: bytes, file: Path) -> bytes:
    """Paint over the bitmaps that the build put there. Each is known by its header."""
    icon, painted = for_windows(file), bytearray(program)
    for entry in range(len(_WINDOWS_SIDES)):
        length, start = struct.unpack_from("<II", icon, 14 + 16 * entry)
        bitmap = icon[start : start + length]
        if (place := program.find(bitmap[:_BITMAP_HEADER])) >= 0:
            painted[place : place + length] = bitmap
    return bytes(painted)
