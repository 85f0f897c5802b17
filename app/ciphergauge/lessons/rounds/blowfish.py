"""Blowfish, from Schneier's "Description of a New Variable-Length Key, 64-Bit Block Cipher". Words are big-endian.

One table holds the 18 subkeys and then the four S-boxes, since the key schedule fills them in that order.
"""

import itertools
import struct
from collections.abc import Sequence
from functools import cache, lru_cache

ROUNDS = 16

_SUBKEYS = ROUNDS + 2
_TABLE_WORDS = _SUBKEYS + 4 * 256
_GUARD_BITS = 32  # more than the rounding of every term of the series can reach


def _arctangent_of_inverse(x: int, one: int) -> int:
    total, power = 0, one // x
    for index in itertools.count():
        if not power:
            break
        total += (-1) ** index * (power // (2 * index + 1))
        power //= x * x
    return total


@cache
def _words_of_pi() -> tuple[int, ...]:
    """The fraction of pi, by Machin's formula."""
    one = 1 << (32 * _TABLE_WORDS + _GUARD_BITS)
    pi = 16 * _arctangent_of_inverse(5, one) - 4 * _arctangent_of_inverse(239, one)
    return struct.unpack(f">{_TABLE_WORDS}I", (pi % one >> _GUARD_BITS).to_bytes(4 * _TABLE_WORDS))


def _f(table: Sequence[int], half: int) -> int:
    a, b, c, d = (table[_SUBKEYS + 256 * box + byte] for box, byte in enumerate(half.to_bytes(4)))
    return (((a + b) ^ c) + d) & 0xFFFFFFFF


def _halves(table: Sequence[int], left: int, right: int) -> list[tuple[int, int]]:
    trail = [(left, right)]
    for subkey in table[:ROUNDS]:
        left ^= subkey
        left, right = right ^ _f(table, left), left
        trail.append((left, right))
    return [*trail[:-1], (right ^ table[ROUNDS + 1], left ^ table[ROUNDS])]


@lru_cache(maxsize=1)
def _keyed_table(key: bytes) -> tuple[int, ...]:
    table, repeated = list(_words_of_pi()), itertools.cycle(key)
    for index in range(_SUBKEYS):
        table[index] ^= int.from_bytes(bytes(itertools.islice(repeated, 4)))
    block = (0, 0)
    for index in range(0, _TABLE_WORDS, 2):
        block = _halves(table, *block)[-1]
        table[index : index + 2] = block
    return tuple(table)


def states(key: bytes, block: bytes) -> list[bytes]:
    """The block, and the state after each round. The last includes the two final subkeys."""
    return [struct.pack(">2I", *halves) for halves in _halves(_keyed_table(key), *struct.unpack(">2I", block))]
