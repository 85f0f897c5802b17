"""The application put together from parts built for macOS, none of which can run here.

Contents/MacOS/                        the two launchers
Contents/Resources/                    their scripts, the icon and the licences
Contents/Resources/python/lib/         libpython and the libraries that its modules load
Contents/Resources/python/lib/python*/ the standard library, and site-packages
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundling import conda, icons, licences, sources
from bundling.commands import apt_install, call, emptied, say
from bundling.macos import macho, pruning, signatures
from bundling.macos.compiling import PYTHON, SCRIPTS, Compiler
from bundling.macos.info import APP, ICON, write_info
from bundling.release import CACHE, LOCK, PACKAGING, ROOT, WINDOWED
from bundling.toolchain import tools_python, twofish_source

HOME = Path("Contents/Resources/python")
SITE = HOME / "lib" / PYTHON / "site-packages"

_VERSION = PYTHON.removeprefix("python")
_SIGNER = "apple-codesign@0.29.0"
_NEWEST_WHEELS = "15.0"  # the macOS that Qt's binaries ask for


def _signer() -> Path:
    root = CACHE / "rcodesign"
    if not (root / "bin" / "rcodesign").exists():
        say("building rcodesign, which takes some minutes the first time")
        # Debian's Rust is too old for it.
        rust = CACHE / "rust"
        conda.create(rust, conda.HERE, "rust")
        path = {"PATH": f"{rust / 'bin'}:{os.environ['PATH']}"}
        call(rust / "bin" / "cargo", "install", "--quiet", "--locked", "--root", root, _SIGNER, env=path)
    return root / "bin" / "rcodesign"


def _copy_python(prefix: Path, home: Path) -> None:
    left_out = shutil.ignore_patterns("__pycache__", "site-packages")
    shutil.copytree(prefix / "lib" / PYTHON, home / "lib" / PYTHON, ignore=left_out)
    for library in prefix.glob("lib/*.dylib"):
        shutil.copy(library, home / "lib", follow_symlinks=False)


def _install_packages(tools: Path, site: Path, work: Path) -> None:
    (work / "source-only.txt").write_text("twofish\n", encoding="utf-8")
    wanted = ("-r", ROOT / "pyproject.toml", "--constraints", LOCK, "--excludes", work / "source-only.txt")
    system = ("--python-platform", "aarch64-apple-darwin", "--python-version", _VERSION, "--only-binary", ":all:")
    # Copies, because binaries are changed in place, and links would change them in uv's cache too.
    place = ("--python", tools, "--target", site, "--link-mode", "copy")
    environment = {"MACOSX_DEPLOYMENT_TARGET": _NEWEST_WHEELS}
    call(tools, "-m", "uv", "pip", "install", "--quiet", *place, *system, *wanted, env=environment)
    sources.copy_package(site)


def _licences_of_libraries(prefix: Path, home: Path) -> dict[str, str]:
    """Of each conda package that still has a library in *home*."""
    return {
        package.title: package.licence()
        for package in conda.packages(prefix)
        if package.name != "python"
        and any(name.endswith(".dylib") and (home / name).exists() for name in package.files)
    }


def _precompile(app: Path) -> None:
    """Unchecked against its source, whose times a zip file does not keep exactly."""
    prefix = CACHE / PYTHON
    conda.create(prefix, conda.HERE, f"python={_VERSION}")
    how = ("-q", "-j0", "--invalidation-mode", "unchecked-hash", "-s", app.parent)
    call(prefix / "bin" / PYTHON, "-I", "-W", "ignore", "-m", "compileall", *how, app / HOME)


def _sign(app: Path) -> None:
    """Binaries keep their makers' signatures, unless a new prefix was written into them."""
    sign = (_signer(), "sign", "--config-file", "/dev/null")
    for path in macho.files_in(app):
        if not signatures.is_intact(macho.read(path)):
            _quietly(*sign, path)
    # Shallow, because the frameworks in Qt's wheels have lost their links and are not well-formed bundles.
    _quietly(*sign, "--shallow", app)


def _quietly(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr}error: this failed: {' '.join(map(str, command))}")


def build_app(work: Path) -> Path:
    conda.require_micromamba()
    apt_install("zip")
    tools, prefix, app = tools_python(), CACHE / f"{PYTHON}-osx-arm64", emptied(work / APP)
    resources, programs = app / HOME.parent, emptied(app / "Contents" / "MacOS")
    say("installing Python and the wheels for macOS")
    # OpenSSL reads its settings from the prefix, which must not be a folder of the machine that builds.
    conda.create(prefix, "osx-arm64", f"python={_VERSION}", f"--relocate-prefix=/Applications/{APP}/{HOME}")
    _copy_python(prefix, app / HOME)
    _install_packages(tools, app / SITE, work)
    for script in SCRIPTS.values():
        shutil.copyfile(PACKAGING / "frozen" / script, resources / script)
    shutil.copyfile(icons.draw_icons(tools, emptied(work / "icons")) / ICON, resources / ICON)

    say("compiling")
    compiler = Compiler(prefix)
    compiler.core(app / SITE)
    compiler.launchers(programs)
    compiler.twofish(app / SITE, twofish := twofish_source(emptied(work / "twofish")))

    say("trimming")
    pruning.prune_files(app / SITE.parent)
    pruning.prune_binaries(app, programs / WINDOWED)
    others = {
        "twofish": (twofish / "LICENSE").read_text(encoding="utf-8"),
        **_licences_of_libraries(prefix, app / HOME),
    }
    licences.write_licences(resources, app / SITE, prefix, others)
    _precompile(app)
    write_info(app)
    say("signing")
    _sign(app)
    return app


def pack(app: Path, archive: Path) -> None:
    say("zipping")
    archive.unlink(missing_ok=True)
    call("zip", "--quiet", "--recurse-paths", "--symlinks", "-X", archive, app.name, cwd=app.parent)
