"""`ciphergauge history`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ciphergauge.ciphers.catalogue import BY_NAME, pick
from ciphergauge.cli.console import (
    FILE,
    aside,
    chart_option,
    complain,
    json_option,
    notify,
    print_json,
    print_table,
    report_option,
)
from ciphergauge.cli.paths import SavedFile
from ciphergauge.cli.writing import save_report, wrote
from ciphergauge.errors import Error, UsageError
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.saved import SHORT_ID
from ciphergauge.files.saving import check_place
from ciphergauge.history.columns import COLUMNS, COMPARISON_COLUMNS, Column, in_use
from ciphergauge.history.export import export_format, export_runs
from ciphergauge.history.filters import OUTCOMES, Filter, whole_ids
from ciphergauge.history.groups import BY, comparison_groups, run_groups
from ciphergauge.history.log import Log
from ciphergauge.measure.metrics import METRICS
from ciphergauge.measure.run import Operation, Run
from ciphergauge.operations.batch import exit_status
from ciphergauge.text import readable

SHOWN = 20
_METRICS = {metric.name: metric for metric in METRICS}


@click.command("history")
@click.argument("more", metavar="", nargs=-1, type=FILE)
@click.option("--file", default="", metavar="TEXT", help="Only those with this text in the file's name.")
@click.option("--cipher", default="", metavar="NAME", help="Only those with this cipher.")
@click.option("--operation", default="", metavar="NAME", help=f"Only one of: {', '.join(Operation)}.")
@click.option("--outcome", default="", metavar="NAME", help=f"Only one of: {', '.join(OUTCOMES)}.")
@click.option("--person", default="", metavar="NAME", help="Only those with this label or machine.")
@click.option("--comparisons", "compared", is_flag=True, help="Show, chart or report the saved comparisons instead.")
@chart_option
@click.option("--metric", "metrics", multiple=True, metavar="NAME", help=f"Chart only: {', '.join(_METRICS)}.")
@click.option("--by", metavar="student|machine", help="Chart one metric for each label or each machine.")
@report_option
@click.option(
    "--export",
    type=SavedFile(merging=True),
    metavar="FILE",
    help="Write runs and comparisons to a .csv, or runs to a .json.",
)
@click.option("--label", metavar="NAME", help="Put this name, such as your own, on what is exported.")
@click.option("--import", "imports", multiple=True, type=FILE, metavar="FILE...", help="Add what exported CSVs hold.")
@click.option("--delete", multiple=True, metavar="ID...", help="Delete these runs or comparisons.")
@click.option("--clear", is_flag=True, help="Delete every run and comparison, after any chart, report or export.")
@click.option("--all", "show_all", is_flag=True, help=f"Show every one, not the latest {SHOWN}.")
@json_option
def command(
    more: Sequence[Path],
    compared: bool,
    chart: Path | None,
    metrics: Sequence[str],
    by: str | None,
    report: Path | None,
    export: Path | None,
    label: str | None,
    imports: Sequence[Path],
    delete: Sequence[str],
    clear: bool,
    show_all: bool,
    as_json: bool,
    **filters: str,
) -> int:
    """Show, filter, chart, export, import or delete the logged runs and comparisons."""
    wanted = _filter(**filters)
    for wrong, refusal in (
        (more and not (imports or delete), "files are taken only after --import, and ids only after --delete"),
        (imports and delete, "--import and --delete cannot be given together"),
        (metrics and not chart, "--metric applies only with --chart"),
        (by is not None and not chart, "--by applies only with --chart"),
        (by and len(metrics) > 1, "--by charts one metric at a time"),
        (label is not None and not export, "--label applies only with --export"),
        (wanted and (clear or delete), "--clear and --delete take no filter"),
    ):
        if wrong:
            raise UsageError(refusal)
    charted = [_METRICS[pick(name, list(_METRICS), "there is no metric")] for name in metrics] or METRICS
    field = None if by is None else BY[pick(by, list(BY), "runs cannot be charted by")]
    if export:
        export_format(export)

    with Log(notify) as log:
        refused = _import(log, [*imports, *more]) if imports else []
        runs, comparisons = wanted.runs(log.runs()), wanted.comparisons(log.comparisons())
        doomed = whole_ids([*delete, *map(str, more)], [*runs, *comparisons]) if delete else []
        if export:
            check_place(export, {path: "a file that could not be imported" for path, _ in refused})
            aside(export_runs(runs, export, label or "", comparisons))
        if chart:
            from ciphergauge.history.charting import chart_of

            groups = comparison_groups(comparisons, wanted)
            chart_of(groups if compared else run_groups(runs) + groups, charted, field).save(chart)
            wrote(chart)
        if report:
            _report(report, () if compared else runs, comparisons if compared else ())
        if clear or delete:
            aside(f"Deleted {log.clear() if clear else log.delete(doomed)}.")
            runs, comparisons = log.runs(), log.comparisons()
    if as_json:
        print_json([each.to_stored() for each in comparisons] if compared else [run.as_json() for run in runs])
    elif show_all or not (chart or report or export or imports or delete or clear):
        if compared:
            _show(comparisons, COMPARISON_COLUMNS, "comparisons", show_all, wanted)
        else:
            _show(runs, COLUMNS, "runs", show_all, wanted)
    return exit_status([error for _, error in refused])


def _filter(file: str, cipher: str, operation: str, outcome: str, person: str) -> Filter:
    return Filter(
        file=readable(file),
        cipher=cipher and pick(cipher, list(BY_NAME), "there is no cipher"),
        operation=operation and pick(operation, list(Operation), "there is no operation"),
        outcome=outcome and pick(outcome, OUTCOMES, "there is no outcome"),
        person=readable(person),
    )


def _import(log: Log, paths: Sequence[Path]) -> list[tuple[Path, Error]]:
    from ciphergauge.history.intake import import_each, totals

    imports = []
    for imported in import_each(log, paths):
        imports.append(imported)
        if imported.error:
            complain(imported.error)
        else:
            aside(str(imported))
    if len(imports) > 1:
        aside(totals(imports))
    return [(each.path, each.error) for each in imports if each.error]


def _report(path: Path, runs: Sequence[Run], comparisons: Sequence[Comparison]) -> None:
    from ciphergauge.reports.contents import Contents

    if not (runs or comparisons):
        raise Error("there is nothing to report", hint="Loosen any filter. For comparisons, add --comparisons.")
    save_report(path, Contents(runs=tuple(runs), comparisons=tuple(comparisons)))


def _show(
    records: Sequence[Run | Comparison], offered: Sequence[Column[Any]], things: str, show_all: bool, wanted: Filter
) -> None:
    if not records:
        where = " Comparisons are listed by --comparisons." if things == "runs" else ""
        print(f"No {things} match." if wanted else f"No {things} yet. Each one is logged here.{where}")
        return
    shown = records if show_all else records[-SHOWN:]
    columns = in_use(offered, shown)
    rows = [[each.id[:SHORT_ID], *(column.show(each) for column in columns)] for each in shown]
    alignment = "".join(">" if column.numeric else "<" for column in columns)
    print_table([["Id", *(column.title for column in columns)], *rows], f"<{alignment}")
    if len(records) > len(shown):
        print(f"The latest {len(shown)} of {len(records):,} {things}; --all shows the rest.")
