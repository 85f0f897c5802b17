"""What `compare` and `speed` share: their flags, and running, saving and printing a comparison."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from ciphergauge.ciphers.catalogue import pick
from ciphergauge.cli.bar import working
from ciphergauge.cli.console import (
    chart_option,
    json_option,
    notify,
    print_json,
    print_paragraph,
    print_table,
    report_option,
    with_options,
)
from ciphergauge.cli.writing import save_chart, save_report
from ciphergauge.errors import UsageError
from ciphergauge.experiments import tables
from ciphergauge.experiments.candidate import Candidate
from ciphergauge.experiments.comparison import OPERATIONS, Comparison
from ciphergauge.experiments.design import USUAL_RUNS, Design
from ciphergauge.experiments.figures import FIGURES, SPREAD_MEANS, TIME
from ciphergauge.experiments.inputs import Material, generated, parse_size
from ciphergauge.experiments.presets import PRESETS
from ciphergauge.experiments.rounds import finished
from ciphergauge.experiments.verdicts import sentence_on
from ciphergauge.history.log import Log

_PRESETS = {preset.name: preset for preset in PRESETS}
_FIGURES = {figure.name: figure for figure in FIGURES}
_SPEC_HELP = "cipher[-bits][-mode][@engine][,name=value]...; names are mac, encoding, key-method and kernel. Repeat it."

output_options = with_options(
    report_option,
    chart_option,
    click.option("--view", metavar="NAME", help="The chart: cipher, kind, size, distribution or strength."),
    click.option("--figure", metavar="NAME", help=f"What it shows: {', '.join(_FIGURES)}.  [default: time]"),
    json_option,
)
design_options = with_options(
    click.option("--size", "sizes", multiple=True, metavar="BYTES", help="Generated data, such as 10MB. Repeat it."),
    click.option("-c", "--cipher", "specs", multiple=True, metavar="SPEC", help=_SPEC_HELP),
    click.option("--runs", type=int, metavar="N", help=f"Rounds.  [default: {USUAL_RUNS}]"),
    click.option("--no-log", is_flag=True, help="Do not save the comparison in the history."),
)
preset_option = click.option("--preset", metavar="NAME", help=f"{', '.join(_PRESETS)}.")


@dataclass(frozen=True)
class Showing:
    report: Path | None
    chart: Path | None
    view: str | None
    figure: str | None
    as_json: bool

    def __post_init__(self) -> None:
        """Before the work, not after it."""
        if self.chart is None and (self.view or self.figure):
            raise UsageError("--view and --figure apply only with --chart")
        pick(self.figure or TIME.name, list(_FIGURES), "there is no figure")
        if self.chart:
            from ciphergauge.charts.views import VIEW_TITLES

            pick(self.view or "cipher", list(VIEW_TITLES), "there is no view")

    def show(self, comparison: Comparison) -> None:
        if self.as_json:
            print_json(tables.as_json(comparison))
        else:
            _print(comparison)
        if self.chart:
            from ciphergauge.charts import drawings, views

            view = self.view or views.views_for(comparison)[0]
            figure = _FIGURES[(self.figure or TIME.name).lower()]
            save_chart(self.chart, drawings.of_comparison(comparison, view, figure, 0))
        if self.report:
            from ciphergauge.reports.contents import Contents

            save_report(self.report, Contents(comparisons=(comparison,)))


def design_of(
    kind: str | None,
    preset_name: str | None,
    files: Sequence[Material],
    sizes: Sequence[str],
    specs: Sequence[str],
    runs: int | None,
    threads: int = 1,
) -> Design:
    """A preset, with whatever the flags say in its place."""
    if preset_name and specs:
        raise UsageError("a preset has its own candidates", hint="Give --preset or -c.")
    preset = _PRESETS[pick(preset_name, list(_PRESETS), "there is no preset")] if preset_name else PRESETS[0]
    materials = (*files, *(generated(parse_size(size)) for size in sizes))
    candidates = [Candidate.parse(spec) for spec in specs]
    return preset.design(materials, candidates, kind, USUAL_RUNS if runs is None else runs, threads)


def perform(design: Design, showing: Showing, no_log: bool) -> None:
    with working() as progress:
        comparison = finished(design, progress)
    if not no_log:
        with Log(notify) as log:
            log.record_comparison(comparison)
    showing.show(comparison)


def _print(comparison: Comparison) -> None:
    figures = tables.figures_for(comparison)
    for number, name in enumerate(comparison.input_names):
        for operation in OPERATIONS:
            rows = tables.rows_on(comparison, number, operation)
            cells = [
                [
                    row.title,
                    row.engine,
                    *(figure.show(comparison, row.series) for figure in figures),
                    row.against_fastest,
                ]
                for row in rows
            ]
            heading = [f"{operation.capitalize()} {name}", "Engine", *(figure.title for figure in figures)]
            print_table([[*heading, tables.AGAINST_FASTEST], *cells], "<<" + ">" * len(figures) + "<")
            print(sentence_on(comparison, number, operation), end="\n\n")
    print_paragraph(f"{comparison.runs} rounds on {comparison.processor}. {SPREAD_MEANS} Cycles are estimated.")
    print_paragraph(comparison.timed)
