"""`ciphergauge verify`."""

from typing import Any

import click

from ciphergauge.cli.batch import Request, common_options, open_containers, paths_argument
from ciphergauge.measure.run import Operation


@click.command("verify")
@paths_argument
@common_options
def command(**flags: Any) -> int:
    """Check that files decrypt, and write nothing."""
    return open_containers(Request(Operation.VERIFY, **flags))
