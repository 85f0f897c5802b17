"""Text that goes to a spreadsheet stays text."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ciphergauge.spreadsheet import csv_bytes, tab_separated, unguarded


def cells_of(data):
    return next(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1+1", " =1+1", "'quoted"])
def test_text_that_would_run_as_a_formula_gets_an_apostrophe(text):
    assert cells_of(csv_bytes([[text]])) == [f"'{text}"]


def test_numbers_and_ordinary_text_are_written_as_they_are():
    assert csv_bytes([["a=b", -1.5, None, "é,x"]]) == b'\xef\xbb\xbfa=b,-1.5,,"\xc3\xa9,x"\r\n'


@given(st.text("='+-@ a\t\n\",", max_size=6))
def test_taking_the_guard_off_gives_the_text_back(text):
    assert unguarded(cells_of(csv_bytes([[text, "next"]]))[0]) == text


def test_the_clipboard_is_guarded_too():
    assert tab_separated([["File", "Time"], ["=1+1", "5 ms"]]) == "File\tTime\n'=1+1\t5 ms"
