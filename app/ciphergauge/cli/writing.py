"""Saves the charts and reports that commands are asked for, and says so. Each loads its libraries only then."""

from pathlib import Path
from typing import TYPE_CHECKING

from ciphergauge.charts.deferred import Drawing
from ciphergauge.charts.look import Look
from ciphergauge.cli.console import aside
from ciphergauge.text import readable

if TYPE_CHECKING:
    from ciphergauge.reports.contents import Contents

_USUAL_LOOK = Look()


def wrote(path: Path) -> None:
    aside(f"Wrote {readable(str(path))}.")


def save_chart(path: Path | None, drawing: Drawing, look: Look = _USUAL_LOOK) -> None:
    if path:
        drawing(look).save(path)
        wrote(path)


def save_report(path: Path, contents: "Contents") -> None:
    from ciphergauge.reports.writing import write_report

    write_report(path, contents)
    wrote(path)
