"""What an installed bundle does first, in either of its programs."""

import os
import sys

from ciphergauge.home import data_folder, writable


def prepare() -> None:
    # The loader has read the bundle's library path by now, and the desktop's own programs must not inherit it.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ.pop("MPLBACKEND", None)  # set for another matplotlib, such as Jupyter's, it names what we lack
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.argv[1:2] == ["--measure-ram"]:
        from ciphergauge.experiments.fresh_process import answer

        answer(sys.argv[2])
        sys.exit()
    if writable(folder := data_folder()):
        os.environ.setdefault("MPLCONFIGDIR", str(folder / "cache"))
    else:
        import logging

        logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it would warn that it uses a temporary folder
