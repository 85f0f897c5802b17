"""strongSwan's daemon in a network namespace of its own, at the far end of a TUN device.

The namespace has no name. One thread enters it and starts every process, so it goes when they do, however they end.
The daemon's ESP is in user space, where it is always inside UDP on port 4500 (RFC 3948).
"""

import ctypes
import os
import select
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from ipaddress import IPv6Address, IPv6Network
from pathlib import Path

from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from ciphergauge.netlab.ike.credentials import SharedKey
from ciphergauge.netlab.ipv6 import UDP, Datagram, Packet
from tests.judges import need

OURS, THEIRS = IPv6Address("2001:db8::1"), IPv6Address("2001:db8::2")
OUR_NETWORK, THEIR_NETWORK = IPv6Network("2001:db8:1::/64"), IPv6Network("2001:db8:2::/64")
PATIENCE = 20

_CHARON, _PLUGINS = Path("/usr/lib/ipsec/charon"), Path("/usr/lib/ipsec/plugins")
_LOADED = "random nonce openssl gcrypt hmac kdf pem pkcs1 pkcs8 x509 kernel-libipsec kernel-netlink socket-default vici"
_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
_CLONE_NEWNET, _TUNSETIFF, _TUN_WITHOUT_PREFIX = 0x40000000, 0x400454CA, 0x1001
_SETTINGS = """
charon {{
  load = {loaded}
  accept_private_algs = yes
  routing_table = 0
  plugins {{
    vici {{
      socket = unix://{home}/vici
    }}
  }}
  filelog {{
    stderr {{
      default = 1
      flush_line = yes
    }}
  }}
}}
swanctl {{
  load = pem pkcs1 pkcs8 x509 openssl
  socket = unix://{home}/vici
}}
"""
_CONNECTION = """
connections {{
  lab {{
    version = 2
    mobike = no
    local_addrs = {theirs}
    remote_addrs = {ours}
    proposals = {ike}
    local {{
      auth = {auth}
      id = {credentials.name}
    }}
    remote {{
      auth = {auth}
      id = {credentials.peer_name}
    }}
    children {{
      lab {{
        local_ts = {their_network}
        remote_ts = {our_network}
        esp_proposals = {esp}
      }}
    }}
  }}
}}
"""


class StrongSwan:
    def __init__(self, home, thread, stack):
        self._home, self._thread, self._stack = home, thread, stack
        self._environment = {"PATH": _PATH, "STRONGSWAN_CONF": f"{home}/strongswan.conf", "SWANCTL_DIR": str(home)}
        self._tun = stack.enter_context(thread.submit(open, "/dev/net/tun", "r+b", 0).result())
        import fcntl  # Windows has none, and must get as far as skipping

        fcntl.ioctl(self._tun, _TUNSETIFF, struct.pack("16sH22x", b"lab", _TUN_WITHOUT_PREFIX))
        for device, address in (("lo", f"{THEIR_NETWORK[1]}/128"), ("lab", f"{THEIRS}/64")):
            self._run("ip", "link", "set", device, "up")
            self._run("ip", "address", "add", address, "dev", device, "nodad")
        (home / "strongswan.conf").write_text(_SETTINGS.format(home=home, loaded=_LOADED))
        daemon = self._start("unshare", "--mount", "sh", "-c", f"mount -t tmpfs tmpfs /run && exec {_CHARON}")
        deadline = time.monotonic() + PATIENCE
        while "worker threads" not in self.log:
            assert daemon.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.02)

    @property
    def log(self):
        return (self._home / "log").read_text(errors="replace")

    def _start(self, *command):
        with (self._home / "log").open("a") as log:
            command = ("setpriv", "--pdeathsig", "KILL", *command)
            started = self._thread.submit(subprocess.Popen, command, env=self._environment, stdout=log, stderr=log)
            process = self._stack.enter_context(started.result())
        self._stack.callback(process.kill)
        return process

    def _run(self, *command):
        assert self._start(*command).wait(PATIENCE) == 0, self.log

    def _write(self, name, data):
        (self._home / name).parent.mkdir(exist_ok=True)
        (self._home / name).write_bytes(data)

    def configure(self, ike, esp, credentials):
        """With proposals as strongSwan spells them, and the credentials that are to be its own."""
        shared = isinstance(credentials, SharedKey)
        places = {"ours": OURS, "theirs": THEIRS, "our_network": OUR_NETWORK, "their_network": THEIR_NETWORK}
        text = _CONNECTION.format(
            ike=ike, esp=esp, auth="psk" if shared else "pubkey", credentials=credentials, **places
        )
        if shared:
            text += f"secrets {{\n ike {{\n secret = 0x{credentials.key.hex()}\n }}\n}}\n"
        else:
            self._write("x509ca/authority.pem", credentials.authority.public_bytes(Encoding.PEM))
            self._write("x509/own.pem", credentials.certificate.public_bytes(Encoding.PEM))
            self._write(
                "ecdsa/own.pem", credentials.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
            )
            text = text.replace("    local {\n", "    local {\n      certs = own.pem\n")
        self._write("swanctl.conf", text.encode())
        self._run("swanctl", "--load-all", "--noprompt")

    def initiate(self):
        """The process, which ends with 0 once strongSwan has its child SA."""
        return self._start("swanctl", "--initiate", "--child", "lab")

    def send(self, port, data):
        self._tun.write(Datagram(port, port, data).packet(OURS, THEIRS).pack())

    def receive(self):
        """The next datagram's port and data."""
        while select.select([self._tun], [], [], PATIENCE)[0]:
            packet = Packet.parse(self._tun.read(65535))
            if packet.protocol == UDP:
                datagram = Datagram.of(packet)
                return datagram.destination_port, datagram.data
        raise AssertionError(f"strongSwan is silent:\n{self.log}")


@contextmanager
def strongswan():
    need(sys.platform == "linux", "namespaces are Linux's")
    need(Path("/dev/net/tun").exists() and os.geteuid() == 0, "strongSwan needs root and TUN devices")
    files = [_CHARON, *(_PLUGINS / f"libstrongswan-{name}.so" for name in _LOADED.split())]
    programs = [shutil.which(name, path=_PATH) for name in ("swanctl", "ip", "unshare", "setpriv")]
    need(all(programs) and all(map(Path.exists, files)), "strongSwan, its plugins or iproute2 is not installed")
    with ExitStack() as stack:
        # A socket's path must be short, which pytest's are not.
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="swan")))
        thread = stack.enter_context(ThreadPoolExecutor(1))
        need(thread.submit(ctypes.CDLL(None).unshare, _CLONE_NEWNET).result() == 0, "no network namespace can be made")
        yield StrongSwan(home, thread, stack)
