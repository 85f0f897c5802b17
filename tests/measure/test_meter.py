"""Whose CPU time and memory a run is charged. Threads burn a set amount of CPU time, so load changes nothing."""

import contextlib
import mmap
import threading
import time

import pytest

from ciphergauge.measure.meter import Meter
from ciphergauge.progress import Progress
from tests.operations.batches import Meddling, batch, put

BURN = 0.2
MIB = 2**20


def burn(seconds=BURN):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


@contextlib.contextmanager
def bystander():
    """A lasting thread, as the window's is. Gives a call that returns once that thread has burnt its share."""
    asked, burnt, dismissed = threading.Event(), threading.Event(), threading.Event()

    def work():
        asked.wait()
        burn()
        burnt.set()
        dismissed.wait()

    def have_it_burn():
        asked.set()
        burnt.wait()

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield have_it_burn
    finally:
        asked.set()
        dismissed.set()
        thread.join()


@contextlib.contextmanager
def resident(size):
    with mmap.mmap(-1, size) as memory:
        memory[:: mmap.PAGESIZE] = b"x" * (size // mmap.PAGESIZE)
        yield


def test_a_busy_bystander_is_not_charged_to_a_run(tmp_path):
    with bystander() as have_it_burn:
        (result,) = batch("encrypt", put(tmp_path / "a"), progress=Meddling(have_it_burn))
    assert result.run.seconds > BURN * 0.9
    assert result.run.cpu_seconds < BURN / 2


def test_a_busy_bystander_is_not_charged_to_a_key_derivation():
    with bystander() as have_it_burn, Meter(Progress()) as meter:
        meter.derive_key(have_it_burn, slow=True)
        cost = meter.read()
    assert cost.key_seconds > BURN * 0.9
    assert cost.cpu_seconds < BURN / 2


def test_the_leader_and_the_threads_that_it_starts_are_all_charged():
    with Meter(Progress()) as meter:
        meter.start_thread(lambda: burn(0.05)).join()
        burn(0.05)
        cost = meter.read()
    assert cost.cpu_seconds >= 0.1
    assert cost.key_cpu_seconds == 0


def test_a_librarys_own_threads_are_charged_to_the_key_derivation_once():
    def derive():
        lane = threading.Thread(target=burn, args=[0.1])
        lane.start()
        burn(0.1)
        lane.join()

    with Meter(Progress()) as meter:
        meter.derive_key(derive, slow=True)
        cost = meter.read()
    assert cost.key_cpu_seconds == pytest.approx(0.2, abs=0.06)
    assert cost.cpu_seconds == pytest.approx(cost.key_cpu_seconds, abs=0.04)


def test_the_memory_of_key_derivation_and_of_the_file_are_kept_apart():
    with resident(16 * MIB), Meter(Progress()) as meter:

        def hold(size):
            with resident(size):
                meter.sample_ram()

        meter.derive_key(lambda: hold(32 * MIB), slow=True)
        hold(8 * MIB)
        cost = meter.read()
    assert cost.key_added_ram_bytes == pytest.approx(32 * MIB, abs=3 * MIB)
    assert cost.file_added_ram_bytes == pytest.approx(8 * MIB, abs=3 * MIB)
    assert cost.added_ram_bytes == cost.key_added_ram_bytes
    assert cost.peak_ram_bytes > 48 * MIB


def test_a_failure_on_an_abandonable_thread_reaches_the_caller():
    with Meter(Progress()) as meter, pytest.raises(ZeroDivisionError):
        meter.abandonable(lambda: 1 / 0)
