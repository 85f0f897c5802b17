"""Runs to chart, and what a chart really puts on its canvas."""

from typing import NamedTuple
from unittest import mock

from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ciphergauge.bruteforce.attackers import find_attacker
from ciphergauge.bruteforce.estimator import estimate_key, key_sizes
from tests.runs import make_run

TWOFISH = {"cipher": "twofish", "mode": "ctr", "mac": "gmac", "engine": "native", "kernel": "portable"}
BLOWFISH = TWOFISH | {"cipher": "blowfish"}
ESTIMATES = [estimate_key(cipher, bits, find_attacker("rtx-4090")) for cipher, bits in key_sizes()]


def three_ciphers(**fields):
    """Each in both directions, at speeds that span decades."""
    return [
        make_run(operation=operation, seconds=0.2 + seconds, cipher_seconds=seconds / 2, **settings | fields)
        for operation in ("encrypt", "decrypt")
        for settings, seconds in (({}, 0.001), (TWOFISH, 0.5), (BLOWFISH, 0.02))
    ]


class Label(NamedTuple):
    text: str
    points: float
    box: Bbox


def labels(chart):
    """Noted while drawing, since a figure also holds ticks that it never draws."""
    seen, draw = {}, Text.draw

    def note(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            seen[text] = Label(text.get_text(), text.get_fontsize(), text.get_window_extent(renderer))

    with mock.patch.object(Text, "draw", note):
        chart.picture()
    return list(seen.values())


def words(chart):
    return " ".join(" ".join(label.text for label in labels(chart)).split())


def rows(chart):
    header, *body = chart.table
    return [dict(zip(header, row, strict=True)) for row in body]
