"""Comparisons and a class's runs to chart, from the usual to the awkward."""

import dataclasses
import functools

from ciphergauge.experiments.comparison import Input
from tests.charts.drawn import three_ciphers
from tests.comparisons import make_comparison, usual_seconds

FILES = (
    Input("thesis, final version with all the corrections.pdf", "PDF", 10**4),
    Input(r"thesis $x^\oops$.png", "image", 10**6),
    Input("thesis defence.mp4", "video", 10**8),
)
MANY = [
    f"{cipher}-{bits}-{mode}"
    for cipher in ("aes", "twofish", "blowfish")
    for bits in (128, 256)
    for mode in ("ecb", "cbc", "ctr", "cbc,mac=hmac-sha256,encoding=base64")
]


@functools.cache
def on_files(specs=("aes-256", "twofish-192", "blowfish-128"), seconds=usual_seconds):
    made = make_comparison(specs, [each.size for each in FILES], seconds, runs=7)
    series = tuple(dataclasses.replace(each, added_ram=(3 * 10**6,)) for each in made.series)
    return dataclasses.replace(made, inputs=FILES, series=series, clock_hz=3e9)


def just_begun():
    series = (dataclasses.replace(each, trials=each.trials[:1], added_ram=()) for each in on_files().select(0))
    return dataclasses.replace(on_files(), series=tuple(series), complete=False)


def with_a_stranger():
    first, *rest = on_files().candidates
    return dataclasses.replace(on_files(), candidates=(dataclasses.replace(first, cipher="serpent"), *rest))


def a_class(students=40):
    return [
        dataclasses.replace(run, seconds=run.seconds * (1 + number % 7 / 10))
        for number in range(1, students + 1)
        for run in three_ciphers(label=f"Group {number}", machine=f"lab-pc-{(number + 1) // 2}")
    ]
