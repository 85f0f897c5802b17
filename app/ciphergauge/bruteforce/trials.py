"""Times this machine at trying keys and passwords."""

import os
import statistics
import time
from collections.abc import Callable

from ciphergauge.bruteforce.challenge import Challenge
from ciphergauge.bruteforce.search import Outcome, search
from ciphergauge.ciphers.catalogue import BY_NAME, Cipher, Mode
from ciphergauge.ciphers.engine import load_engine
from ciphergauge.keys.derivation import derive
from ciphergauge.keys.methods import SHA256_BITS, KeyMethod, Recipe
from ciphergauge.keys.secret import Secret
from ciphergauge.progress import Part, Progress

ROUNDS = 5
ROUND_SECONDS = 0.03
SEARCH_SECONDS = 0.2
_ENOUGH_BITS = 40


def timed_search(cipher: Cipher, bits: int, progress: Progress, threads: int | None, kernel: str | None) -> Outcome:
    challenge = Challenge.unsolvable(cipher, bits, min(bits, _ENOUGH_BITS))
    return search(challenge, threads, Part(progress, counts=False), kernel, SEARCH_SECONDS)


def _rate(try_one: Callable[[int], object], progress: Progress) -> float:
    """The median of several rounds, after one try to warm up."""
    try_one(0)
    rates = []
    for _ in range(ROUNDS):
        progress.check()
        tried, began = 0, time.perf_counter()
        while (seconds := time.perf_counter() - began) < ROUND_SECONDS:
            tried += 1
            try_one(tried)
        rates.append(tried / seconds)
    return statistics.median(rates)


def keys_per_second(cipher: Cipher, bits: int, progress: Progress) -> float:
    """Through the cipher's engine, a key at a time: for the ciphers that have no search in the C core."""
    engine = load_engine(cipher)
    mode = Mode.ECB if Mode.ECB in cipher.modes else Mode.STREAM
    size, iv = cipher.key_bytes(bits), bytes(cipher.iv_size(mode))
    block, result = memoryview(os.urandom(cipher.block_size)), memoryview(bytearray(cipher.block_size))
    first = int.from_bytes(os.urandom(size))  # a key of mostly zeros would make 3DES single DES
    return _rate(lambda key: engine.start((first ^ key).to_bytes(size), mode, iv, False)(block, result), progress)


def guesses_per_second(method: KeyMethod, progress: Progress) -> float:
    recipe, engine = Recipe.fresh(method), load_engine(BY_NAME["aes"])
    block, result = memoryview(bytes(16)), memoryview(bytearray(16))

    def guess(number: int) -> None:
        key = derive(Secret(b"%032d" % number, is_text=True), recipe, SHA256_BITS)
        engine.start(key, Mode.ECB, b"", False)(block, result)

    return _rate(guess, progress)
