"""A Windows Python with the locked dependencies and the product, put together without running it."""

import shutil
import tempfile
import tomllib
from pathlib import Path

from bundling import cached, conda, locks, mingw, sources
from bundling.commands import call, emptied
from bundling.release import LOCK, ROOT, VERSION
from bundling.toolchain import tools_python, twofish_source

_VERSION = "3.12"


def site_packages(home: Path) -> Path:
    return home / "Lib" / "site-packages"


def install_wheels(lock: Path, target: Path, *, without: set[str]) -> None:
    wanted = "".join(entry for name, entry in locks.requirements(lock).items() if name not in without)
    with tempfile.TemporaryDirectory() as scratch:
        (listing := Path(scratch, "requirements.txt")).write_text(wanted, encoding="utf-8")
        call(
            *(tools_python(), "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--link-mode", "copy"),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", _VERSION),
            *("--only-binary", ":all:", "--target", target, "--requirement", listing),
        )


def _record(site: Path, name: str, version: str, metadata: str, licence: Path) -> None:
    """What `importlib.metadata` needs to find a package that no installer put there."""
    record = emptied(site / f"{name}-{version}.dist-info")
    (record / "METADATA").write_text(metadata, encoding="utf-8")
    shutil.copy(licence, record)
    files = [f"{record.name}/{file},,\n" for file in ("METADATA", licence.name, "RECORD")]
    (record / "RECORD").write_text("".join(files), encoding="utf-8")


def _install_twofish(home: Path) -> None:
    site = site_packages(home)
    with tempfile.TemporaryDirectory() as scratch:
        source = twofish_source(Path(scratch))
        (library,) = source.glob("twofish-*/twofish.c")
        mingw.link(
            site / "_twofish.pyd",
            *("-O2", "-w", f"-I{home / 'include'}", f"-I{library.parent}", library, source / "twofish.c"),
            *(f"-L{home / 'libs'}", "-lpython3"),
        )
        shutil.copy(source / "twofish.py", site)
        metadata = (source / "PKG-INFO").read_text(encoding="utf-8")
        _record(site, "twofish", source.name.partition("-")[2], metadata, source / "LICENSE")


def _make(work: Path) -> None:
    home = conda.create(work / "python", "win-64", f"python={_VERSION}")
    # pip and its like are unpacked in Unix's layout, and to Wine this folder would hide `Lib`.
    shutil.rmtree(home / "lib", ignore_errors=True)
    # Wine 8 cannot serve this module, and `platform` has another way when it is missing.
    (home / "DLLs" / "_wmi.pyd").unlink()
    install_wheels(LOCK, site_packages(home), without={"twofish", "uv"})
    _install_twofish(home)


def prepare() -> Path:
    """The folder that holds python.exe."""
    return cached.folder(f"wine/python-{cached.digest(_VERSION, LOCK.read_bytes())}", _make) / "python"


def install_product(home: Path, site: Path) -> None:
    """Lays out the working tree's package in *site* as its wheel would."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    package = sources.copy_package(site)
    mingw.build_core(package / "native" / "_core.pyd", home)
    fields = ["Metadata-Version: 2.4", "Name: ciphergauge", f"Version: {VERSION}"]
    fields += [f"License-Expression: {project['license']}"]
    fields += [f"Requires-Dist: {requirement}" for requirement in project["dependencies"]]
    _record(site, "ciphergauge", VERSION, "\n".join(fields) + "\n", ROOT / "LICENSE")
