"""Pictures as rows of RGB bytes, small enough to encrypt at once."""

import functools
import warnings
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from ciphergauge import assets
from ciphergauge.errors import Error
from ciphergauge.files.source import unreadable
from ciphergauge.files.windows_names import reachable
from ciphergauge.lessons.bits import xor
from ciphergauge.text import readable

WIDTH, HEIGHT = 480, 360  # a row is whole blocks, so that patterns line up from row to row
MOST_PIXELS = 64_000_000
_KINDS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF")
_HINT = "Give a PNG, JPEG, BMP, GIF, WebP or TIFF."

warnings.filterwarnings("ignore", module=r"PIL\.")  # on odd metadata, or a size that is refused here anyway


class Pixels(NamedTuple):
    rgb: bytes

    def xor(self, other: "Pixels") -> "Pixels":
        return Pixels(xor(self.rgb, other.rgb))

    def with_shades(self, shades: int) -> "Pixels":
        """So many levels of each of red, green and blue."""
        return Pixels(self.rgb.translate(bytes(level * shades // 256 * 255 // (shades - 1) for level in range(256))))


@functools.lru_cache(maxsize=4)
def _fitted(path: Path, version: int) -> Pixels:
    with Image.open(path, formats=_KINDS) as opened:
        if opened.width * opened.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        opened.draft("RGB", (WIDTH, HEIGHT))
        upright = ImageOps.exif_transpose(opened)
    if upright.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        upright = upright.convert("I").point(lambda level: level / 256)
    upright = upright.convert("RGBA")
    # Nearest neighbours, since blending would blur the flat areas that ECB gives away.
    fitted = ImageOps.pad(upright, (WIDTH, HEIGHT), Image.Resampling.NEAREST, "white")
    return Pixels(Image.alpha_composite(Image.new("RGBA", fitted.size, "white"), fitted).convert("RGB").tobytes())


def read_picture(path: Path) -> Pixels:
    reached = reachable(path)
    try:
        version = reached.stat().st_mtime_ns
        if not reached.is_file():
            raise UnidentifiedImageError
        return _fitted(reached, version)
    except Image.DecompressionBombError:
        failure = Error(f"is past the limit of {MOST_PIXELS // 10**6} million pixels", hint="Give a smaller copy.")
    except UnidentifiedImageError:
        failure = Error("is not a picture", hint=_HINT)
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        system = isinstance(error, OSError) and error.errno and unreadable(error)
        failure = system or Error("is a damaged picture", hint=_HINT)
    raise failure.about(readable(str(path)))


def sample_picture(name: str) -> Pixels:
    return read_picture(assets.sample(name))
