"""A series wears a cipher's colour only where the cipher is what it stands for."""

from ciphergauge.charts.look import colour_of
from ciphergauge.charts.plain import NEUTRAL
from ciphergauge.netlab.lab import Series


def series_colour(series: Series) -> str:
    return NEUTRAL if series.group else colour_of(series.cipher)
