"""Names that Windows takes for devices, or quietly changes."""

import os
from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY
from tests.faults.causes import decrypted, encrypted, files_in
from tests.systems import only_on_windows

pytestmark = only_on_windows


def literal(name):
    return Path(f"\\\\?\\{os.getcwd()}\\{name}")


@pytest.mark.parametrize("name", ["nul.txt", "AUX.encrypted", "com1.x.y", "out.", "out ", "a.txt:x", "why?", "prn/x"])
def test_an_output_that_would_vanish_or_change_its_name_is_refused(cli, name):
    assert "Windows" in cli("encrypt", "a.txt", *KEY, "-o", name, "--overwrite").refusal(2)
    assert files_in() == {"a.txt": CONTENT}


@pytest.mark.parametrize("line", ["encrypt a.txt -d CON", "encrypt a.txt -d out."])
def test_so_is_such_a_folder(cli, line):
    assert "Windows" in cli(*line.split(), *KEY).refusal(2)
    assert os.listdir() == ["a.txt"]


def test_so_is_such_a_chart(cli):
    outcome = cli("estimate", "--chart", "nul.csv")
    assert (outcome.status, "for a device" in outcome.err) == (2, True)


def test_nul_itself_is_written_to(cli, sealed):
    assert cli("decrypt", sealed, *KEY, "-o", "NUL").status == 0
    assert sorted(os.listdir()) == ["a.txt", "a.txt.encrypted"]


@pytest.mark.parametrize(
    ("name", "restored"), [("CON", "_CON"), ("nul.txt", "_nul.txt"), ("a.txt.", "a.txt._"), ("a.txt ", "a.txt _")]
)
def test_a_name_from_another_system_is_restored_as_one_that_can_be_opened(cli, name, restored):
    literal(f"{name}.encrypted").write_bytes(encrypted(cli, b"from Linux"))
    status, _, err = cli("decrypt", f"{name}.encrypted", *KEY, "--restore-name", "--overwrite")
    assert (status, "underscore" in err) == (0, True), err
    assert (Path(restored).read_bytes(), Path("a.txt").read_bytes()) == (b"from Linux", CONTENT)


def test_each_oddly_named_file_in_a_folder_is_read_itself(cli):
    for name in ("tree", "tree\\aux"):
        literal(name).mkdir()
    for name in ("x", "x.", "nul", "aux\\y"):
        literal(f"tree\\{name}").write_text(name)
    assert cli("encrypt", "tree", *KEY, "-d", "out").status == 0
    assert {name: decrypted(cli, f"out/tree/{name}") for name in files_in("out/tree")} == {
        "x.encrypted": b"x",
        "x..encrypted": b"x.",
        "_nul.encrypted": b"nul",
        "_aux/y.encrypted": b"aux\\y",
    }
