"""Where the samples are worked on, even on a locked-down machine whose data folder cannot be written."""

import functools
import tempfile
from pathlib import Path

from ciphergauge.errors import Unwritable, reason
from ciphergauge.home import data_folder, writable


@functools.cache
def _temporary_folder() -> Path:
    """It outlasts the window, since the user's outputs are in it."""
    try:
        return Path(tempfile.mkdtemp(prefix="ciphergauge-"))
    except OSError as error:
        raise Unwritable(f"no folder can be written ({reason(error)})", hint="Drop a file of your own.") from None


def writable_folder() -> Path:
    return data_folder() if writable(data_folder()) else _temporary_folder()
