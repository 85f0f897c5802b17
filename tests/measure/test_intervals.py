import math
import random

import pytest

from ciphergauge.measure.intervals import Ratio, paired_ratio, student_t


@pytest.mark.parametrize(
    ("confidence", "freedom", "tabulated"),
    [(0.95, 1, 12.706), (0.95, 2, 4.303), (0.95, 5, 2.571), (0.95, 30, 2.042), (0.99, 4, 4.604), (0.998, 9, 4.297)],
)
def test_critical_values_are_those_of_the_printed_tables(confidence, freedom, tabulated):
    assert student_t(confidence, freedom) == pytest.approx(tabulated, abs=0.001)


def test_with_too_few_rounds_to_trim_it_is_students_interval():
    # Logs of 0.1, 0.2 and 0.3: mean 0.2, standard deviation 0.1.
    found = paired_ratio([math.exp(log) for log in (0.1, 0.2, 0.3)], [1, 1, 1])
    reach = 4.303 * 0.1 / math.sqrt(3)
    assert found == pytest.approx([math.exp(0.2 + side * reach) for side in (0, -1, 1)], rel=1e-3)


def test_a_slowdown_that_both_share_cancels_and_two_spoilt_rounds_do_not_count():
    below = [1, 5, 2, 9, 1, 3, 1, 7, 1, 1]
    above = [1.25 * seconds for seconds in below]
    above[0], below[1] = 40, 90
    assert paired_ratio(above, below) == pytest.approx([1.25] * 3)


@pytest.mark.parametrize("pairs", [1, 10])
def test_the_interval_misses_the_truth_as_often_as_it_may(pairs):
    chance, tries = random.Random(1), 3000
    intervals = [
        paired_ratio([2 * chance.lognormvariate(0, 0.1) for _ in range(10)], [1] * 10, pairs) for _ in range(tries)
    ]
    missed = sum(not each.low <= 2 <= each.high for each in intervals) / tries
    assert 0.03 / pairs / 2 < missed < 0.07 / pairs + 0.002


@pytest.mark.parametrize(
    ("low", "high", "counts"), [(1.031, 1.2, True), (1.029, 1.2, False), (0.8, 0.969, True), (0.8, 0.971, False)]
)
def test_a_difference_counts_only_wholly_outside_three_percent(low, high, counts):
    assert Ratio((low + high) / 2, low, high).significant is counts
