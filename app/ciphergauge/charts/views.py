"""The charts of a comparison, each complete. Importing this does not load matplotlib."""

from typing import TYPE_CHECKING

from ciphergauge.charts.findings import strengths_of
from ciphergauge.charts.look import Look
from ciphergauge.ciphers.catalogue import pick
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.figures import Figure

if TYPE_CHECKING:
    from ciphergauge.charts.chart import Chart

VIEW_TITLES = {
    "cipher": "By cipher",
    "kind": "By file kind",
    "size": "Against size",
    "distribution": "Every round",
    "strength": "Speed against strength",
}
OF_ALL_INPUTS = ("kind", "size")

_SWEEP = 3  # this many sizes of one kind are a comparison of sizes


def views_for(comparison: Comparison) -> list[str]:
    """Those that make sense, best first."""
    inputs = comparison.inputs
    sizes, kinds = {each.size for each in inputs}, {each.kind for each in inputs}
    sweep = len(kinds) == 1 and len(sizes) >= _SWEEP
    sensible = {
        "cipher": True,
        "kind": len(inputs) > 1,
        "size": len(sizes) > 1,
        "distribution": True,
        "strength": len(strengths_of(comparison)) > 1,
    }
    return sorted((view for view in VIEW_TITLES if sensible[view]), key=lambda view: not (sweep and view == "size"))


def draw(comparison: Comparison, view: str, figure: Figure, input: int, look: Look) -> "Chart":
    """The views in `OF_ALL_INPUTS` ignore *input*."""
    from ciphergauge.charts import curves, kinds, rows
    from ciphergauge.charts.scene import Scene

    painters = {
        "cipher": rows.draw_medians,
        "kind": kinds.draw_kinds,
        "size": curves.draw_sizes,
        "distribution": rows.draw_trials,
        "strength": curves.draw_strengths,
    }
    view, scene = pick(view, list(painters), "there is no view"), Scene(comparison, figure, input, look)
    if scene.spreads(None if view in OF_ALL_INPUTS else input):
        painters[view](scene)
    else:
        scene.say_why_empty()
    return scene.chart
