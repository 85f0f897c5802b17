"""The data folder, which holds the log, the window's settings and this machine's rates."""

import os
from pathlib import Path

HOME_VARIABLE = "CIPHERGAUGE_HOME"


def data_folder() -> Path:
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("CipherGauge", appauthor=False)
