"""The facts about this machine that are stored with each run."""

import functools
import os
import sys
from typing import NamedTuple

MAX_THREADS = 64
MAX_DEFAULT_THREADS = 4


class Machine(NamedTuple):
    name: str
    processor: str
    cores: int


def _processor() -> str:
    if sys.platform == "linux":
        try:
            with open("/proc/cpuinfo", encoding="utf-8", errors="replace") as facts:
                for line in facts:
                    if line.startswith("model name"):
                        return line.partition(":")[2].strip()
        except OSError:
            pass
    import platform

    return platform.processor() or platform.machine()


@functools.cache
def this_machine() -> Machine:
    name = os.environ.get("COMPUTERNAME", "") if sys.platform == "win32" else os.uname().nodename
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return Machine(name, _processor(), cores or 1)


def default_threads() -> int:
    return min(this_machine().cores, MAX_DEFAULT_THREADS)
