"""`ciphergauge inspect`."""

from collections.abc import Sequence

import click

from ciphergauge.cli.batch import path_of, paths_argument
from ciphergauge.cli.console import complain, json_option, print_json
from ciphergauge.cli.summary import list_skipped
from ciphergauge.errors import Error
from ciphergauge.measure.run import Operation
from ciphergauge.operations.batch import exit_status
from ciphergauge.operations.inspection import inspect
from ciphergauge.operations.plan import make_plan
from ciphergauge.progress import Progress


@click.command("inspect")
@paths_argument
@json_option
def command(paths: Sequence[str], as_json: bool) -> int:
    """Show how files were encrypted, without the key.

    Only `verify`, with the key, can show that a file is whole.
    """
    inspections, errors = [], []
    plan = make_plan(map(path_of, paths), Operation.VERIFY, None, Progress())
    list_skipped(plan.skipped)
    for job in plan.jobs:
        try:
            inspections.append(inspect(job, Progress()))
        except Error as error:
            errors.append(error)
            complain(error)
    if as_json:
        print_json([inspection.as_json() for inspection in inspections])
    else:
        for inspection in inspections:
            print(inspection.job.name, *(f"  {name:<8}{fact}" for name, fact in inspection.facts().items()), sep="\n")
    return exit_status(errors)
