"""Installs the peers, from Debian's packages."""

import ctypes.util
import os
import shutil
import subprocess

_PROGRAMS = {"time": "time", "age": "age", "gpg": "gnupg", "openssl": "openssl"}
_PROGRAMS |= {"ip": "iproute2", "iperf3": "iperf3", "ping": "iputils-ping"}  # the testbed's
_LIBRARIES = {"gcrypt": "libgcrypt20"}


def install_missing() -> None:
    missing = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    missing += [package for library, package in _LIBRARIES.items() if not ctypes.util.find_library(library)]
    if not missing:
        return
    if not shutil.which("apt-get"):
        raise SystemExit(f"Install these first: {' '.join(missing)}")
    apt = [*([] if os.geteuid() == 0 else ["sudo"]), "apt-get", "-qq"]
    for arguments in (["update"], ["install", "-y", "--no-install-recommends", *missing]):
        subprocess.run([*apt, *arguments], check=True, stdout=subprocess.DEVNULL)
