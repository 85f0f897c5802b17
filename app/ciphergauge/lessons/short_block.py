"""A block cipher short enough to collide while a class watches: a Feistel network whose round function is AES."""

import struct

from ciphergauge.ciphers.catalogue import BY_NAME, Mode
from ciphergauge.lessons.lesson import fixed_stream

ROUNDS = 4  # enough for a strong pseudorandom permutation (Luby and Rackoff)


class ShortBlock:
    """A permutation of the numbers of *bits* bits, which is even and at most 32."""

    def __init__(self, bits: int) -> None:
        self._half = bits // 2
        self._mask = (1 << self._half) - 1
        self._tables = [self._table(number) for number in range(ROUNDS)]

    def _table(self, number: int) -> list[int]:
        """A round's function at every input, cut from AES's keystream, since a call for each block is too slow."""
        count = 1 << self._half
        keystream = fixed_stream(BY_NAME["aes"], Mode.CTR, f"round {number}").encrypt(bytes(2 * count))
        return [word & self._mask for word in struct.unpack(f">{count}H", keystream)]

    def encrypt(self, block: int) -> int:
        left, right = block >> self._half, block & self._mask
        for table in self._tables:
            left, right = right, left ^ table[right]
        return left << self._half | right
