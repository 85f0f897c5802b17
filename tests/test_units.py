import pytest

from ciphergauge import units

YEAR = 31_557_600
UNIVERSE = 13.8e9 * YEAR


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (1.5, "1.5"), (12.345, "12.3"), (99.96, "100"), (123_456, "123,000"), (-0.01234, "-0.0123")],
)
def test_a_figure_has_three_significant_digits(value, text):
    assert units.figure(value) == text


def test_a_tiny_figure_has_no_exponent():
    assert units.figure(0.00001234) == "0.0000123"


@pytest.mark.parametrize(
    ("count", "text"),
    [(0, "0 B"), (999, "999 B"), (1000, "1 kB"), (999_600, "1 MB"), (2**20, "1.05 MB"), (2e15, "2,000 TB")],
)
def test_sizes_are_decimal_and_round_up_into_the_next_unit(count, text):
    assert units.size(count) == text
    assert units.speed(count) == f"{text}/s"


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (4.2e-8, "42 ns"),
        (1e-6, "1 µs"),
        (0.01234, "12.3 ms"),
        (0.9999, "1 s"),
        (99, "99 s"),
        (119.7, "2 min 0 s"),
        (3599.9, "1 h 0 min"),
        (9000, "2 h 30 min"),
    ],
)
def test_a_duration_takes_the_unit_that_suits_it(seconds, text):
    assert units.duration(seconds) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(12, "12"), (45_600, "45,600"), (999_999, "1 million"), (2.5e12, "2.5 trillion"), (2.0**128, "3.4 × 10³⁸")],
)
def test_a_quantity_is_in_words_and_then_in_powers_of_ten(value, text):
    assert units.quantity(value) == text


@pytest.mark.parametrize(("value", "text"), [(9.99e20, "1.0 × 10²¹"), (1.5e-7, "1.5 × 10⁻⁷")])
def test_scientific_notation_carries_into_the_exponent(value, text):
    assert units.scientific(value) == text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0.2, "under a second"),
        (1, "1 second"),
        (90, "1.5 minutes"),
        (86_400, "1 day"),
        (YEAR, "1 year"),
        (5000 * YEAR, "5,000 years"),
        (3e9 * YEAR, "3 billion years"),
        (2.0**447, "1.2 × 10¹²⁷ years"),
    ],
)
def test_a_span_runs_from_an_instant_to_the_largest_key_space(seconds, text):
    assert units.span(seconds) == text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0.2, "under a second"),
        (7200, "about 2 hours"),
        (UNIVERSE, "about 13.8 billion years"),
        (390 * UNIVERSE, "about 390 times the age of the universe"),
        (1.1e40 * UNIVERSE, "about 10⁴⁰ times the age of the universe"),
    ],
)
def test_a_very_long_span_is_set_against_the_age_of_the_universe(seconds, text):
    assert units.span_in_words(seconds) == text
