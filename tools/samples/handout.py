"""A one-page handout that draws ECB and CBC. Positions are millimetres from the top left of an A4 page."""

import logging
import textwrap
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrow, Rectangle

WIDTH, HEIGHT, MARGIN = 210, 297, 22
INK, PLAIN, CIPHER = "#1b2a49", "#dfe7f5", "#f9d77e"
COLUMNS = (55, 105, 155)

INTRODUCTION = (
    "A block cipher encrypts one block at a time. A mode of operation extends it to a whole file. Both drawings "
    "encrypt the same three blocks, A, B and A again, under one key."
)
ECB = (
    "Each block is encrypted alone, so the first and third come out the same. Anyone can see where the file repeats "
    "itself, without knowing the key."
)
CBC = (
    "Each block is first combined, by exclusive or, with the ciphertext before it. A random initialisation vector "
    "(IV) starts the chain, so repeats are hidden. Neither mode detects tampering."
)


def write(path: Path) -> None:
    # Helvetica calls its regular weight "medium", which matplotlib would report as a missing font.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    # Every PDF reader supplies Helvetica, so no font has to be embedded.
    with matplotlib.rc_context({"pdf.use14corefonts": True, "text.color": INK}):
        figure = Figure(figsize=(WIDTH / 25.4, HEIGHT / 25.4))
        page = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        page.set_axis_off()
        page.text(MARGIN, 30, "Two ways to encrypt many blocks", size=23, weight="bold")
        _prose(page, 40, INTRODUCTION)
        _section(page, 62, "Electronic codebook (ECB)", ECB)
        _ecb(page, 90)
        _section(page, 159, "Cipher block chaining (CBC)", CBC)
        _cbc(page, 193)
        metadata = {"Title": "Two ways to encrypt many blocks", "Creator": None, "Producer": None, "CreationDate": None}
        figure.savefig(path, format="pdf", metadata=metadata)


def _ecb(page: Axes, top: float) -> None:
    for x, plain, output in zip(COLUMNS, "ABA", "XYX", strict=True):
        _box(page, x, top, f"Block {plain}", PLAIN)
        _arrow(page, x, top + 5, 0, 14)
        _encryption(page, x, top + 24, output)


def _cbc(page: Axes, top: float) -> None:
    mixer = top + 20
    page.text(COLUMNS[0] - 27, mixer, "IV", size=11, ha="right", va="center")
    for x, plain, output in zip(COLUMNS, "ABA", "PQR", strict=True):
        _box(page, x, top, f"Block {plain}", PLAIN)
        _arrow(page, x, top + 5, 0, 12)
        page.add_patch(Circle((x, mixer), 3, fill=False, edgecolor=INK))
        page.plot((x - 3, x + 3), (mixer, mixer), (x, x), (mixer - 3, mixer + 3), color=INK, linewidth=1)
        _arrow(page, x - 25, mixer, 22, 0)
        _arrow(page, x, mixer + 3, 0, 12)
        _encryption(page, x, mixer + 20, output)
    for x in COLUMNS[:-1]:
        page.plot((x + 16, x + 25, x + 25), (mixer + 44, mixer + 44, mixer), color=INK, linewidth=1)


def _encryption(page: Axes, x: float, y: float, output: str) -> None:
    _box(page, x, y, "Encrypt", CIPHER)
    _arrow(page, x, y + 5, 0, 14)
    _box(page, x, y + 24, f"Ciphertext {output}", "white")


def _section(page: Axes, y: float, heading: str, text: str) -> None:
    page.text(MARGIN, y, heading, size=15, weight="bold")
    _prose(page, y + 8, text)


def _prose(page: Axes, y: float, text: str) -> None:
    for number, line in enumerate(textwrap.wrap(text, 95)):
        page.text(MARGIN, y + 5.5 * number, line, size=11)


def _box(page: Axes, x: float, y: float, label: str, colour: str) -> None:
    page.add_patch(Rectangle((x - 16, y - 5), 32, 10, facecolor=colour, edgecolor=INK))
    page.text(x, y + 1.3, label, size=11, ha="center")


def _arrow(page: Axes, x: float, y: float, across: float, down: float) -> None:
    page.add_patch(FancyArrow(x, y, across, down, head_width=1.6, length_includes_head=True, color=INK))
