import unicodedata

import pytest

from ciphergauge import text


@pytest.mark.parametrize(
    "name", ["", "a b.txt", "café 🔑 漢字 שלום", "👩\u200d💻", "<b>x</b> [red] $x$ =1+1"], ids=ascii
)
def test_ordinary_names_are_shown_as_they_are(name):
    assert text.readable(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a\r\nb", r"a\r\nb"),
        ("\x1b[2J", r"\x1b[2J"),
        ("\x9b2J", r"\x9b2J"),
        ("photo\u202egpj.exe", r"photo\u202egpj.exe"),
        ("é\udcff", r"é\xff"),
        ("\ud800", r"\ud800"),
    ],
    ids=ascii,
)
def test_what_a_terminal_or_a_label_would_act_on_is_spelt_out(name, shown):
    assert text.readable(name) == shown


def test_no_control_line_break_or_surrogate_survives():
    shown = text.readable("".join(map(chr, range(0x10000))))
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, shown))


def test_making_a_name_valid_changes_only_the_bytes_that_were_not_utf8():
    assert text.valid_unicode("é\n\udc80") == "é\n\\x80"


@pytest.mark.parametrize(("number", "words"), [(0, "0 bytes"), (1, "1 byte"), (1200, "1,200 bytes")])
def test_a_count_agrees_with_its_noun(number, words):
    assert text.counted(number, "byte") == words


@pytest.mark.parametrize(("items", "words"), [([1], "1"), ([1, 2], "1 or 2"), ([1, 2, 3], "1, 2 or 3")])
def test_a_list_reads_as_prose(items, words):
    assert text.listed(items) == words


@pytest.mark.parametrize(("clause", "words"), [("the AES key", "The AES key."), ("Done.", "Done."), ("why?", "Why?")])
def test_a_clause_becomes_one_sentence(clause, words):
    assert text.sentence(clause) == words
