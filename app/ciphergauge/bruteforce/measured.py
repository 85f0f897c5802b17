"""This machine's rates: each is measured when it is first asked for, and then remembered."""

from collections.abc import Callable
from datetime import date

from ciphergauge.bruteforce import trials
from ciphergauge.bruteforce.challenge import SEARCHABLE
from ciphergauge.bruteforce.rates import Basis, Memory, Rate
from ciphergauge.bruteforce.search import Outcome, check_threads, preferred_kernel, searches_running
from ciphergauge.ciphers.catalogue import BY_NAME, Cipher, spec_title
from ciphergauge.ciphers.engines.native import PORTABLE
from ciphergauge.errors import Error
from ciphergauge.keys.methods import KeyMethod
from ciphergauge.progress import Progress
from ciphergauge.text import counted

_WORTH_LEARNING_FROM = 1.0  # seconds of a live search


def _search_work(cipher: Cipher, bits: int, threads: int, kernel: str) -> str:
    return f"{spec_title(cipher.name, bits)}: the key search on {counted(threads, 'thread')}, {kernel} kernel"


def _dated(work: str, per_second: float) -> Rate:
    return Rate(per_second, Basis.MEASURED, f"{work}, on {date.today()}")


class Measured:
    def __init__(self, memory: Memory, progress: Progress | None = None) -> None:
        self._memory, self._progress = memory, progress or Progress()

    def _recall(self, work: str, measure: Callable[[], float]) -> Rate:
        if rate := self._memory.get(work):
            return rate
        if searches_running():
            raise Error("this machine cannot be measured while a search runs", hint="Wait for it, or cancel it.")
        return self._memory.keep(work, _dated(work, measure()))

    def searching(self, cipher: Cipher, bits: int, threads: int | None = None, kernel: str | None = None) -> Rate:
        threads, kernel = check_threads(threads), kernel or preferred_kernel(cipher)
        return self._recall(
            _search_work(cipher, bits, threads, kernel),
            lambda: trials.timed_search(cipher, bits, self._progress, threads, kernel).per_second,
        )

    def learn(self, outcome: Outcome) -> None:
        """A long search is a better measurement than a trial."""
        if outcome.seconds >= _WORTH_LEARNING_FROM:
            work = _search_work(outcome.challenge.cipher, outcome.challenge.bits, outcome.threads, outcome.kernel)
            self._memory.keep(work, _dated(work, outcome.per_second))

    def looping(self, cipher: Cipher, bits: int) -> Rate:
        work = f"{spec_title(cipher.name, bits)}: key set-up and one block, called from Python on one core"
        return self._recall(work, lambda: trials.keys_per_second(cipher, bits, self._progress))

    def guessing(self, method: KeyMethod) -> Rate:
        work = f"{method.short_caption}: a derivation and one AES block, called from Python on one core"
        return self._recall(work, lambda: trials.guesses_per_second(method, self._progress))

    def against_aes(self, cipher: Cipher, bits: int) -> tuple[float, str]:
        """This cipher's rate over AES-128's, with both tried the same way, and that way in words."""
        aes = BY_NAME["aes"]
        if cipher.name not in SEARCHABLE:
            return self.looping(cipher, bits).per_second / self.looping(aes, 128).per_second, "called from Python"
        # In portable C, because the machines that this is to scale have no AES instructions.
        own, reference = self.searching(cipher, bits, 1, PORTABLE), self.searching(aes, 128, 1, PORTABLE)
        return own.per_second / reference.per_second, "in portable C"
