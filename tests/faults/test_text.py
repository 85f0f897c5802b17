"""Base64 and hex, against coreutils and after e-mail and editors."""

import string
import subprocess
from pathlib import Path

import pytest

from tests.cli.inputs import KEY
from tests.faults.causes import CHUNK, LONG, decrypted, encrypted, files_in, need_programs

BLOCK = 1 << 16  # what the decoder reads at a time
DATA = LONG[: 2 * BLOCK]
ENCODINGS = pytest.mark.parametrize("encoding", ["base64", "hex"])
COREUTILS = {"base64": ["base64"], "hex": ["basenc", "--base16"]}


def wrapped(text, width):
    letters = "".join(text.split())
    return "\n".join(letters[start : start + width] for start in range(0, len(letters), width))


MANGLINGS = {
    "one line": lambda text: "".join(text.split()).encode(),
    "76 wide": lambda text: wrapped(text, 76).encode(),
    "7 wide": lambda text: wrapped(text, 7).encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "indented": lambda text: ("\t  " + text.replace("\n", " \n\t  ")).encode(),
    "no-break spaces": lambda text: text.replace("\n", "\n\xa0\xa0\xa0").encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "utf-8 bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "all at once": lambda text: ("\n " + wrapped(text, 75).replace("\n", "\r\n\r\n  ")).encode("utf-16"),
}


def as_text(cli, data, encoding):
    return encrypted(cli, data, "--encoding", encoding).decode("ascii")


def opened(cli, text):
    Path("text").write_bytes(text)
    return decrypted(cli, "text")


@ENCODINGS
@pytest.mark.parametrize("size", [0, 1, 2, CHUNK + 1])
def test_coreutils_reads_what_is_written_and_writes_what_is_read(cli, encoding, size):
    tool = COREUTILS[encoding]
    need_programs(tool[0])
    text = as_text(cli, LONG[:size], encoding)
    text = (text.upper() if encoding == "hex" else text).encode()  # basenc knows only capitals
    container = subprocess.check_output([*tool, "-d"], input=text)
    assert opened(cli, container) == LONG[:size]
    assert subprocess.check_output([*tool, "-w", "64"], input=container) == text
    assert opened(cli, subprocess.check_output(tool, input=container)) == LONG[:size]


@ENCODINGS
@pytest.mark.parametrize("mangling", MANGLINGS)
def test_text_still_decrypts_after_an_editor(cli, encoding, mangling):
    assert opened(cli, MANGLINGS[mangling](as_text(cli, DATA, encoding))) == DATA


def test_hex_may_mix_its_cases(cli):
    assert opened(cli, as_text(cli, DATA, "hex").replace("a", "A").replace("e", "E").encode()) == DATA


@ENCODINGS
@pytest.mark.parametrize("size", [0, 1, 2])
def test_the_end_of_the_text_may_fall_anywhere_about_the_end_of_a_block(cli, encoding, size):
    letters = "".join(as_text(cli, DATA[:size], encoding).split())
    for overhang in range(-3, 8):
        gap = " " * (BLOCK - len(letters) - 2 + overhang)
        assert opened(cli, f"{letters[:-8]}{gap}\xa0{letters[-8:]}".encode()) == DATA[:size], overhang


@ENCODINGS
def test_a_change_to_any_one_character_is_damage(cli, encoding):
    text = as_text(cli, b"x", encoding)
    letters = string.ascii_letters + string.digits + "+/=" if encoding == "base64" else "0123456789abcdef"
    variants = {
        text[:place] + other + text[place + 1 :]
        for place, letter in enumerate(text)
        if letter != "\n"
        # In the last group every letter is tried, since Base64 has spare bits there.
        for other in ("", "!", *(letters if place > len(text) - 6 else [letters[letter == letters[0]]]))
    } - {text}
    Path("changed").mkdir()
    for number, variant in enumerate(sorted(variants)):
        Path("changed", f"{number}.encrypted").write_text(variant)
    runs = cli("verify", "changed", *KEY, "--no-log", "--json").json(4)
    assert len(runs) == len(variants)
    assert [run["input"] for run in runs if run["outcome"] == "ok"] == []


@ENCODINGS
@pytest.mark.parametrize("place", [1000, BLOCK - 2, BLOCK - 1, BLOCK, BLOCK + 1])
def test_a_stray_character_is_named_by_its_line(cli, encoding, place):
    text = as_text(cli, DATA, encoding)
    Path("text").write_text(text[:place] + "!" + text[place:])
    assert cli("decrypt", "text", *KEY).refusal(4).endswith(f"line {place // 65 + 1:,}")
    assert sorted(files_in()) == ["a.txt", "text"]
