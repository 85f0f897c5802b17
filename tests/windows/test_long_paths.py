"""Paths past 260 characters, on a PC that keeps Windows' usual limit."""

import errno
import io
import os
from pathlib import Path

import pytest

from ciphergauge.files.saving import save
from tests.cli.inputs import CONTENT, KEY
from tests.systems import only_on_windows

pytestmark = only_on_windows

DEEP = Path(*["d" * 90] * 3)


def literal(path):
    return Path(f"\\\\?\\{path.absolute()}")


@pytest.fixture(autouse=True)
def usual_limit(monkeypatch):
    """Wine has no limit, and a PC may have had it lifted."""

    def limited(call):
        def checked(*arguments, **options):
            for path in (os.fspath(each) for each in arguments if isinstance(each, str | Path)):
                if not path.startswith("\\\\?\\") and len(os.path.abspath(path)) >= 260:
                    raise FileNotFoundError(errno.ENOENT, "The path is too long", path)
            return call(*arguments, **options)

        return checked

    for name in ("stat", "lstat", "open", "mkdir", "scandir", "listdir", "rename", "replace", "unlink"):
        monkeypatch.setattr(os, name, limited(getattr(os, name)))
    for name in ("FileIO", "open"):
        monkeypatch.setattr(io, name, limited(getattr(io, name)))


@pytest.fixture
def deep(folder):
    literal(DEEP).mkdir(parents=True)
    literal(DEEP / "x").write_bytes(CONTENT)
    return DEEP


def test_a_deep_file_comes_back_and_its_path_is_shown_as_usual(cli, deep):
    (run,) = cli("encrypt", deep / "x", *KEY, "--json").json()
    assert run["output"] == str(deep.absolute() / "x.encrypted")
    assert cli("decrypt", run["output"], *KEY, "-o", deep / "back").status == 0
    assert literal(deep / "back").read_bytes() == CONTENT


def test_a_deep_tree_is_mirrored_there_and_back(cli, deep):
    assert cli("encrypt", deep.parts[0], *KEY, "-d", "out").status == 0
    assert cli("decrypt", "out" / Path(deep.parts[0]), *KEY, "-d", "back", "--restore-name").status == 0
    assert literal("back" / deep / "x").read_bytes() == CONTENT


def test_a_deep_input_is_not_overwritten(cli, deep):
    assert "the input itself" in cli("encrypt", deep / "x", *KEY, "-o", deep / "x", "--overwrite").refusal(1)


@pytest.mark.parametrize("length", [218, 230, 245])
def test_a_file_just_within_the_limit_has_room_for_its_output(cli, folder, length):
    place = folder / ("d" * (length - len(str(folder)) - 1))
    place.mkdir()
    (place / "x.txt").write_bytes(CONTENT)
    assert cli("encrypt", place / "x.txt", *KEY).status == 0
    assert sorted(os.listdir(place)) == ["x.txt", "x.txt.encrypted"]


def test_a_history_is_saved_and_imported_there(cli, deep):
    cli("encrypt", "a.txt", *KEY)
    assert cli("history", "--export", "runs.csv").status == 0
    save(deep / "runs.csv", Path("runs.csv").read_bytes())
    assert cli("history", "--import", deep / "runs.csv").status == 0
