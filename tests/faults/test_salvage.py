"""What `decrypt --salvage` saves of a file of four whole chunks and a short one."""

from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY, WRONG_KEY
from tests.faults.causes import CHUNK, HEADER, LONG, TAG, encrypted, files_in

NAME = "x.pdf.encrypted"


def at(index):
    return HEADER + index * (CHUNK + TAG)


def flipped(data, *places):
    changed = bytearray(data)
    for place in places:
        changed[place] ^= 1
    return bytes(changed)


def without(lost, end=None):
    data = bytearray(LONG[:end])
    for first, stop in lost:
        data[first:stop] = bytes(stop - first)
    return data


def salvage(cli, data, *flags, status=4):
    """The run, and the files that it made."""
    Path(NAME).write_bytes(data)
    before = files_in()
    (run,) = cli("decrypt", NAME, *KEY, "--salvage", "--json", *flags).json(status)
    after = files_in()
    assert {name: after.pop(name) for name in before} == before
    return run, after


# Each with the spans of chunks that are lost, and the chunk from which the tail is unknown.
DAMAGE = {
    "first chunk": (lambda d: flipped(d, at(0)), [(0, 1)], None),
    "a tag": (lambda d: flipped(d, at(2) - 1), [(1, 2)], None),
    "neighbours": (lambda d: flipped(d, at(1), at(2)), [(1, 3)], None),
    "two apart": (lambda d: flipped(d, at(0), at(3)), [(0, 1), (3, 4)], None),
    "last chunk": (lambda d: flipped(d, -1), [], 4),
    "cut in a chunk": (lambda d: d[: at(2) + 500], [], 2),
    "cut in a tag's length": (lambda d: d[: at(2) + 5], [], 2),
    "cut at a boundary": (lambda d: d[: at(2)], [], 2),
    "swapped": (lambda d: d[: at(1)] + d[at(2) : at(3)] + d[at(1) : at(2)] + d[at(3) :], [(1, 3)], None),
    "byte removed": (lambda d: d[: at(3)] + d[at(3) + 1 :], [(3, 4)], 4),
    "byte inserted": (lambda d: d[: at(3)] + b"x" + d[at(3) :], [(3, 4)], 4),
    "512 bytes added": (lambda d: d + bytes(512), [], None),
    "513 bytes added": (lambda d: d + bytes(513), [], 4),
}


@pytest.mark.parametrize("flags", [(), ("-c", "twofish", "--mode", "cbc")], ids=["gcm", "cbc"])
@pytest.mark.parametrize("kind", DAMAGE)
def test_chunks_that_verify_are_saved_in_place_and_the_losses_listed(cli, kind, flags):
    damage, spans, tail = DAMAGE[kind]
    lost, end = [[first * CHUNK, stop * CHUNK] for first, stop in spans], tail and tail * CHUNK
    run, made = salvage(cli, damage(encrypted(cli, LONG, *flags)))
    assert (run["lost_ranges"], run["unknown_tail_from"]) == (lost, end)
    assert made == {"x.pdf.partial": without(lost, end)}


def test_a_chunk_from_another_file_under_the_same_key_is_a_gap(cli):
    ours, other = encrypted(cli, LONG), encrypted(cli, LONG)
    run, made = salvage(cli, ours[: at(1)] + other[at(1) : at(2)] + ours[at(2) :])
    assert "1,048,576 to 2,097,151" in run["error"]
    assert made == {"x.pdf.partial": without([(CHUNK, 2 * CHUNK)])}


@pytest.mark.parametrize(("encoding", "letters_a_byte"), [("base64", 4 / 3), ("hex", 2)])
def test_a_stray_character_in_text_costs_only_its_chunk(cli, encoding, letters_a_byte):
    text = bytearray(encrypted(cli, LONG, "--encoding", encoding))
    # A stray is read as the alphabet's first letter, so in that letter's place it would cost nothing.
    start = int(1.5 * CHUNK * letters_a_byte)
    text[next(place for place in range(start, len(text)) if text[place] not in b"0A\r\n")] = ord("!")
    assert salvage(cli, text)[1] == {"x.pdf.partial": without([(CHUNK, 2 * CHUNK)])}


@pytest.mark.parametrize("flags", [("--restore-name",), ("-o", "x.pdf")], ids=["restored", "given"])
def test_a_partial_file_never_replaces_a_whole_one(cli, flags):
    Path("x.pdf").write_bytes(CONTENT)
    _, made = salvage(cli, flipped(encrypted(cli, LONG), at(0)), *flags, "--overwrite")
    assert list(made) == ["x.pdf.partial"]


def test_a_whole_file_is_plainly_decrypted(cli):
    assert salvage(cli, encrypted(cli, LONG), status=0)[1] == {"x.pdf.decrypted": LONG}


@pytest.mark.parametrize("places", [[50], [at(index) for index in range(5)]], ids=["header", "every chunk"])
def test_nothing_is_written_when_nothing_verifies(cli, places):
    assert salvage(cli, flipped(encrypted(cli, LONG), *places))[1] == {}


def test_a_wrong_key_salvages_nothing(cli):
    assert salvage(cli, encrypted(cli, LONG, secret=WRONG_KEY), status=3)[1] == {}
