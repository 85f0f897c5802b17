"""The launcher repeats just the steps whose inputs changed. It runs on a copy here, and installs nothing."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

NATIVE = "app/ciphergauge/native"
BOTH = ["dependencies", "build"]


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def load(root):
    """The launcher in *root*, with steps that only leave what the real ones leave, and note that they ran."""
    spec = importlib.util.spec_from_file_location("launcher", root / "run.py")
    launcher = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(launcher)
    launcher.done = []

    def install_dependencies():
        shutil.rmtree(root / ".venv", ignore_errors=True)
        for name in ("python", "ciphergauge"):
            write(root / ".venv/bin" / name, f'#!/bin/sh\nprintf "%s|" {name} "$@"\ncat\nexit 3\n')
            (root / ".venv/bin" / name).chmod(0o755)
        launcher.done.append("dependencies")

    def build():
        write(root / NATIVE / "_core.abi3.so")
        launcher.done.append("build")

    launcher.install_dependencies, launcher.build = install_dependencies, build
    return launcher


def refreshed(root):
    launcher = load(root)
    launcher.refresh()
    return launcher.done


def launch(root, *arguments):
    command = [sys.executable, root / "run.py", *arguments]
    return subprocess.run(command, cwd=root.parent, input="data", capture_output=True, text=True)


@pytest.fixture
def root(tmp_path, monkeypatch):
    # The real lock is held until the process is replaced, which here it never is.
    monkeypatch.setattr("fcntl.flock", lambda descriptor, _: os.close(descriptor))
    root = tmp_path / "a checkout"
    for name in ("requirements.lock", "pyproject.toml", "setup.py", f"{NATIVE}/modes.c", f"{NATIVE}/modes.h"):
        write(root / name, name)
    shutil.copy(Path(__file__).parents[1] / "run.py", root)
    return root


def test_a_fresh_checkout_is_set_up_once(root):
    assert refreshed(root) == BOTH
    assert refreshed(root) == []


@pytest.mark.parametrize(
    ("changed", "steps"),
    [
        ("requirements.lock", BOTH),
        ("pyproject.toml", ["build"]),
        ("setup.py", ["build"]),
        (f"{NATIVE}/modes.c", ["build"]),
        (f"{NATIVE}/modes.h", ["build"]),
        (f"{NATIVE}/added.c", ["build"]),
        (f"{NATIVE}/__init__.py", []),
        ("README.md", []),
    ],
)
def test_a_change_repeats_the_steps_that_depend_on_it(root, changed, steps):
    refreshed(root)
    write(root / changed, "changed")
    assert refreshed(root) == steps


@pytest.mark.parametrize(("lost", "steps"), [(".venv/bin/python", BOTH), (f"{NATIVE}/_core.abi3.so", ["build"])])
def test_a_lost_product_is_made_again(root, lost, steps):
    refreshed(root)
    (root / lost).unlink()
    assert refreshed(root) == steps


def test_a_file_that_was_only_touched_repeats_nothing(root):
    refreshed(root)
    os.utime(root / "requirements.lock", (0, 0))
    assert refreshed(root) == []


def test_a_moved_checkout_is_set_up_again(root):
    refreshed(root)
    assert refreshed(root.rename(root.with_name("moved"))) == BOTH


def test_a_failed_step_is_tried_again_without_the_one_before_it(root):
    launcher = load(root)
    launcher.build = lambda: sys.exit("no compiler")
    with pytest.raises(SystemExit):
        launcher.refresh()
    assert refreshed(root) == ["build"]


def test_arguments_input_and_status_pass_through_in_silence(root):
    refreshed(root)
    done = launch(root, "encrypt", "a b.pdf")
    assert (done.returncode, done.stdout, done.stderr) == (3, "ciphergauge|encrypt|a b.pdf|data", "")


def test_the_word_test_starts_pytest(root):
    refreshed(root)
    said = launch(root, "test", "-k", "x").stdout
    assert said.startswith("python|-m|pytest|")
    assert said.endswith("|-k|x|data")
