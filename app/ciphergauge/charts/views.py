"""The charts of a comparison, each complete. Importing this does not load matplotlib."""

from typing import TYPE_CHECKING

from ciphergauge.charts.look import Look
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.figures import Figure

if TYPE_CHECKING:
    from ciphergauge.charts.chart import Chart

VIEW_TITLES = {
    "cipher": "By cipher",
    "kind": "By file kind",
    "size": "Against size",
    "distribution": "Every run",
    "strength": "Speed against strength",
}


def views_for(comparison: Comparison) -> list[str]:
    """Those that make sense, best first."""
    return ["cipher", "distribution"]


def draw(comparison: Comparison, view: str, figure: Figure, input: int, look: Look) -> "Chart":
    from ciphergauge.charts.rows import draw_medians, draw_trials
    from ciphergauge.charts.scene import Scene

    scene = Scene(comparison, figure, input, look)
    if not scene.spreads(input):
        scene.say_why_empty()
    else:
        (draw_trials if view == "distribution" else draw_medians)(scene)
    return scene.chart
