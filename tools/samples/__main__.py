"""Write the sample files: `python -m tools.samples [--into FOLDER] [NAME ...]`."""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

from tools.samples import clip, essay, handout, melody, photo, shapes

WRITERS: dict[str, Callable[[Path], None]] = {
    "essay.docx": essay.write,
    "handout.pdf": handout.write,
    "photo.jpg": photo.write,
    "shapes.bmp": shapes.write,
    "melody.wav": melody.write,
    "clip.mp4": clip.write,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.samples", description="Make the bundled sample files.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(WRITERS)} (default: all)")
    parser.add_argument("--into", type=Path, metavar="FOLDER", default=Path(__file__).parents[2] / "samples")
    arguments = parser.parse_args()
    names = arguments.names or list(WRITERS)
    if unknown := [name for name in names if name not in WRITERS]:
        parser.error(f"no sample is called {', '.join(unknown)}; choose from {', '.join(WRITERS)}")
    if "clip.mp4" in names and shutil.which("ffmpeg") is None:
        parser.error("clip.mp4 needs ffmpeg on the PATH; install it, or name the other samples")

    arguments.into.mkdir(parents=True, exist_ok=True)
    for name in names:
        path = arguments.into / name
        WRITERS[name](path)
        print(f"{name:<12} {path.stat().st_size:>9,} bytes")


if __name__ == "__main__":
    main()
