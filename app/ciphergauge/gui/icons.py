"""Icons, drawn as outlines from their font. Importing qtawesome to do it would take longer than starting Qt."""

import functools

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPainterPath, QPalette, QPixmap, QRawFont

from ciphergauge import assets

_EM, _ASCENT = 512, 448  # in the font's own units
_FILLS = 0.875  # of its square


@functools.cache
def _font() -> tuple[QRawFont, str]:
    path, code_points = assets.icon_font()
    return QRawFont(str(path), _EM), code_points.read_text(encoding="ascii")


@functools.cache
def _outline(name: str) -> QPainterPath:
    """Centred on the origin."""
    font, code_points = _font()
    # A search for a few names is quicker than parsing all 7,000.
    start = code_points.index('"0x', code_points.index(f'"{name}"')) + 1
    (glyph,) = font.glyphIndexesForString(chr(int(code_points[start : code_points.index('"', start)], 16)))
    return font.pathForGlyph(glyph).translated(-_EM / 2, _ASCENT - _EM / 2)


def paint_icon(painter: QPainter, square: QRect, name: str, colour: str) -> None:
    scale = _FILLS * square.height() / _EM
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.x() + square.width() / 2, square.y() + square.height() / 2)
    painter.scale(scale, scale)
    # A palette's brush, since making one here would touch the `Qt` namespace.
    painter.fillPath(_outline(name), QPalette(QColor(colour), QColor(colour)).window())
    painter.restore()


def icon(name: str, colour: str, size: int = 16) -> QIcon:
    """Sharp at *size* pixels on each screen."""
    made = QIcon()
    for ratio in {screen.devicePixelRatio() for screen in QGuiApplication.screens()}:
        picture = QPixmap(round(size * ratio), round(size * ratio))
        picture.fill(QColor("transparent"))
        with QPainter(picture) as painter:
            paint_icon(painter, picture.rect(), name, colour)
        made.addPixmap(picture)
    return made
