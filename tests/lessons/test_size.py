"""The sizes shown are those that PKCS #7, RFC 4648 and the container's layout give."""

import base64
import textwrap

import pytest

from ciphergauge.lessons.size import LESSON


def in_lines(text):
    return sum(len(line) + 1 for line in textwrap.wrap(text.decode(), 64))


def total(mode, length, block):
    return 128 + (length // block * block + block if mode == "cbc" else length) + 16


@pytest.mark.parametrize("mode", ["cbc", "ctr"])
@pytest.mark.parametrize("length", [0, 1, 7, 8, 15, 16, 17, 48, 64])
def test_each_file_has_the_size_that_the_standards_give(mode, length):
    result = LESSON.work(LESSON.set_up({"mode": mode, "length": str(length)}))
    wide, narrow = total(mode, length, 16), total(mode, length, 8)
    texts = [in_lines(encode(bytes(wide))) for encode in (base64.b64encode, base64.b16encode)]
    assert [sum(file.parts.values()) for file in result.files] == [wide, wide, narrow, *texts]
    assert result.files[0].parts["padding"] == wide - 144 - length


@pytest.mark.parametrize("mode", ["cbc", "ctr"])
def test_files_grow_by_whole_blocks_only_where_the_mode_pads(mode):
    growth = LESSON.work(LESSON.set_up({"mode": mode})).growth
    assert [list(totals) for _, totals in growth] == [[total(mode, n, b) for n in range(65)] for b in (16, 16, 8)]
