"""Odd names, odd outputs, permissions and races."""

import os
import stat
from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY
from tests.faults.causes import LONG, ONE_THREAD, decrypted, feed, files_in, finish, unprivileged
from tests.judges import need
from tests.systems import HAS_SYMLINKS, needs_fifos, needs_modes, needs_symlinks, not_on_windows

PLAIN_NAMES = ["two words", "café", "🔐", "-n", ".hidden", "100%s", "#1", "bare", "x.tar.gz", "x.ENCRYPTED"]
MARKUP = ["=1+1", "<b>x", "[red]x", "$x$"]
UNPRINTABLE = ["one\ntwo", "one\x1b[2Jtwo", "one\udcfftwo"]
NOT_FOR_WINDOWS = ["<b>x", *UNPRINTABLE]
ODD_NAMES = [
    pytest.param(name, marks=[not_on_windows("Windows allows no such name")] if name in NOT_FOR_WINDOWS else [])
    for name in PLAIN_NAMES + MARKUP + UNPRINTABLE
]


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_an_odd_name_comes_back_and_is_shown_and_logged_readably(cli, name):
    Path(name).write_bytes(CONTENT)
    there = cli("encrypt", *KEY, "--", name)
    back = cli("decrypt", *KEY, "--restore-name", "-d", "back", "--", f"{name}.encrypted")
    assert (there.status, back.status) == (0, 0)
    assert files_in("back") == {name: CONTENT}
    logged = cli("history", "--json").json()[0]["input"]
    assert logged.isprintable()
    assert (logged[:3], logged[-3:]) == ("one", "two") if name in UNPRINTABLE else logged == name
    assert logged in there.out
    assert logged in cli("history").out


@pytest.mark.parametrize("stem", ["x" * 248, "é" * 124, "🔐" * 62], ids=["ascii", "accents", "emoji"])
def test_a_255_byte_name_is_shortened_between_characters_with_a_notice(cli, stem):
    Path(f"{stem}.tar.gz").write_bytes(CONTENT)
    for _ in range(2):
        status, _, err = cli("encrypt", f"{stem}.tar.gz", *KEY, "-d", "out")
        assert (status, "shortened" in err) == (0, True)
    endings = sorted(name.lstrip(stem[0]) for name in os.listdir("out"))
    assert endings == [" (2).tar.gz.encrypted", ".tar.gz.encrypted"]
    assert [decrypted(cli, path) for path in Path("out").iterdir()] == [CONTENT] * 2


@pytest.mark.parametrize(
    "output",
    ["a.txt", "sub/../a.txt", "hard", *(pytest.param(name, marks=needs_symlinks) for name in ("soft", "here/a.txt"))],
)
def test_the_input_is_not_overwritten_by_any_spelling(cli, output):
    os.mkdir("sub")
    if HAS_SYMLINKS:
        os.symlink("a.txt", "soft")
        os.symlink(".", "here", target_is_directory=True)
    os.link("a.txt", "hard")
    assert "the input itself" in cli("encrypt", "a.txt", *KEY, "-o", output, "--overwrite").refusal(1)
    assert files_in() == {"a.txt": CONTENT, "hard": CONTENT}


def test_standard_output_appended_to_the_input_is_refused(start):
    with open("a.txt", "ab") as same:
        assert "the input itself" in finish(start("encrypt", "a.txt", *KEY, "-o", "-", stdout=same)).refusal(1)
    assert files_in() == {"a.txt": CONTENT}


@pytest.mark.parametrize("flags", [(), ("--overwrite",)], ids=["plainly", "overwriting"])
@needs_fifos
def test_a_named_pipe_is_written_to_and_stays_a_pipe(cli, sealed, flags):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert cli("decrypt", sealed, *KEY, "-o", "pipe", *flags).status == 0
        assert reader.read() == CONTENT
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(("minor", "status", "cause"), [(3, 0, ""), (7, 1, "is full")], ids=["null", "full"])
def test_a_device_is_written_to_and_stays_a_device(cli, small_disk, minor, status, cause):
    device = small_disk / "device"  # a copy, so that a failure cannot replace the machine's own
    try:
        os.mknod(device, stat.S_IFCHR | 0o600, os.makedev(1, minor))
    except PermissionError:
        need(False, "devices cannot be made")
    outcome = cli("encrypt", "a.txt", *KEY, "-o", device, "--overwrite")
    assert (outcome.status, cause in outcome.err) == (status, True)
    assert [path.is_char_device() for path in small_disk.iterdir()] == [True]


def test_two_processes_racing_for_one_name_both_keep_their_output(cli, start):
    contents = []
    for name in "ab":
        os.mkdir(name)
        contents.append(LONG + name.encode())
        Path(name, "same").write_bytes(contents[-1])
    racers = [start("encrypt", f"{name}/same", *KEY, "-d", "out") for name in "ab"]
    assert [finish(racer).status for racer in racers] == [0, 0]
    assert sorted(os.listdir("out")) == ["same (2).encrypted", "same.encrypted"]
    assert sorted(decrypted(cli, path) for path in Path("out").iterdir()) == contents


def test_leave_to_overwrite_a_name_is_no_leave_to_overwrite_its_numbered_neighbour(cli):
    for folder in ("a", "b", "out"):
        os.mkdir(folder)
    for name in ("a/same", "b/same", "out/same (2).encrypted"):
        Path(name).write_text(name)
    assert cli("encrypt", "a/same", "b/same", *KEY, "-d", "out", "--overwrite").status == 0
    assert Path("out/same (2).encrypted").read_bytes() == b"out/same (2).encrypted"
    assert decrypted(cli, "out/same (3).encrypted") == b"b/same"


def test_of_two_processes_given_one_output_the_later_is_refused(cli, start):
    first, second = (start("encrypt", "-", *KEY, *ONE_THREAD, "-o", "same") for _ in range(2))
    feed(first, LONG)
    feed(second, LONG[::-1])
    assert finish(first).status == 0
    assert "already exists" in finish(second).refusal(1)
    assert decrypted(cli, "same") == LONG


@needs_modes
def test_unreadable_files_and_folders_are_named_and_the_rest_are_done(cli, start):
    Path("tree/shut").mkdir(parents=True)
    for name in ("a", "barred", "c", "shut/d"):
        Path("tree", name).write_bytes(CONTENT)
    os.chmod("tree/barred", 0)
    os.chmod("tree/shut", 0)
    status, out, err = finish(start("encrypt", "tree", *KEY, "-d", "out", under=unprivileged()))
    os.chmod("tree/shut", 0o700)
    assert (status, "2 failed" in out) == (1, True)
    errors = [line for line in err.splitlines() if line.startswith("error: ")]
    assert [line.split(": ")[1] for line in errors] == ["tree/barred", "tree/shut"]
    assert all("permission denied" in line.lower() for line in errors)
    assert sorted(files_in("out")) == ["tree/a.encrypted", "tree/c.encrypted"]
    assert decrypted(cli, "out/tree/c.encrypted") == CONTENT


@pytest.mark.parametrize("where", ["", "-d locked/new", "-o locked/old --overwrite"])
@needs_modes
def test_a_read_only_folder_is_a_clean_refusal(start, where):
    os.mkdir("locked")
    for name in ("input", "old"):
        Path("locked", name).write_bytes(CONTENT)
    os.chmod("locked", 0o500)
    outcome = finish(start("encrypt", "locked/input", *KEY, *where.split(), under=unprivileged()))
    os.chmod("locked", 0o700)
    assert "permission denied" in outcome.refusal(1).lower()
    assert files_in("locked") == {"input": CONTENT, "old": CONTENT}
