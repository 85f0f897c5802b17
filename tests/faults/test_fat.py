"""A real file system with neither nameless files nor hard links."""

import os
import signal
from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY
from tests.faults.causes import LONG, ONE_THREAD, PATIENCE, decrypted, feed, files_in, finish


def half_done(start, output, *flags):
    child = start("encrypt", "-", *KEY, *ONE_THREAD, "-o", output, *flags)
    feed(child, LONG)
    return child


def test_outputs_are_written_numbered_and_overwritten_without_links(cli, stick):
    with pytest.raises(OSError, match="not supported"):
        os.open(stick, os.O_TMPFILE | os.O_WRONLY)
    for flags in ((), (), ("--overwrite",)):
        assert cli("encrypt", "a.txt", *KEY, "-d", stick, *flags).status == 0
    with pytest.raises(OSError, match=r"not (permitted|supported|implemented)"):
        os.link(stick / "a.txt.encrypted", stick / "link")
    found = {path.name: decrypted(cli, path) for path in stick.iterdir()}
    assert found == {"a.txt.encrypted": CONTENT, "a (2).txt.encrypted": CONTENT}


def test_a_kill_leaves_one_hidden_file_which_the_next_run_removes(cli, start, stick):
    (stick / "old").write_bytes(CONTENT)
    child = half_done(start, stick / "old", "--overwrite")
    child.kill()
    child.wait(PATIENCE)
    (leftover,) = set(os.listdir(stick)) - {"old"}
    assert leftover.startswith(".")
    assert cli("encrypt", "a.txt", *KEY, "-d", stick).status == 0
    assert sorted(os.listdir(stick)) == ["a.txt.encrypted", "old"]
    assert (stick / "old").read_bytes() == CONTENT


def test_a_cancellation_leaves_not_even_a_hidden_file(start, stick):
    child = half_done(start, stick / "new")
    assert len(os.listdir(stick)) == 1
    child.send_signal(signal.SIGTERM)
    assert child.wait(PATIENCE) == 130
    assert os.listdir(stick) == []


def test_the_hidden_file_of_a_live_run_is_not_removed(cli, start, stick):
    child = half_done(start, stick / "slow")
    (hidden,) = os.listdir(stick)
    assert cli("encrypt", "a.txt", *KEY, "-d", stick).status == 0
    assert sorted(os.listdir(stick)) == [hidden, "a.txt.encrypted"]
    assert finish(child).status == 0
    assert decrypted(cli, stick / "slow") == LONG


def test_a_file_that_takes_the_name_meanwhile_is_not_replaced(start, stick):
    child = half_done(start, stick / "new")
    (stick / "new").write_bytes(CONTENT)
    assert "already exists" in finish(child).refusal(1)
    assert files_in(stick) == {"new": CONTENT}


def test_filling_it_is_a_clean_refusal_and_the_old_file_is_whole(cli, stick):
    Path("long").write_bytes(LONG * 4)
    (stick / "old").write_bytes(CONTENT)
    assert "cannot write" in cli("encrypt", "long", *KEY, "-o", stick / "old", "--overwrite").refusal(1)
    assert files_in(stick) == {"old": CONTENT}


@pytest.mark.parametrize("flags", [(), ("--overwrite",)], ids=["plainly", "overwriting"])
def test_names_that_differ_only_in_case_are_both_kept(cli, stick, flags):
    Path("A.TXT").write_bytes(b"capitals")
    assert cli("encrypt", "a.txt", "A.TXT", *KEY, "-d", stick, *flags).status == 0
    assert sorted(decrypted(cli, path) for path in stick.iterdir()) == [CONTENT, b"capitals"]


def test_the_input_spelt_in_another_case_is_not_overwritten(cli, stick):
    (stick / "a.txt").write_bytes(CONTENT)
    outcome = cli("encrypt", stick / "a.txt", *KEY, "-o", stick / "A.TXT", "--overwrite")
    assert "the input itself" in outcome.refusal(1)
    assert files_in(stick) == {"a.txt": CONTENT}
