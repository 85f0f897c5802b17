"""The lab exercise of docs/teaching.md whose result is exact, as a student would do it."""

import re
import shlex
from pathlib import Path

DOC = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")


def test_one_edited_digit_forges_the_amount_but_fails_the_tag_of_a_container(cli):
    *encrypting, open_raw, open_container = map(shlex.split, re.findall(r"(?m)^ciphergauge (..crypt .*)", DOC))
    Path("note.txt").write_text("Pay 100 EUR")
    assert [cli(*words).status for words in encrypting] == [0, 0]
    digits = Path("raw.hex").read_text()
    assert (digits[:4], digits[8:10]) == (re.search(r"`(\w{4})…`", DOC)[1], "b6")
    Path("raw.hex").write_text(f"{digits[:8]}be{digits[10:]}")
    assert "caution" in cli(*open_raw).err
    assert Path("forged.txt").read_text() == "Pay 900 EUR"

    *header, body = Path("container.hex").read_text().splitlines()
    assert len(header) == 4
    Path("container.hex").write_text("".join([*header, body[:9], f"{int(body[9], 16) ^ 8:x}", body[10:]]))
    assert "chunk 1" in cli(*open_container).refusal(4)
