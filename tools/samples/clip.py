"""The padlock picture turning into noise block by block and back, set to the melody, as H.264 and AAC."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tools.samples import melody, shapes

FRAME_RATE = 24
BLOCK_PIXELS = 32
SPECK_PIXELS = 4
SPECKS_RENEWED_A_FRAME = 0.12
# One thread and the bitexact flags make the output repeat; Main profile in yuv420p is what every player decodes.
ENCODING = (
    "-c:v libx264 -preset fast -profile:v main -pix_fmt yuv420p -crf 27 -threads 1 -c:a aac -b:a 128k "
    "-map_metadata -1 -fflags +bitexact -flags +bitexact -movflags +faststart -f mp4"
)


def write(path: Path) -> None:
    width, height = shapes.SIZE
    with tempfile.TemporaryDirectory() as folder:
        sound = Path(folder, "melody.wav")
        melody.write(sound)
        video = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {FRAME_RATE} -i pipe:0"
        command = ["ffmpeg", "-v", "error", "-y", *video.split(), "-i", str(sound), *ENCODING.split()]
        subprocess.run([*command, str(path.resolve())], input=b"".join(_frames()), check=True)


def _frames() -> Iterator[bytes]:
    random = np.random.default_rng(197)
    width, height = shapes.SIZE
    plain = np.asarray(shapes.draw())
    rows, columns = np.indices((height, width)) // BLOCK_PIXELS
    turn = rows * (width // BLOCK_PIXELS) + columns
    turn = turn / turn.max()
    specks = random.integers(256, size=(height // SPECK_PIXELS, width // SPECK_PIXELS, 3), dtype=np.uint8)
    for moment in np.linspace(0, 1, melody.SECONDS * FRAME_RATE):
        renewed = random.random(specks.shape[:2]) < SPECKS_RENEWED_A_FRAME
        specks[renewed] = random.integers(256, size=(renewed.sum(), 3), dtype=np.uint8)
        noise = specks.repeat(SPECK_PIXELS, axis=0).repeat(SPECK_PIXELS, axis=1)
        encrypted = turn < (moment - 0.08) / 0.38
        decrypted = turn < (moment - 0.54) / 0.38
        yield np.where((encrypted & ~decrypted)[..., None], noise, plain).tobytes()
