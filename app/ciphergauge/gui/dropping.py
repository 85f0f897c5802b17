"""The files that a drop or a paste holds."""

import os
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from PySide6.QtCore import QMimeData


def local_files(data: QMimeData | None) -> list[Path]:
    """By way of the URL's bytes, since a name need not be valid UTF-8."""
    urls = [url for url in (data.urls() if data else []) if url.isLocalFile()]
    if sys.platform == "win32":
        return [Path(url.toLocalFile()) for url in urls]
    return [Path(os.fsdecode(unquote_to_bytes(urlsplit(bytes(url.toEncoded().data())).path))) for url in urls]


def pasted_files(data: QMimeData | None) -> list[Path]:
    """Copied files, or else copied paths, one on each line, which Windows puts in quotes."""
    typed = [Path(line.strip().strip('"')) for line in data.text().splitlines()] if data else []
    return local_files(data) or [path for path in typed if path.is_absolute() and os.path.exists(path)]
