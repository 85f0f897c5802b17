"""The icon in each system's format. Run as a script, by a Python that has Qt and Pillow."""

import subprocess
import sys
from pathlib import Path

SVG = Path(__file__).resolve().parents[2] / "resources" / "icon.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
_LARGEST = 1024


def draw_icons(python: Path, folder: Path) -> Path:
    """Fills *folder* with icon.ico, icon.icns, and a PNG named for each of the sizes."""
    subprocess.run([python, "-P", __file__, folder], check=True)
    return folder


def _draw(folder: Path) -> None:
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(_LARGEST, _LARGEST, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    picture = Image.frombytes("RGBA", (_LARGEST, _LARGEST), bytes(image.constBits()))
    for size in SIZES:
        picture.resize((size, size), Image.Resampling.LANCZOS).save(folder / f"{size}.png")
    picture.save(folder / "icon.ico", sizes=[(size, size) for size in SIZES])
    picture.save(folder / "icon.icns")


if __name__ == "__main__":
    _draw(Path(sys.argv[1]))
