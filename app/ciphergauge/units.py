"""Figures with their units, written one way everywhere. Sizes are decimal: 1 MB is 1,000,000 bytes."""

import math
import re
from collections.abc import Sequence
from datetime import datetime

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365.25 * DAY
LIFETIME = 80 * YEAR
AGE_OF_UNIVERSE = 13.8e9 * YEAR  # Planck Collaboration, 2018 results
GLUE = "\N{NO-BREAK SPACE}"

_SIZES = ((1.0, "B"), (1e3, "kB"), (1e6, "MB"), (1e9, "GB"), (1e12, "TB"))
_TIMES = ((1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s"))
_SPANS = ((1.0, "second"), (MINUTE, "minute"), (HOUR, "hour"), (DAY, "day"), (YEAR, "year"))
_MULTIPLES = ((1.0, ""), (1e6, "million"), (1e9, "billion"), (1e12, "trillion"))
_ONE_LINE = re.compile(r"\([\d.]+ to [\d.]+\)|\d (?:[kMGT]?B|[KMGT]iB|[nµm]?s|bits|bytes)\b")
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    rounded = float(f"{value:.3g}")
    if abs(rounded) >= 100 or not rounded:
        return f"{rounded:,.0f}"
    return f"{rounded:.{2 - math.floor(math.log10(abs(rounded)))}f}".rstrip("0").rstrip(".")


def _scaled(value: float, scale: Sequence[tuple[float, str]]) -> tuple[str, str]:
    rounded = abs(float(f"{value:.3g}"))
    step, unit = next((row for row in reversed(scale) if rounded >= row[0]), scale[0])
    return figure(value / step), unit


def size(count: float) -> str:
    return " ".join(_scaled(count, _SIZES))


def speed(bytes_per_second: float) -> str:
    return f"{size(bytes_per_second)}/s"


def duration(seconds: float) -> str:
    """A measured time, from nanoseconds to hours."""
    if seconds < 99.5:
        return " ".join(_scaled(seconds, _TIMES))
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def glued(text: str) -> str:
    """*text* in which a number stays on one line with its unit, and an interval with itself."""
    return _ONE_LINE.sub(lambda found: found[0].replace(" ", GLUE), text)


def moment(stamp: str) -> str:
    """A stored time in ISO form, as the local date and time."""
    try:
        return datetime.fromisoformat(stamp).astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return stamp


def power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(_SUPERSCRIPT)}"


def scientific(value: float) -> str:
    mantissa, exponent = f"{value:.1e}".split("e")
    return f"{mantissa} × {power(10, int(exponent))}"


def quantity(value: float) -> str:
    """A count: in words up to the trillions, in powers of ten beyond."""
    return scientific(value) if value >= 1e15 else " ".join(_scaled(value, _MULTIPLES)).strip()


def span(seconds: float) -> str:
    """An estimated time, from an instant to far beyond the age of the universe."""
    if seconds < 1:
        return "under a second"
    if seconds >= 1e6 * YEAR:
        return f"{quantity(seconds / YEAR)} years"
    number, unit = _scaled(seconds, _SPANS)
    return f"{number} {unit}" + ("" if number == "1" else "s")


def span_in_words(seconds: float) -> str:
    """The same time, set against the age of the universe where it is longer."""
    ages = seconds / AGE_OF_UNIVERSE
    if ages < 2:
        return span(seconds) if seconds < 1 else f"about {span(seconds)}"
    times = power(10, round(math.log10(ages))) if ages >= 1e6 else figure(ages)
    return f"about {times} times the age of the universe"
