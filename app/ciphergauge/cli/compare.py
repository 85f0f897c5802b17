"""`ciphergauge compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ciphergauge.cli.comparing import Showing, design_of, design_options, output_options, perform, preset_option
from ciphergauge.cli.console import FILE, notify
from ciphergauge.cli.paths import note_read
from ciphergauge.errors import UsageError
from ciphergauge.experiments.inputs import from_paths, from_sample
from ciphergauge.experiments.saved import find_comparison
from ciphergauge.history.log import Log


@click.command("compare")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=FILE)
@click.option("--sample", "samples", multiple=True, metavar="NAME", help="A bundled sample, such as photo.jpg.")
@design_options
@preset_option
@click.option("--threads", type=int, metavar="N", help="[default: 1]")
@click.option(
    "--open", "saved", metavar="ID", help="Show a saved comparison again; `history --comparisons` lists them."
)
@output_options
def command(
    paths: Sequence[Path],
    samples: Sequence[str],
    sizes: Sequence[str],
    specs: Sequence[str],
    runs: int | None,
    no_log: bool,
    preset: str | None,
    threads: int | None,
    saved: str | None,
    **flags: Any,
) -> None:
    """Compare ciphers on files, with repeats and intervals.

    With no PATH or --size it uses a sample, and with no SPEC the three main ciphers.
    """
    showing = Showing(**flags)
    if saved is None:
        files = [*from_paths(paths), *map(from_sample, samples)]
        for path in filter(None, (each.path for each in files)):
            note_read(path, click.get_current_context())
        perform(design_of(None, preset, files, sizes, specs, runs, 1 if threads is None else threads), showing, no_log)
    elif paths or samples or sizes or specs or preset or no_log or runs is not None or threads is not None:
        raise UsageError("--open runs nothing, so it takes no inputs or settings")
    else:
        with Log(notify) as log:
            comparison = find_comparison(saved, log.comparisons())
        showing.show(comparison)
