"""The key search: each kernel against a Python loop that makes a cipher object for each key, then two threads."""

import functools
import importlib
import statistics
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import PathFinder
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest import mock

import psutil
from Crypto.Cipher import AES, DES, Blowfish

from benchmarks.report import Report
from benchmarks.timing import Ratio, interleaved
from ciphergauge import units
from ciphergauge.bruteforce.challenge import Challenge
from ciphergauge.bruteforce.search import search
from ciphergauge.ciphers.catalogue import BY_NAME
from ciphergauge.native import _core

ROUNDS, THREAD_ROUNDS = 60, 21
LOOP_BITS = 10
KERNEL_SECONDS, THREAD_SECONDS = 0.01, 0.4  # the least that a turn lasts on one core
TWO_THREADS_TARGET = 1.7


@functools.cache
def twofish() -> Any:
    """PyPI's `twofish` finds its library with the `imp` module, which Python 3.12 removed."""
    library = PathFinder.find_spec("_twofish")
    imp = SimpleNamespace(find_module=lambda _: (None, library and library.origin))
    with mock.patch.dict(sys.modules, imp=imp):
        return importlib.import_module("twofish")


class Case(NamedTuple):
    cipher: str
    bits: int
    encrypt: Callable[[bytes, bytes], bytes]  # the peer: one block under a new key
    targets: Mapping[str, float]


CASES = (
    Case(
        "aes",
        128,
        lambda key, block: AES.new(key, AES.MODE_ECB).encrypt(block),
        {"aesni": 1000, "vaes": 2000, "vaes512": 2000},
    ),
    Case("twofish", 128, lambda key, block: twofish().Twofish(key).encrypt(block), {"portable": 12}),
    Case("blowfish", 128, lambda key, block: Blowfish.new(key, Blowfish.MODE_ECB).encrypt(block), {"portable": 3}),
    Case(
        "des",
        56,
        lambda key, block: DES.new(key, DES.MODE_ECB).encrypt(block),
        {"portable": 300, "avx2": 300, "avx512": 300},
    ),
)


def python_loop(case: Case, challenge: Challenge) -> Callable[[], int | None]:
    """Its keys are made beforehand, so that only the peer is timed."""
    keys = [challenge.key_at(place) for place in range(challenge.candidates)]
    encrypt, plaintext = case.encrypt, challenge.plaintext
    ciphertext = challenge.ciphertext[: len(plaintext)]
    return lambda: next((place for place, key in enumerate(keys) if encrypt(key, plaintext) == ciphertext), None)


def kernel_search(kernel: str, challenge: Challenge) -> Callable[[], int | None]:
    blocks = challenge.plaintext, challenge.ciphertext[: len(challenge.plaintext)]
    return functools.partial(
        _core.search, challenge.cipher.name, kernel, challenge.known, challenge.unknown_bits, *blocks
    )


def last_key(case: Case, unknown_bits: int) -> Challenge:
    """A challenge whose key is the last in its range: finding it shows that every key was tried."""
    return Challenge.planted(BY_NAME[case.cipher], case.bits, unknown_bits, (1 << unknown_bits) - 1)


def bits_lasting(seconds: float, case: Case, kernel: str) -> int:
    for bits in range(LOOP_BITS, 32):
        turn, began = kernel_search(kernel, last_key(case, bits)), time.thread_time()
        turn()
        if time.thread_time() - began >= seconds:
            break
    return bits


def median_rate(seconds_a_key: Sequence[float]) -> str:
    return units.quantity(1 / statistics.median(seconds_a_key))


def one_core(report: Report, case: Case) -> None:
    kernels = _core.search_kernels(case.cipher)[::-1]
    challenges = {kernel: last_key(case, bits_lasting(KERNEL_SECONDS, case, kernel)) for kernel in kernels}
    contestants = {kernel: kernel_search(kernel, challenge) for kernel, challenge in challenges.items()}
    challenges["loop"] = last_key(case, LOOP_BITS)
    contestants["loop"] = python_loop(case, challenges["loop"])
    for name, find in contestants.items():
        if find() != challenges[name].candidates - 1:
            raise SystemExit(f"{case.cipher}: {name} does not find the key")
    a_key = {
        name: [turn / challenges[name].candidates for turn in seconds]
        for name, seconds in interleaved(contestants, ROUNDS).items()
    }
    for kernel in kernels:
        ratio = Ratio.of(a_key["loop"], a_key[kernel])
        rates = median_rate(a_key[kernel]), median_rate(a_key["loop"])
        verdict = report.at_least(ratio.median, case.targets.get(kernel))
        report.row(challenges[kernel].title, kernel, *rates, ratio, verdict)


def two_threads(report: Report, case: Case, target: float | None) -> None:
    kernel = _core.search_kernels(case.cipher)[0]
    challenge = Challenge.unsolvable(BY_NAME[case.cipher], case.bits, bits_lasting(THREAD_SECONDS, case, kernel))
    contestants = {str(threads): functools.partial(search, challenge, threads, kernel=kernel) for threads in (1, 2)}
    one, two = (
        [turn / challenge.candidates for turn in seconds]
        for seconds in interleaved(contestants, THREAD_ROUNDS).values()
    )
    ratio = Ratio.of(one, two)
    report.row(
        challenge.title, kernel, median_rate(one), median_rate(two), ratio, report.at_least(ratio.median, target)
    )


def run(report: Report) -> None:
    heading = f"Key search on one core, keys a second, {ROUNDS} rounds"
    report.table(heading, "Cipher", "Kernel", "Speed", "Python loop", "Ratio", "Target")
    for case in CASES:
        one_core(report, case)

    real_cores = psutil.cpu_count(logical=False)
    heading = (
        f"Key search on two threads, keys a second, {THREAD_ROUNDS} rounds "
        f"(the system reports CPUs: {psutil.cpu_count()}, real cores: {real_cores or 'unknown'})"
    )
    report.table(heading, "Cipher", "Kernel", "One thread", "Two threads", "Ratio", "Target")
    for case in CASES:
        two_threads(report, case, TWO_THREADS_TARGET if (real_cores or 0) >= 2 else None)
