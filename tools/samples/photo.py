"""Mountains over a lake at sunrise, painted from back to front out of fractal noise."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Field = NDArray[np.float64]
Colour = tuple[int, int, int]

WIDTH, HEIGHT, SHORE = 1600, 1000, 630
SUN_X, SUN_Y = 1130, 345
MIST = (232, 186, 168)
X = np.arange(WIDTH, dtype=np.float64)[None, :]
Y = np.arange(SHORE, dtype=np.float64)[:, None]


@dataclass(frozen=True)
class Ridge:
    skyline: tuple[int, ...]  # Pixels above the shore, at even steps from left to right.
    roughness: int
    rock: Colour
    haze: float
    snow_line: int = SHORE


RIDGES = (
    Ridge((230, 280, 250, 300, 260, 290, 240, 270, 225, 262, 320, 270), 22, (120, 116, 150), 0.42),
    Ridge((250, 335, 290, 435, 320, 350, 235, 175, 150, 200, 250, 330), 28, (66, 72, 108), 0.14, snow_line=275),
    Ridge((240, 205, 150, 165, 110, 85, 105, 80, 130, 185), 17, (44, 58, 84), 0.1),
    Ridge((135, 100, 55, 28, 14, 24, 55, 95), 9, (26, 44, 54), 0.04),
)


def write(path: Path) -> None:
    random = np.random.default_rng(2001)
    view = _sky(random)
    for ridge in RIDGES:
        view = _add_ridge(view, ridge, random)
    view = _add_forest(view, random)
    picture = np.concatenate([view, _lake(view, random)])
    vignette = 1 - 0.13 * (np.linspace(-1, 1, HEIGHT)[:, None] ** 2 + np.linspace(-1, 1, WIDTH) ** 2)
    picture = picture * vignette[..., None] + random.normal(0, 2.4, (HEIGHT, WIDTH, 1))
    Image.fromarray(picture.clip(0, 255).astype(np.uint8)).save(path, "JPEG", quality=93, subsampling=0)


def _noise(random: Generator, rows: int, cells: tuple[int, int], octaves: int, falloff: float = 0.55) -> Field:
    """Fractal noise with mean 0 and deviation 1, whose coarsest octave has *cells* (down, across)."""
    total = np.zeros((rows, WIDTH))
    for octave in range(octaves):
        grid = random.standard_normal((cells[0] << octave, cells[1] << octave), dtype=np.float32)
        total += falloff**octave * np.asarray(Image.fromarray(grid).resize((WIDTH, rows), Image.Resampling.BICUBIC))
    total -= total.mean()
    total /= total.std()
    return total


def _blend(under: Field, over: Field | Colour, cover: Field) -> Field:
    return np.asarray(under + (np.asarray(over) - under) * cover.clip(0, 1)[..., None], dtype=np.float64)


def _sky(random: Generator) -> Field:
    stops = np.array([(44, 78, 136), (112, 134, 180), (238, 178, 156), (255, 200, 140)])
    sky = np.stack([np.interp(Y + 0 * X, (0, 160, 330, 430), channel) for channel in stops.T], axis=-1)
    from_sun = np.hypot(X - SUN_X, Y - SUN_Y)
    clouds = _noise(random, SHORE, (11, 5), 7, 0.6)
    cloud_colour = _blend(np.full_like(sky, (138, 124, 158)), (255, 200, 164), np.exp(-from_sun / 650) + clouds / 5)
    sky = _blend(sky, cloud_colour, 0.5 * clouds.clip(0, 1.8) * (1 - (Y / 420) ** 2))
    sky = _blend(sky, (255, 218, 156), np.exp(-from_sun / 190))
    return _blend(sky, (255, 253, 236), np.exp((20 - from_sun) / 26))


def _add_ridge(view: Field, ridge: Ridge, random: Generator) -> Field:
    crest = np.interp(X, np.linspace(0, WIDTH, len(ridge.skyline)), ridge.skyline)
    crest = crest + 0.5 * ridge.roughness * _noise(random, 1, (1, 16), 6)
    altitude = SHORE - Y
    # Folding the noise at zero turns its smooth hills into sharp spurs.
    relief = 0.3 * _noise(random, SHORE, (14, 36), 5) - np.abs(_noise(random, SHORE, (4, 13), 6, 0.45))
    light = np.tanh(24 * (np.gradient(relief, axis=0) / 2 - np.gradient(relief, axis=1)))
    face = np.full_like(view, ridge.rock)
    snow = (altitude - ridge.snow_line + 32 * _noise(random, SHORE, (12, 44), 5, 0.7)) / 26
    face = _blend(face, _blend(np.full_like(view, (146, 152, 192)), (255, 216, 200), 0.5 + light / 2), snow)
    face *= (1 + 0.16 * light)[..., None]
    valley_mist = 0.42 * (1 - altitude / crest.max()).clip(0, 1) ** 2 * (1 + 0.2 * _noise(random, SHORE, (9, 6), 3))
    face = _blend(face, MIST, ridge.haze + valley_mist * min(1, 0.3 + 6 * ridge.haze))
    face = _blend(face, (255, 206, 150), 0.8 * np.exp(-np.hypot(X - SUN_X, Y - SUN_Y) / 140))
    return _blend(view, face, (crest - altitude) / 1.5)


def _add_forest(view: Field, random: Generator) -> Field:
    oversampling = 3
    mask = Image.new("L", (WIDTH * oversampling, SHORE * oversampling))
    pen = ImageDraw.Draw(mask)
    for x in random.uniform(0, WIDTH, 620):
        height = (9 + 125 * abs(x / WIDTH - 0.58) ** 2.4 * 3.6) * random.uniform(0.4, 1)
        for depth in np.linspace(0.05, 1, 14):
            reach, y = 0.17 * height * depth * random.uniform(0.6, 1.3), SHORE - height * (1 - depth)
            bough = ((x, y - 0.16 * height), (x + reach, y), (x - reach, y))
            pen.polygon([(across * oversampling, down * oversampling) for across, down in bough], fill=255)
    needles = (1 + 0.16 * _noise(random, SHORE, (70, 240), 3, 0.8))[..., None] * np.array((16, 28, 32))
    return _blend(view, needles, np.asarray(mask.reduce(oversampling), dtype=np.float64) / 255)


def _lake(view: Field, random: Generator) -> Field:
    rows = HEIGHT - SHORE
    below = np.arange(rows)[:, None]
    nearness = below / rows
    # Perspective packs the distant ripples closer together.
    ripples = _noise(random, 2 * rows, (110, 14), 3)[((2 * rows - 1) * nearness[:, 0] ** 0.65).astype(int)]
    source_y = (SHORE - 1 - 1.25 * below + ripples * (1 + 11 * nearness)).clip(0, SHORE - 1).astype(int)
    source_x = (X + 4 * ripples * nearness).clip(0, WIDTH - 1).astype(int)
    mirrored = Image.fromarray(view[source_y, source_x].clip(0, 255).astype(np.uint8))
    water = np.asarray(mirrored.filter(ImageFilter.GaussianBlur(1)), dtype=np.float64)
    water = _blend(water, (20, 46, 72), 0.16 + nearness * (0.3 + 0.04 * ripples))
    glitter = np.exp(-(((X - SUN_X) / 55) ** 2) - ((below - (SHORE - SUN_Y) / 1.25) / 48) ** 2)
    water = _blend(water, (255, 238, 190), glitter * (0.95 + 0.22 * ripples))
    return _blend(water, MIST, 0.2 * np.exp(-below / 5) * (1 + 0.4 * ripples))
