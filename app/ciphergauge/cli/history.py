"""`ciphergauge history`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ciphergauge.ciphers.catalogue import pick
from ciphergauge.cli.console import aside, complain, json_option, notify, print_json, print_table
from ciphergauge.errors import Error, UsageError
from ciphergauge.history.columns import COLUMNS, LABEL
from ciphergauge.history.export import export_format, export_runs
from ciphergauge.history.log import Log
from ciphergauge.measure.metrics import METRICS
from ciphergauge.measure.run import Run
from ciphergauge.operations.batch import exit_status
from ciphergauge.text import counted, readable

SHOWN = 20
_METRICS = {metric.name: metric for metric in METRICS}
_FILE = click.Path(path_type=Path, readable=False)


@click.command("history")
@click.argument("more_imports", metavar="", nargs=-1, type=_FILE)
@click.option("--chart", type=_FILE, metavar="FILE", help="Draw the runs into a .png, .svg or .pdf.")
@click.option("--metric", "metrics", multiple=True, metavar="NAME", help=f"Chart only: {', '.join(_METRICS)}.")
@click.option("--export", type=_FILE, metavar="FILE", help="Write every run to a .csv or .json.")
@click.option("--label", metavar="NAME", help="Put this name, such as your own, on the exported runs.")
@click.option(
    "--import", "imports", multiple=True, type=_FILE, metavar="FILE...", help="Add the runs of exported CSVs."
)
@click.option("--clear", is_flag=True, help="Delete every run, after any chart or export.")
@click.option("--all", "show_all", is_flag=True, help=f"Show every run, not the latest {SHOWN}.")
@json_option
def command(
    more_imports: Sequence[Path],
    chart: Path | None,
    metrics: Sequence[str],
    export: Path | None,
    label: str | None,
    imports: Sequence[Path],
    clear: bool,
    show_all: bool,
    as_json: bool,
) -> int:
    """Show, chart, export or import the logged runs."""
    for used, needed, refusal in (
        (more_imports, imports, "files are taken only after --import"),
        (metrics, chart, "--metric applies only with --chart"),
        (label is not None, export, "--label applies only with --export"),
    ):
        if used and not needed:
            raise UsageError(refusal)
    charted = [_METRICS[pick(name, list(_METRICS), "there is no metric")] for name in metrics] or METRICS
    if export:
        export_format(export)
    if chart:
        from ciphergauge.charts.chart import chart_format
        from ciphergauge.charts.runs import sheet

        chart_format(chart)

    with Log(notify) as log:
        errors = [error for path in (*imports, *more_imports) if (error := _import(log, path))]
        runs = log.runs()
        if export:
            export_runs(runs, export, label or "")
            aside(f"Exported {counted(len(runs), 'run')} to {readable(str(export))}.")
        if chart:
            sheet(runs, charted).save(chart)
            aside(f"Drew {readable(str(chart))}.")
        if clear:
            aside(f"Deleted {log.clear()}.")
            runs = []
    if as_json:
        print_json([run.as_json() for run in runs])
    elif show_all or not (chart or export or imports or clear):
        _show(runs, len(runs) if show_all else SHOWN)
    return exit_status(errors)


def _import(log: Log, path: Path) -> Error | None:
    from ciphergauge.history.importing import import_results

    try:
        aside(import_results(log, path))
    except Error as error:
        complain(error)
        return error
    return None


def _show(runs: Sequence[Run], most: int) -> None:
    if not runs:
        print("No runs yet. Each encryption and decryption is logged here.")
        return
    shown = runs[-most:]
    columns = [column for column in COLUMNS if column is not LABEL or any(run.label for run in shown)]
    rows = [[column.title for column in columns], *([column.show(run) for column in columns] for run in shown)]
    print_table(rows, "".join(">" if column.numeric else "<" for column in columns))
    if len(runs) > most:
        print(f"The latest {most} of {len(runs):,} runs; --all shows the rest.")
