#!/usr/bin/env python3
"""Sets CipherGauge up in .venv if need be, and starts it.

python3 run.py              open the window
python3 run.py ARGS...      run `ciphergauge ARGS...`
python3 run.py test [ARGS]  run the tests
"""

from __future__ import annotations

# Only what the quick path needs: with nothing to refresh, this script is to add no noticeable time.
import os
import sys
import zlib

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
BIN = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(BIN, "python.exe" if os.name == "nt" else "python")
PIP_INSTALL = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
NATIVE = os.path.join(ROOT, "app", "ciphergauge", "native")
LEAST_PYTHON = (3, 11)

BUILD_PACKAGES = ["gcc", "libc6-dev"]
QT_PACKAGES = [
    "fonts-dejavu-core",
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libgl1",
    "libglib2.0-0",
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-keysyms1",
    "libxcb-shape0",
    "libxkbcommon-x11-0",
    "libxkbcommon0",
]


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def call(command: list[str], failure: str) -> None:
    """Standard input and output are left alone: they may be the data of the command that follows."""
    import subprocess

    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"run.py: {failure}")


def system_packages() -> list[str]:
    """Debian's own Python comes without its headers and ensurepip."""
    of_python = [f"python3.{sys.version_info.minor}-{part}" for part in ("dev", "venv")]
    return BUILD_PACKAGES + QT_PACKAGES + (of_python if sys.base_prefix == "/usr" else [])


def not_installed(packages: list[str]) -> list[str]:
    """Empty on a system that is no relative of Debian."""
    import shutil
    import subprocess

    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return []
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    present = {name for line in lines if line.startswith("installed ") for name in line.replace(",", " ").split()}
    return [package for package in packages if package not in present]


def user_agrees(question: str) -> bool:
    try:
        with open("/dev/tty") as terminal:
            print(f"run.py: {question} [Y/n] ", end="", file=sys.stderr, flush=True)
            return terminal.readline().lower() in ("\n", "y\n", "yes\n")
    except OSError:
        return False


def install_system_packages() -> None:
    """If the user declines, what follows may still work: only the window needs Qt's libraries."""
    import shutil

    missing = not_installed(system_packages())
    if not missing:
        return
    as_root = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "Dpkg::Use-Pty=0"]
    if os.geteuid() != 0:
        if not (shutil.which("sudo") and user_agrees(f"install {' '.join(missing)} with sudo?")):
            say(f"going on without them. If that fails, run as root: apt-get install {' '.join(missing)}")
            return
        as_root.insert(0, "sudo")
    say(f"installing {' '.join(missing)}")
    call([*as_root, "update"], "apt-get could not update its lists. Check the network.")
    call([*as_root, "install", "-y", "--no-install-recommends", *missing], "apt-get could not install the packages.")


def install_dependencies() -> None:
    install_system_packages()
    say("installing the Python packages into .venv; this takes a minute, once")
    call([sys.executable, "-m", "venv", "--clear", VENV], "could not create .venv. Python's venv module is needed.")
    call(
        [*PIP_INSTALL, "--use-pep517", "-r", "requirements.lock"],  # without it, Debian 12's pip warns about twofish
        "could not install the Python packages. They need the network, and one needs a C compiler.",
    )


def build() -> None:
    say("building the C core")
    call(
        [*PIP_INSTALL, "--no-deps", "--no-build-isolation", "-e", "."],
        "could not build the C core. It needs a C compiler.",
    )
    # As an installed package has: where Python may not write bytecode, each start would compile the source again.
    call([PYTHON, "-m", "compileall", "-q", "app"], "could not compile the Python source.")


def fingerprint(paths: list[str]) -> str:
    """Of the files' contents and of this folder's place, since a virtual environment cannot be moved."""
    checksum = zlib.crc32(os.fsencode(ROOT))
    for path in paths:
        with open(os.path.join(ROOT, path), "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return f"{checksum:08x}"


def stale_steps() -> dict[str, str]:
    """The steps of the set-up that are to be done, each with the stamp that it leaves in .venv."""
    native = sorted(os.listdir(NATIVE))
    sources = [os.path.join(NATIVE, name) for name in native if name.endswith((".c", ".h"))]
    stamps = {
        "dependencies": fingerprint(["requirements.lock"]),
        "build": fingerprint(["requirements.lock", "pyproject.toml", "setup.py", *sources]),
    }
    made = {"dependencies": os.path.exists(PYTHON), "build": any(name.endswith((".so", ".pyd")) for name in native)}
    stale: dict[str, str] = {}
    for step, stamp in stamps.items():
        try:
            with open(os.path.join(VENV, f"{step}.stamp")) as file:
                fresh = file.read() == stamp
        except OSError:
            fresh = False
        if stale or not (fresh and made[step]):
            stale[step] = stamp
    return stale


def refresh() -> None:
    if sys.platform != "win32":
        import fcntl

        # Held until this process is replaced: a second launcher waits, and then finds nothing left to do.
        fcntl.flock(os.open(ROOT, os.O_RDONLY), fcntl.LOCK_EX)
    for step, stamp in stale_steps().items():
        {"dependencies": install_dependencies, "build": build}[step]()
        with open(os.path.join(VENV, f"{step}.stamp"), "w") as file:
            file.write(stamp)


def main(arguments: list[str]) -> None:
    if sys.version_info < LEAST_PYTHON:
        sys.exit("run.py: CipherGauge needs Python {}.{} or later.".format(*LEAST_PYTHON))
    if stale_steps():
        refresh()
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4", *arguments[1:]]
    else:
        command = [os.path.join(BIN, "ciphergauge"), *arguments]
    if os.name == "nt":
        import subprocess

        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"run.py: {error}")
