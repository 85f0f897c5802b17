"""`ciphergauge decrypt`."""

from typing import Any

import click

from ciphergauge.cli.batch import Request, common_options, open_containers, output_options, paths_argument
from ciphergauge.measure.run import Operation


@click.command("decrypt")
@paths_argument
@click.option("--restore-name", is_flag=True, help="Name the output x.pdf, not x.pdf.decrypted.")
@click.option("--salvage", is_flag=True, help="Of a damaged file, save the chunks that still verify, as x.pdf.partial.")
@output_options
@common_options
def command(restore_name: bool, salvage: bool, **flags: Any) -> int:
    """Decrypt files: x.pdf.encrypted gives x.pdf.decrypted.

    Each file's header holds its settings, so only the password or key is needed. A PATH may be a folder, or - for
    standard input.
    """
    return open_containers(Request(Operation.DECRYPT, **flags), restore_name=restore_name, salvage=salvage)
