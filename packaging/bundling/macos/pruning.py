"""Takes out of the assembled application what PyInstaller would not have put in."""

import shutil
from pathlib import Path

from bundling import trimming
from bundling.macos import macho

_UNUSED_OF_PYTHON = (
    *("idlelib", "turtledemo", "turtle.py", "ensurepip", "venv", "config-3*", "*.orig"),
    *(f"lib-dynload/{name}*" for name in ("_tkinter", "_curses", "_test", "_ctypes_test", "xx", "_xx")),
)
_UNUSED_OF_WHEELS = ("bin", "share", ".lock", "**/tests", "**/include", "**/cmake", "**/*.a", "PySide6/*.app")
_QT_MODULES = ("QtCore", "QtGui", "QtWidgets")


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def prune_files(library: Path) -> None:
    """*library* is Python's standard library, with site-packages in it."""
    site = library / "site-packages"
    for folder, patterns in ((library, _UNUSED_OF_PYTHON), (site, _UNUSED_OF_WHEELS)):
        for pattern in patterns:
            _remove(*folder.glob(pattern))
    for module in trimming.EXCLUDED_MODULES:
        place = module.replace(".", "/")
        for folder in (library, library / "lib-dynload", site):
            _remove(*folder.glob(f"{place}.py"), *folder.glob(f"{place}.*so"))
            # The window reads QtAwesome's font without its code.
            _remove(*(path for path in folder.glob(f"{place}/*") if path != site / "qtawesome" / "fonts"))
    _remove(*(path for path in site.glob("PySide6/Qt*.so") if path.name.partition(".")[0] not in _QT_MODULES))
    _remove(*(path for path in site.rglob("*") if path.is_file() and trimming.unwanted(str(path.relative_to(site)))))
    # An empty folder would be imported as a namespace package.
    for path in sorted(library.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def prune_binaries(app: Path, program: Path) -> None:
    """Leaves the arm64 part of the programs, the extensions, Qt's plugins and all that these load."""
    paths = macho.files_in(app)
    for path in paths:
        macho.thin(path)
    binaries = {path: macho.read(path) for path in paths}
    main = binaries[program.resolve()]
    waiting = [
        path for path in paths if path.suffix == ".so" or main.path.parent == path.parent or "/Qt/plugins/" in str(path)
    ]
    needed = set()
    while waiting:
        if (path := waiting.pop()) not in needed:
            needed.add(path)
            waiting += filter(None, (binaries[path].find(name, main) for name in binaries[path].libraries))
    for path in binaries.keys() - needed:
        _remove(next((folder for folder in path.parents if folder.suffix == ".framework"), path))
    _remove(*(link for link in app.rglob("*") if not link.exists()))
