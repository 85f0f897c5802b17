"""Fuzzes the chunk reader and salvage. An input is a kind, a size and a thread count, then edits of four bytes each."""

from collections.abc import Iterator

from ciphergauge.errors import DamagedBody
from ciphergauge.formats.header import HEADER_SIZE
from tests.fuzz.specimens import CHUNK, KINDS, SEALED, attempt, check_written, specimen

SIZES = [whole * CHUNK + rest for whole in (0, 1, 2, 5) for rest in (0, 1, 16, CHUNK - 9, CHUNK - 1)]
EDITS = ("flip", "cut", "delete", "insert", "append", "swap", "repeat", "drop", "foreign", "foreign tail")
MOST_EDITS = 8


def slot(index: int) -> slice:
    return slice(index * SEALED, (index + 1) * SEALED)


def edit(body: bytearray, foreign: bytes, code: bytes) -> None:
    place, value = int.from_bytes(code[1:3]) % (len(body) + 1), code[3]
    count = len(body) // SEALED + 1
    one, other = slot(code[2] % count), slot(value % count)
    match EDITS[code[0] % len(EDITS)]:
        case "flip" if place < len(body):
            body[place] ^= value
        case "cut":
            del body[one.start if value & 1 else place :]
        case "delete":
            del body[place : place + value]
        case "insert":
            body[place:place] = code[1:2] * value
        case "append":
            body += code[1:2] * value
        case "swap":
            body[one], body[other] = body[other], body[one]
        case "repeat":
            body[one.start : one.start] = body[other]
        case "drop":
            del body[one]
        case "foreign":
            body[one] = foreign[one]
        case "foreign tail":
            body[one.start :] = foreign[one.start :]


def seeds() -> Iterator[bytes]:
    for kind in range(len(KINDS)):
        for number in range(len(EDITS)):
            yield bytes([kind, len(SIZES) - 1 - (kind + number) % 10, kind, number, 0, kind + 1, 3])


def check(data: bytes) -> None:
    if len(data) < 3:
        return
    kind, size, threads = data[0] % len(KINDS), SIZES[data[1] % len(SIZES)], 1 + data[2] % 4
    plaintext, file = specimen(kind, size)
    genuine, foreign = file[HEADER_SIZE:], specimen(kind, size, variant=1).file[HEADER_SIZE:]
    body = bytearray(genuine)
    for start in range(3, len(data) - 3, 4)[:MOST_EDITS]:
        edit(body, foreign, data[start : start + 4])
    edited = file[:HEADER_SIZE] + body

    plain = attempt(edited)
    assert (plain.error is None) == (body == genuine), "accepted a forgery, or refused a genuine file"
    assert plain.error is None or isinstance(plain.error, DamagedBody), "misreported the damage"
    check_written(plain, plaintext)
    if threads > 1:
        threaded = attempt(edited, threads)
        assert (threaded.written, str(threaded.error)) == (plain.written, str(plain.error)), "threads changed it"

    saved = attempt(edited, salvaging=True)
    assert saved.error is None, "salvage gave up"
    assert saved.losses.any == (body != genuine), "salvage missed damage, or made it up"
    check_written(saved, plaintext)
    for index in range(size // CHUNK):
        if body[slot(index)] == genuine[slot(index)]:
            place = slice(index * CHUNK, (index + 1) * CHUNK)
            assert saved.written[place] == plaintext[place], "salvage lost a whole chunk"
