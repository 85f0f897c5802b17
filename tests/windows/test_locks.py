"""Files that another program has open."""

import ctypes
import os
import threading
from pathlib import Path

from ciphergauge.files.temporary import TemporaryFile, sweep
from tests.cli.inputs import CONTENT, KEY
from tests.faults.causes import decrypted, files_in
from tests.systems import only_on_windows

pytestmark = only_on_windows


def held_alone(name):
    """As Word and Excel hold a document."""
    no_sharing = 0x10
    descriptor = ctypes.c_int()
    assert ctypes.CDLL("ucrtbase")._wsopen_s(ctypes.byref(descriptor), name, os.O_RDWR, no_sharing, 0) == 0
    return open(descriptor.value, "rb")


def test_a_locked_input_is_named_and_the_rest_are_done(cli):
    Path("b.txt").write_bytes(CONTENT)
    with held_alone("a.txt"):
        status, _, err = cli("encrypt", "a.txt", "b.txt", *KEY)
    assert (status, "a.txt: cannot be read" in err, "other program" in err) == (1, True, True)
    assert sorted(os.listdir()) == ["a.txt", "b.txt", "b.txt.encrypted"]


def test_an_output_that_is_open_elsewhere_is_refused_and_stays_whole(cli):
    Path("old").write_bytes(b"precious")
    with open("old", "rb"):
        assert "open in another program" in cli("encrypt", "a.txt", *KEY, "-o", "old", "--overwrite").refusal(1)
    assert files_in() == {"a.txt": CONTENT, "old": b"precious"}


def test_an_output_that_a_scanner_holds_for_a_moment_is_replaced(cli, monkeypatch):
    Path("old").write_bytes(b"stale")
    replace = os.replace
    with open("old", "rb") as held:
        letting_go = threading.Timer(0.1, held.close)

        def replace_and_start_the_clock(*paths):
            try:
                replace(*paths)
            finally:
                if letting_go.ident is None:
                    letting_go.start()

        monkeypatch.setattr(os, "replace", replace_and_start_the_clock)
        assert cli("encrypt", "a.txt", *KEY, "-o", "old", "--overwrite").status == 0
    assert decrypted(cli, "old") == CONTENT


def test_a_sweep_spares_a_live_file_even_between_two_tries_at_a_name(folder):
    Path(".ciphergauge-0123456789abcdef.tmp").write_bytes(b"of a killed run")
    live = TemporaryFile(folder)
    live.file.write(b"whole")
    try:
        live.name_as(folder / "a.txt", replace=False)
    except FileExistsError:
        sweep(folder, lambda _: False)
        live.name_as(folder / "b.txt", replace=False)
    live.close()
    assert files_in() == {"a.txt": CONTENT, "b.txt": b"whole"}
