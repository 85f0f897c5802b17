"""`ciphergauge speed`."""

from collections.abc import Sequence
from typing import Any

import click

from ciphergauge.cli.comparing import Showing, design_of, design_options, output_options, perform
from ciphergauge.experiments.comparison import SPEED
from ciphergauge.experiments.presets import IN_MEMORY


@click.command("speed")
@design_options
@output_options
def command(sizes: Sequence[str], specs: Sequence[str], runs: int | None, no_log: bool, **flags: Any) -> None:
    """Compare bare ciphers in memory, with no files.

    With no --size the buffer is 1 MiB, and with no SPEC the three main ciphers are timed.
    """
    showing = Showing(**flags)
    perform(design_of(SPEED, None, (), sizes or [str(IN_MEMORY)], specs, runs), showing, no_log)
