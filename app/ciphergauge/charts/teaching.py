"""A lesson's picture."""

import importlib

from ciphergauge.charts.chart import Chart
from ciphergauge.charts.look import Look
from ciphergauge.lessons.lesson import Taught
from ciphergauge.lessons.syllabus import module_of


def lesson_chart(taught: Taught, look: Look) -> Chart:
    """A presentation has nothing else on the screen, so there the caption is the lesson's point."""
    draw = importlib.import_module(f"ciphergauge.charts.lessons.{module_of(taught.lesson.name)}").draw
    chart: Chart = draw(taught.result, look, taught.lesson.point if look.presenting else taught.result.method)
    chart.table = chart.table or [("name", "value"), *taught.result.facts()]
    return chart
