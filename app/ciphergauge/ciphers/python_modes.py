"""The modes of NIST SP 800-38A in Python, for an engine that offers a cipher's ECB but not the mode."""

from collections.abc import Callable

from ciphergauge.ciphers.catalogue import Mode
from ciphergauge.ciphers.engine import Engine, Transform

_SLICE = 1 << 16  # bounds the temporary copies

_Blocks = Callable[[bytes], bytes]


def kernel_name(mode: Mode) -> str:
    """Labels such runs, whose time is largely Python's and not the cipher's."""
    return f"{mode}-over-ecb"


def _xor(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a) ^ int.from_bytes(b)).to_bytes(len(a))


class _Chain:
    """Each method turns one piece of data. All but `cbc` keep what is left of a block's keystream for the next."""

    def __init__(self, ecb: _Blocks, iv: bytes, decrypting: bool) -> None:
        self._ecb = ecb
        self._register = iv
        self._size = len(iv)
        self._decrypting = decrypting
        self._keystream = b""

    def _spend(self, data: bytes) -> bytes:
        spent, self._keystream = self._keystream[: len(data)], self._keystream[len(data) :]
        return _xor(data, spent)

    def _blocks_lacking(self, data: bytes) -> int:
        return -((len(self._keystream) - len(data)) // self._size)

    def ctr(self, data: bytes) -> bytes:
        size, first, count = self._size, int.from_bytes(self._register), self._blocks_lacking(data)
        wrap = 1 << 8 * size
        self._keystream += self._ecb(b"".join([(n % wrap).to_bytes(size) for n in range(first, first + count)]))
        self._register = ((first + count) % wrap).to_bytes(size)
        return self._spend(data)

    def ofb(self, data: bytes) -> bytes:
        blocks = []
        for _ in range(self._blocks_lacking(data)):
            self._register = self._ecb(self._register)
            blocks.append(self._register)
        self._keystream += b"".join(blocks)
        return self._spend(data)

    def cfb(self, data: bytes) -> bytes:
        result = bytearray()
        while len(result) < len(data):
            self._keystream = self._keystream or self._ecb(self._register)
            given = data[len(result) : len(result) + len(self._keystream)]
            made = self._spend(given)
            self._register = self._register[len(given) :] + (given if self._decrypting else made)
            result += made
        return bytes(result)

    def cbc(self, data: bytes) -> bytes:
        if self._decrypting:
            previous, self._register = self._register + data[: -self._size], data[-self._size :]
            return _xor(self._ecb(data), previous)
        blocks = []
        for start in range(0, len(data), self._size):
            self._register = self._ecb(_xor(data[start : start + self._size], self._register))
            blocks.append(self._register)
        return b"".join(blocks)


def over_ecb(engine: Engine, key: bytes, mode: Mode, iv: bytes, decrypting: bool) -> Transform:
    ecb = engine.start(key, Mode.ECB, b"", decrypting and mode is Mode.CBC)

    def blocks(data: bytes) -> bytes:
        output = bytearray(len(data))
        ecb(memoryview(data), memoryview(output))
        return bytes(output)

    turn = getattr(_Chain(blocks, iv, decrypting), mode)

    def transform(data: memoryview, output: memoryview) -> None:
        for start in range(0, len(data), _SLICE):
            output[start : start + _SLICE] = turn(data[start : start + _SLICE].tobytes())

    return transform
