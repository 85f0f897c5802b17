"""Two network namespaces joined by a veth pair, which are removed however the work ends.

Every interface is made inside them, so it goes with them, and the machine's own network is never touched.
"""

import contextlib
import os
import secrets
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

WIRE, TUN = "wire", "tunnel"
_ROOT = Path(__file__).resolve().parent.parent


class Namespace(NamedTuple):
    name: str
    address: str  # of its TUN device

    def ip(self, command: str) -> None:
        subprocess.run(["ip", "-n", self.name, *command.split()], check=True)

    def run(self, *command: object) -> str:
        done = subprocess.run(self._inside(*command), capture_output=True, text=True, timeout=60, check=False)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed in the testbed: {done.stderr}{done.stdout}")
        return done.stdout

    @contextlib.contextmanager
    def running(self, *command: object) -> Iterator["subprocess.Popen[bytes]"]:
        """A process that outlived the block would keep the namespace alive. Ctrl+C reaches it only through us."""
        pipe = subprocess.PIPE
        with subprocess.Popen(self._inside(*command), stdin=pipe, stdout=pipe, cwd=_ROOT, process_group=0) as process:
            try:
                yield process
            finally:
                process.kill()

    def _inside(self, *command: object) -> list[str]:
        return ["ip", "netns", "exec", self.name, *map(str, command)]


def obstacle() -> str:
    """Why there can be no testbed here, or nothing."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "the testbed needs Linux and root"
    return "" if os.path.exists("/dev/net/tun") else "the testbed needs /dev/net/tun"


@contextlib.contextmanager
def _on_signals(handler: Callable[[int, object], None] | signal.Handlers) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def _leave(number: int, frame: object) -> None:
    raise SystemExit(128 + number)


@contextlib.contextmanager
def joined() -> Iterator[tuple[Namespace, Namespace]]:
    prefix = f"ciphergauge-{os.getpid()}-{secrets.token_hex(4)}"
    near, far = Namespace(f"{prefix}-near", "2001:db8:1::1"), Namespace(f"{prefix}-far", "2001:db8:1::2")
    with _on_signals(_leave):
        try:
            for each in (near, far):
                subprocess.run(["ip", "netns", "add", each.name], check=True)
            near.ip(f"link add {WIRE} type veth peer name {WIRE} netns {far.name}")
            for each in (near, far):
                each.ip(f"tuntap add {TUN} mode tun")
                for device in (WIRE, TUN):
                    each.ip(f"link set {device} addrgenmode none")
                each.ip(f"link set {WIRE} up")
                each.ip(f"link set {TUN} mtu 1400 up")  # room for the outer header and any suite's ESP
                each.ip(f"address add {each.address}/64 dev {TUN} nodad")
            yield near, far
        finally:
            with _on_signals(signal.SIG_IGN):
                for each in (near, far):
                    if Path("/run/netns", each.name).exists():
                        subprocess.run(["ip", "netns", "delete", each.name], check=False)
