"""The build scripts find `bundling` beside themselves, and it is not installed."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "packaging"))
