"""Decoding a picture, for the game and for `mods check` alike."""

import warnings
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from ecs import InputError

_LARGEST = 1024, 1024


def decode_picture(file: Path) -> Image.Image:
    """Any PNG as 8-bit RGBA, shrunk to a size that suits a sprite."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as stored:
            picture = (
                _grey_from_16_bits(stored) if stored.mode == "I;16" else stored.convert("RGBA")
            )
    except UnidentifiedImageError:
        raise InputError("this is not a PNG file") from None
    except Image.DecompressionBombError:
        raise InputError("it has too many pixels; 1024 a side is the most that is drawn") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"it is damaged ({error}); export it again") from None
    picture.thumbnail(_LARGEST)
    return picture


def _grey_from_16_bits(stored: Image.Image) -> Image.Image:
    """Pillow's own conversion clips, which leaves nearly every grey white."""
    wide, clear = stored.convert("I"), stored.info.get("transparency")
    grey = wide.point([level >> 8 for level in range(2**16)], "L")
    alpha = wide.point([0 if level == clear else 255 for level in range(2**16)], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))
