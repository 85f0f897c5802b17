"""Runs the test suite with Windows Python under Wine. Arguments go to pytest: `test_windows.py tests/cli -x`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundling import cached, locks, windows_python, wine
from bundling.commands import apt_install, emptied, say
from bundling.release import LOCK, ROOT, WORK

_TEST_LOCK = ROOT / "requirements.lock"
_CHECKERS = {"ast-serialize", "grimp", "import-linter", "librt", "mypy", "ruff"}
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_SECONDS_FOR_A_TEST = 300


def _test_tools() -> Path:
    without = set(locks.requirements(LOCK)) | _CHECKERS
    name = f"wine/test-tools-{cached.digest(_TEST_LOCK.read_bytes(), *sorted(without))}"
    return cached.folder(name, lambda made: windows_python.install_wheels(_TEST_LOCK, made, without=without))


def main(arguments: list[str]) -> int:
    # Its own prefix and its own copy of the product, so that it can run beside a build.
    windows = wine.prepare("tests")
    apt_install("fonts-dejavu-core")
    work = emptied(WORK / f"windows-tests-{os.getpid()}")
    try:
        windows.install_product(work / "site")
        env = windows.env | {
            "PYTHONPATH": ";".join(map(wine.windows_path, (work / "site", _test_tools()))),
            "WINEQT_QPA_PLATFORM": "offscreen",
            "WINEQT_QPA_FONTDIR": wine.windows_path(_FONTS),  # off screen, Qt does not ask Windows for fonts
            "CIPHERGAUGE_REQUIRE_JUDGES": "0",  # Nettle, Crypto++ and the mounts are the host's
        }
        if vectors := env.get("CIPHERGAUGE_VECTORS"):
            env["CIPHERGAUGE_VECTORS"] = wine.windows_path(Path(vectors))
        limits = ["-o", f"faulthandler_timeout={_SECONDS_FOR_A_TEST}", "-o", "faulthandler_exit_on_timeout=true"]
        pytest = ["-u", "-m", "pytest", "-p", "no:cacheprovider", "--basetemp", wine.windows_path(work / "tmp")]
        say("running the tests under Wine")
        # Wine asks its mount manager about the volume at every stat, which would take most of the suite's time.
        windows.start({"WINEDLLOVERRIDES": f"{env['WINEDLLOVERRIDES']};mountmgr.sys="})
        # Through pipes: Python does not start under Wine 8 when a standard stream is a file of the host.
        with subprocess.Popen(
            ["wine", windows.python, *pytest, *limits, *arguments],
            cwd=ROOT,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as tests:
            assert tests.stdout is not None
            while text := os.read(tests.stdout.fileno(), 1 << 16):
                sys.stdout.buffer.write(text.replace(b"\r", b""))
                sys.stdout.buffer.flush()
        return tests.returncode
    finally:
        shutil.rmtree(work, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
