"""A lesson's part of a report."""

from typing import TYPE_CHECKING

from ciphergauge.charts.look import Look
from ciphergauge.lessons.lesson import Taught
from ciphergauge.reports.document import Cell, Column, Heading, Illustration, Paragraph, Section, Table

if TYPE_CHECKING:
    from ciphergauge.charts.chart import Chart


def lesson_section(taught: Taught) -> Section:
    def draw(look: Look) -> "Chart":
        from ciphergauge.charts.teaching import lesson_chart

        return lesson_chart(taught, look)

    result = taught.result
    rows = [[Cell(name), Cell(value)] for name, value in result.facts()]
    return Section(
        f"Lesson: {taught.lesson.title}",
        [
            Paragraph(taught.lesson.point, "verdict"),
            Illustration(f"{result.finding}.", draw, 440),
            Table("What was found.", [Column("Figure"), Column("Value")], rows, result.method),
            Heading("To repeat it"),
            Paragraph(taught.command, "command"),
        ],
    )
