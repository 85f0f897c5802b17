"""Folders that hold more than ordinary files."""

import os
import socket
from pathlib import Path

import pytest

from tests.cli.inputs import KEY
from tests.faults.causes import encrypted, files_in
from tests.systems import HAS_SYMLINKS, ON_WINDOWS, needs_symlinks

FILES = {"top.txt": b"top", "deep/er/low.txt": b"low", "deep/nothing": b""}
LINKS = {"link": "../a.txt", "dangling": "gone", "loop": "loop", "deep/up": ".."} if HAS_SYMLINKS else {}
SPECIAL = [] if ON_WINDOWS else ["pipe", "socket"]
SKIPPED = [*LINKS, *SPECIAL, "earlier.encrypted", "renamed", "pasted.txt"]


@pytest.fixture(autouse=True)
def tree(cli, folder):
    for name in ("tree/deep/er", "tree/empty"):
        os.makedirs(name)
    earlier = {"earlier.encrypted": (), "renamed": (), "pasted.txt": ("--encoding", "base64")}
    for name, data in (FILES | {name: encrypted(cli, b"old", *flags) for name, flags in earlier.items()}).items():
        Path("tree", name).write_bytes(data)
    for name, target in LINKS.items():
        os.symlink(Path(target), Path("tree", name))
    if SPECIAL:
        os.mkfifo("tree/pipe")
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind("tree/socket")


def test_a_tree_is_mirrored_there_and_back_and_what_is_skipped_is_listed(cli):
    before = files_in("tree")
    status, out, err = cli("encrypt", "tree", *KEY, "-d", "out")
    assert status == 0
    assert [name for name in SKIPPED if str(Path("tree", name)) not in err] == []
    assert "3 of 3 files" in out
    assert f"{len(SKIPPED)} skipped" in out
    assert cli("decrypt", "out/tree", *KEY, "-d", "back", "--restore-name").status == 0
    assert files_in("back/tree") == FILES
    assert os.listdir("back/tree/empty") == []
    assert files_in("tree") == before


@pytest.mark.parametrize(
    "where", ["", "-d tree/out", "-d tree", pytest.param("-d tree/deep/up/out", marks=needs_symlinks)]
)
def test_a_second_run_encrypts_no_output_of_the_first(cli, where):
    for _ in range(2):
        runs = cli("encrypt", "tree", *KEY, *where.split(), "--json").json()
        assert sorted(run["input"] for run in runs) == sorted(str(Path("tree", name)) for name in FILES)


def test_a_file_reached_twice_is_encrypted_once(cli):
    runs = cli("encrypt", "tree", "tree/deep", "tree/top.txt", "./tree", *KEY, "--json").json()
    assert len(runs) == len(FILES)


def test_decrypting_takes_the_containers_whatever_their_names(cli):
    assert cli("decrypt", "tree", *KEY, "-d", "out").status == 0
    assert list(files_in("out").values()) == [b"old"] * 3


def test_a_container_that_lost_its_header_fails_and_is_not_skipped(cli):
    Path("tree/earlier.encrypted").write_bytes(bytes(200))
    runs = cli("verify", "tree", *KEY, "--json").json(4)
    assert [run["input"] for run in runs if run["outcome"] != "ok"] == [str(Path("tree/earlier.encrypted"))]


def test_a_folder_derives_its_key_once_in_each_direction(cli):
    for line in ("encrypt tree -d out", "decrypt out -d back"):
        runs = cli(*line.split(), "--password-env", "PASSWORD", "--json").json()
        assert [run["key_seconds"] > 0 for run in runs] == [True, False, False]
    assert len({data[24:40] for data in files_in("out").values()}) == 1
