"""The frame of the views in which a candidate is a marker with a line in the legend."""

from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D

from ciphergauge.charts.chart import MARKERS
from ciphergauge.charts.look import spans_decades
from ciphergauge.charts.scene import AXIS_LINES, Scene
from ciphergauge.experiments.comparison import OPERATIONS, Series
from ciphergauge.experiments.figures import SIZE, Spread
from ciphergauge.text import clipped

_DASHES = ("-", "--", ":", "-.")
_LEGEND_SHARE = 0.25  # of the width
_ONE_LINE, _TWO_LINES = 1.25, 2.25  # the height of an entry in the legend


class Frame(NamedTuple):
    panels: dict[str, Axes]  # by operation
    spreads: dict[Series, Spread]  # of the series to draw
    candidates: list[int]
    width: float  # of a panel, in pixels
    height: float


def marker_of(scene: Scene, candidate: int) -> dict[str, Any]:
    """The colour is the cipher's, so candidates of one cipher differ in shape and fill."""
    colour, (lap, shape) = scene.colour(candidate), divmod(candidate, len(MARKERS))
    face = scene.look.ink.paper if lap % 2 else colour
    return {"marker": MARKERS[shape], "color": colour, "markerfacecolor": face, "markersize": scene.look.points * 0.65}


def dash_of(scene: Scene, candidate: int) -> str:
    ciphers = [each.cipher for each in scene.comparison.candidates]
    return _DASHES[ciphers[:candidate].count(ciphers[candidate]) % len(_DASHES)]


def frame(scene: Scene, spreads: dict[Series, Spread], title: str, caption: str, margin: float, *notes: str) -> Frame:
    """Title, legend and empty panels, with *margin* pixels kept for labels on the left."""
    chart, look = scene.chart, scene.look
    candidates = everyone = sorted({each.candidate for each in spreads})
    letters = scene.letters(_LEGEND_SHARE * look.width)

    def lines(caption: str) -> float:
        return scene.room(title, caption) / look.line - AXIS_LINES - 0.4

    if small := sum(not scene.measurable(spread.median) for spread in spreads.values()):
        caption += f" {small} too small to measure."
    fuller = scene.caption(title, caption, *notes)
    tall = lines(fuller) >= _TWO_LINES * len(everyone)
    tall = tall and all(len(scene.engine(candidate)) <= letters for candidate in everyone)
    if not tall:
        fuller = scene.caption(title, caption, scene.engines(everyone), *notes)
    if lines(fuller) < _ONE_LINE * len(everyone):
        count = max(int(lines(f"{fuller} {scene.only(len(everyone), len(everyone))}") / _ONE_LINE), 1)
        candidates = sorted(scene.best_first(spreads)[:count])
        fuller += f" {scene.only(count, len(everyone))}" if count < len(everyone) else ""
    height = scene.head(title, fuller) - AXIS_LINES * look.line

    labels = [clipped(scene.titles[c], letters) + (f"\n{scene.engine(c)}" if tall else "") for c in candidates]
    operations = OPERATIONS[:1] if scene.figure is SIZE else OPERATIONS
    panels = chart.figure.subplots(1, len(operations), sharex=True, sharey=True, squeeze=False)[0]
    handles = [
        Line2D([], [], ls="", label=text, **marker_of(scene, c)) for c, text in zip(candidates, labels, strict=True)
    ]
    chart.legend(panels[-1], handles)
    legend = 1.08 * max(map(chart.text_width, labels)) + 2.6 * look.line
    drawn = {
        each: spread
        for each, spread in spreads.items()
        if each.candidate in candidates and each.operation in operations and scene.measurable(spread.median)
    }
    width = (look.width - legend - margin - 30) / len(operations)
    return Frame(dict(zip(operations, panels, strict=True)), drawn, candidates, width, height)


def scale_values(scene: Scene, axis: Axis, spreads: dict[Series, Spread], prefer_log: bool = False) -> bool:
    """Fit *axis* to the figure, and say whether it is logarithmic."""
    values = [value for spread in spreads.values() for value in spread if value > 0 and scene.measurable(value)]
    values = values or [4 * scene.figure.resolution or 4]
    logarithmic = (spans_decades(values) or (prefer_log and max(values) > 10 * min(values))) and all(
        spread.median for spread in spreads.values()
    )
    limits = (min(values) / 2, max(values) * 2) if logarithmic else (0, 1.1 * max(values))
    name = "x" if axis is axis.axes.xaxis else "y"
    axis.axes.set(**{f"{name}scale": "log" if logarithmic else "linear", f"{name}lim": limits})
    return logarithmic
