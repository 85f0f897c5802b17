"""A padlock and a key in flat colours, for showing what ECB leaks.

Nothing is anti-aliased, so equal blocks abound. A row is 1920 bytes, a whole number of 8- and 16-byte blocks,
so the blocks line up from one row to the next and the outline survives encryption.
"""

from pathlib import Path

from PIL import Image, ImageDraw

SIZE = (640, 480)
PAPER, NAVY, GOLD, TEAL, RED = "#ffffff", "#1b2a49", "#f4b41a", "#12908e", "#d9453b"


def draw() -> Image.Image:
    picture = Image.new("RGB", SIZE, PAPER)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 432, 639, 479), fill=TEAL)
    _padlock(pen)
    _key(pen)
    return picture


def write(path: Path) -> None:
    draw().save(path, "BMP")


def _padlock(pen: ImageDraw.ImageDraw) -> None:
    pen.rounded_rectangle((96, 32, 336, 330), radius=120, outline=NAVY, width=46)
    pen.rounded_rectangle((56, 190, 376, 408), radius=28, fill=GOLD)
    pen.circle((216, 274), 38, fill=NAVY)
    pen.polygon([(202, 290), (230, 290), (246, 370), (186, 370)], fill=NAVY)


def _key(pen: ImageDraw.ImageDraw) -> None:
    pen.circle((512, 120), 80, outline=RED, width=44)
    pen.rectangle((491, 190, 533, 408), fill=RED)
    pen.rectangle((533, 300, 576, 332), fill=RED)
    pen.rectangle((533, 362, 592, 394), fill=RED)
