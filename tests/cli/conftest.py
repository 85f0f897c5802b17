"""Runs the command line in a scratch folder: in this process where that will do, otherwise in a real one."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from ciphergauge.cli.main import run
from tests.cli.inputs import CONTENT, KEY, PASSWORD


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self, status=0):
        """Fails if standard output holds anything but one document."""
        assert self.status == status, self.err
        return json.loads(self.out)

    def refusal(self, status):
        """The error's line, which must come with a hint and nothing else."""
        assert (self.status, self.out) == (status, "")
        assert [line.partition(": ")[0] for line in self.err.splitlines()] == ["error", "hint"], self.err
        return self.err.splitlines()[0]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, holding a.txt. The variable PASSWORD holds the password."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PASSWORD", PASSWORD)
    Path("a.txt").write_bytes(CONTENT)
    return tmp_path


@pytest.fixture
def cli(capfd):
    def call(*arguments):
        capfd.readouterr()
        return Outcome(run(list(map(str, arguments))), *capfd.readouterr())

    return call


@pytest.fixture
def process():
    """With no terminal. Standard output is decoded as Latin-1, which keeps every byte."""

    def call(*arguments, stdin=b"", python=()):
        command = [sys.executable, *python, "-m", "ciphergauge", *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, start_new_session=True, timeout=120)
        return Outcome(done.returncode, done.stdout.decode("latin-1"), done.stderr.decode())

    return call


@pytest.fixture
def sealed(cli):
    """a.txt.encrypted, under KEY, with nothing logged."""
    assert cli("encrypt", "a.txt", *KEY, "--no-log").status == 0
    return Path("a.txt.encrypted")


@pytest.fixture
def damaged(sealed):
    data = bytearray(sealed.read_bytes())
    data[200] ^= 1
    Path("damaged.encrypted").write_bytes(data)
    return Path("damaged.encrypted")
