"""A report's charts as PNG, sharp enough to print."""

import io
from typing import NamedTuple

from ciphergauge.charts.look import Look
from ciphergauge.reports.document import Illustration

WIDTH = 720  # pixels of a look: about the width of a page's text, so that labels print near their nominal size
_SCALE = 2.0


class Png(NamedTuple):
    data: bytes
    description: str


def png_of(illustration: Illustration) -> Png:
    from matplotlib.image import imsave

    picture = illustration.draw(Look(WIDTH, illustration.height)).picture(_SCALE)
    pixels = memoryview(picture.rgba).cast("B", (picture.height, picture.width, 4))
    data = io.BytesIO()
    imsave(data, pixels, format="png", metadata={"Software": "CipherGauge"})
    return Png(data.getvalue(), picture.description)
