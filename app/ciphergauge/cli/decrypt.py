"""`ciphergauge decrypt`."""

from typing import Any

import click

from ciphergauge.cli.batch import Request, common_options, open_containers, output_options, paths_argument
from ciphergauge.errors import UsageError
from ciphergauge.measure.run import Operation


@click.command("decrypt")
@paths_argument
@click.option("--restore-name", is_flag=True, help="Name the output x.pdf, not x.pdf.decrypted.")
@output_options
@common_options
def command(restore_name: bool, **flags: Any) -> int:
    """Decrypt files: x.pdf.encrypted gives x.pdf.decrypted.

    Each file's header holds its settings, so only the password or key is needed. A PATH of - is standard input.
    """
    request = Request(Operation.DECRYPT, **flags)
    if restore_name and (request.output is not None or request.options().destination.stdout):
        raise UsageError("--restore-name does not apply when the output is named")
    return open_containers(request, restore_name=restore_name)
