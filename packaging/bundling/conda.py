"""Programs from conda-forge, for this system or another."""

import json
import platform
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from bundling.commands import call, say
from bundling.release import CACHE

HERE = "linux-aarch64" if platform.machine() == "aarch64" else "linux-64"

_NO_MICROMAMBA = """\
error: micromamba is not on PATH. It fetches programs from conda-forge, and is the one tool that you install yourself
hint: it is a single file. Follow "Micromamba Installation" in the mamba documentation, or run
      `conda install -c conda-forge micromamba` or `brew install micromamba`. Then run this again."""


def require_micromamba() -> str:
    """Its path. The cross builds ask first, so as not to fail after minutes of other work."""
    return shutil.which("micromamba") or sys.exit(_NO_MICROMAMBA)


def create(prefix: Path, system: str, *specs: str) -> Path:
    """An environment with *specs* for a *system* such as `win-64`. It is kept while the request stays the same."""
    stamp, request = prefix / "conda-meta" / "request", json.dumps([system, *specs])
    if stamp.exists() and stamp.read_text(encoding="utf-8") == request:
        return prefix
    program = require_micromamba()
    say(f"fetching {' '.join(specs)} for {system}")
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    source = ["--override-channels", "--channel", "conda-forge", "--platform", system]
    # Copies, because callers change and sign these files, which would reach the package cache through a hard link.
    call(program, "create", "--quiet", "--yes", "--always-copy", "--prefix", prefix, *source, *specs)
    stamp.write_text(request, encoding="utf-8")
    return prefix


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    files: tuple[str, ...]  # below the environment's prefix
    licence_name: str
    unpacked: Path  # in micromamba's cache

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"

    def licence(self) -> str:
        """The texts that it came with, or else the name of its licence."""
        if not self.unpacked.is_dir():
            sys.exit(
                f"error: the licence of {self.title} has gone from micromamba's cache\n"
                f"hint: delete {CACHE} to have it fetched again."
            )
        files = [file for file in sorted(self.unpacked.glob("info/licenses/**/*")) if file.is_file()]
        plain = [file for file in files if file.suffix.lower() not in (".docx", ".rtf")]
        return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in plain) or self.licence_name


def packages(prefix: Path) -> list[Package]:
    records = (json.loads(file.read_text(encoding="utf-8")) for file in sorted(prefix.glob("conda-meta/*.json")))
    return [
        Package(
            each["name"], each["version"], tuple(each["files"]), each["license"], Path(each["extracted_package_dir"])
        )
        for each in records
    ]
