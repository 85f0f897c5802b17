"""The testbed carries real traffic, and leaves nothing behind however it ends."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.judges import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="namespaces are Linux's")

SCRIPT = """
import select, sys
from benchmarks import testbed, testbed_gateway, testbed_namespaces
with testbed_namespaces.joined() as ends, testbed_gateway.tunnelled(ends, testbed.LINK.suites[2], testbed.LINK):
    print(ends[0].name, ends[1].name, ends[0].run("ping", "-c1", ends[1].address).count(" 1 received"), flush=True)
    while not select.select([0], [], [], 0.1)[0]:  # a read would miss a signal that came just before it
        pass
    if sys.stdin.readline():
        raise RuntimeError
"""


def ip(*words: str) -> str:
    return subprocess.run(["ip", *words], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("ending", ["end", "error", "SIGINT", "SIGTERM"])
def test_a_ping_gets_through_and_nothing_is_left(ending):
    from benchmarks.testbed_namespaces import obstacle

    if reason := obstacle():
        pytest.skip(reason)
    need(shutil.which("ip") and shutil.which("ping"), "iproute2 and ping are not installed")
    before, pipe, root = ip("-brief", "address"), subprocess.PIPE, Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", SCRIPT], stdin=pipe, stdout=pipe, text=True, cwd=root) as testbed:
        *names, answered = testbed.stdout.readline().split()
        gateways = [int(pid) for name in names for pid in ip("netns", "pids", name).split()]
        assert (answered, len(gateways), ip("-brief", "address")) == ("1", 2, before)
        if ending.startswith("SIG"):
            testbed.send_signal(signal.Signals[ending])
        else:
            testbed.communicate("fail\n" if ending == "error" else "")
        assert (testbed.wait(30) == 0) == (ending == "end")
    assert not set(names) & set(ip("netns", "list").split())
    assert not any(os.path.exists(f"/proc/{pid}") for pid in gateways)
