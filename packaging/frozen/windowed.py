"""The frozen window. Its arguments are files to queue."""

import sys
from pathlib import Path

from ciphergauge import frozen

frozen.prepare()

from ciphergauge.gui.application import start  # noqa: E402

start([Path(name) for name in sys.argv[1:]], "The program `ciphergauge` beside this one needs no window.")
