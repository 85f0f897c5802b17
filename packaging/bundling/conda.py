"""Programs from conda-forge, for this system or another."""

import json
import shutil
import sys
from pathlib import Path

from bundling.commands import call, say

_NO_MICROMAMBA = (
    "error: this build takes programs from conda-forge, which needs micromamba on PATH\n"
    "hint: it is a single file. See 'Micromamba Installation' in the mamba documentation, "
    "or run `conda install -c conda-forge micromamba` or `brew install micromamba`."
)


def create(prefix: Path, platform: str, *specs: str) -> Path:
    """An environment with *specs* for a platform such as `win-64`. It is kept while the request stays the same."""
    stamp, request = prefix / "conda-meta" / "request", json.dumps([platform, *specs])
    if stamp.exists() and stamp.read_text(encoding="utf-8") == request:
        return prefix
    micromamba = shutil.which("micromamba") or sys.exit(_NO_MICROMAMBA)
    say(f"fetching {' '.join(specs)} for {platform}")
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    source = ["--override-channels", "--channel", "conda-forge", "--platform", platform]
    # Copies, because callers change and sign these files, which would reach the package cache through a hard link.
    call(micromamba, "create", "--quiet", "--yes", "--always-copy", "--prefix", prefix, *source, *specs)
    stamp.write_text(request, encoding="utf-8")
    return prefix
