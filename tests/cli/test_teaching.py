"""The lab exercise of docs/teaching.md whose result is exact, as a student would do it."""

import re
import shlex
from pathlib import Path

DOC = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")


def test_one_edited_digit_forges_the_amount(cli):
    (command,) = re.findall(r"(?m)^ciphergauge (encrypt note.txt .*)", DOC)
    words = shlex.split(command)
    Path("note.txt").write_text("Pay 100 EUR")
    assert cli(*words).status == 0
    digits = Path("note.hex").read_text()
    assert (digits[:4], digits[8:10]) == (re.search(r"`(\w{4})…`", DOC)[1], "b6")
    Path("note.hex").write_text(f"{digits[:8]}be{digits[10:]}")
    forged = cli("decrypt", "note.hex", *words[2:-2], "-o", "forged.txt")
    assert (Path("forged.txt").read_text(), "caution" in forged.err) == ("Pay 900 EUR", True)
