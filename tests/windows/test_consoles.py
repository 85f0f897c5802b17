"""Code pages, the device NUL, and a shell that expands nothing."""

import subprocess
from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY
from tests.faults.causes import COMMAND, PATIENCE
from tests.systems import only_on_windows

NAME = "résumé 論文 🔐.txt"


def test_a_pipe_gets_names_whole_in_utf_8(process):
    Path(NAME).write_bytes(CONTENT)
    status, out, err = process("encrypt", NAME, f"no {NAME}", *KEY)
    assert (status, NAME.encode() in out.encode("latin-1"), f"no {NAME}" in err) == (1, True, True)


@pytest.mark.parametrize("code_page", ["cp437", "cp1252", "cp932", "ascii"])
def test_what_a_chosen_code_page_lacks_is_escaped(process, monkeypatch, code_page):
    monkeypatch.setenv("PYTHONIOENCODING", code_page)
    Path(NAME).write_bytes(CONTENT)
    status, out, _ = process("encrypt", NAME, *KEY)
    assert (status, "\\U0001f510.txt" in out) == (0, True)


def test_line_ends_and_ctrl_z_pass_through_pipes_unchanged(process):
    content = b"one\ntwo\r\n\x1athree"
    container = process("encrypt", "-", *KEY, stdin=content).out.encode("latin-1")
    assert process("decrypt", "-", *KEY, stdin=container).out.encode("latin-1") == content


@pytest.mark.parametrize(("flags", "status"), [((), 2), ((*KEY, "-o", "-"), 0)], ids=["prompt", "binary output"])
def test_the_null_device_is_not_taken_for_a_terminal(flags, status):
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [*COMMAND, "encrypt", "a.txt", *flags]
    assert subprocess.call(command, start_new_session=True, timeout=PATIENCE, **nowhere) == status


@only_on_windows
def test_wildcards_are_expanded_and_brackets_and_variables_are_not(process):
    for name in ("x[1].md", "x1.md", "%PASSWORD%", "$PASSWORD", "b.txt"):
        Path(name).write_bytes(CONTENT)
    runs = process("encrypt", "x[1].md", "%PASSWORD%", "$PASSWORD", "*.txt", *KEY, "--json").json()
    assert [run["input"] for run in runs] == ["x[1].md", "%PASSWORD%", "$PASSWORD", "a.txt", "b.txt"]
