"""Render assets/art/<set>/<name>.svg to assets/sprites/<set>/<name>.png.

Usage: python build/render_art.py [SET ...]
"""

import io
import sys
from pathlib import Path

import resvg_py
from PIL import Image, ImageFilter

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def bleed_edges(picture: Image.Image) -> Image.Image:
    """Give clear pixels the colour of the nearest paint, or mipmaps grow dark halos."""
    alpha = picture.getchannel("A")
    colours = picture.convert("RGB")
    unpainted = alpha.point(lambda level: 0 if level else 255)
    spread = picture.convert("RGBa").filter(ImageFilter.BoxBlur(8)).convert("RGBA")
    colours.paste(spread.convert("RGB"), mask=unpainted)
    colours.putalpha(alpha)
    return colours


def render(source: Path, target: Path) -> None:
    png = resvg_py.svg_to_bytes(svg_path=str(source), skip_system_fonts=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    bleed_edges(Image.open(io.BytesIO(bytes(png))).convert("RGBA")).save(target, optimize=True)


def main(sets: list[str]) -> None:
    for source in sorted((ASSETS / "art").glob("*/*.svg")):
        if not sets or source.parent.name in sets:
            render(source, ASSETS / "sprites" / source.parent.name / f"{source.stem}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
