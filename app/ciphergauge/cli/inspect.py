"""`ciphergauge inspect`."""

from collections.abc import Sequence

import click

from ciphergauge.cli.batch import path_of, paths_argument
from ciphergauge.cli.console import complain, json_option, print_json
from ciphergauge.errors import Error
from ciphergauge.operations.batch import exit_status
from ciphergauge.operations.inspection import inspect
from ciphergauge.progress import Progress


@click.command("inspect")
@paths_argument
@json_option
def command(paths: Sequence[str], as_json: bool) -> int:
    """Show how files were encrypted, without the key.

    Only `verify`, with the key, can show that a file is whole.
    """
    inspections, errors = [], []
    for name in paths:
        try:
            inspections.append(inspect(path_of(name), Progress()))
        except Error as error:
            errors.append(error)
            complain(error)
    if as_json:
        print_json([inspection.as_json() for inspection in inspections])
    else:
        for inspection in inspections:
            print(inspection.job.name, *(f"  {name:<8}{fact}" for name, fact in inspection.facts().items()), sep="\n")
    return exit_status(errors)
