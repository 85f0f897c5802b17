"""Each kernel of the C core's key search, on keys planted with Nettle, and the search's own guards."""

import random
from dataclasses import dataclass

import pytest

from ciphergauge.native import _core
from tests.judges import nettle


@dataclass(frozen=True)
class Cipher:
    name: str
    key_sizes: tuple[int, ...]
    refused_key_sizes: tuple[int, ...]
    most_bits: int  # of a range that is searched to its end: several of the widest batch, and still quick
    bits_in_a_key_byte: int = 8


CIPHERS = (
    Cipher("aes", (16, 24, 32), (0, 8, 15, 20, 40), 13),
    Cipher("twofish", (16, 24, 32), (0, 8, 15, 20, 40), 13),
    Cipher("blowfish", (4, 5, 7, 16, 56), (0, 3, 57), 7),
    Cipher("des", (8,), (0, 7, 9, 16), 15, bits_in_a_key_byte=7),
)


@dataclass(frozen=True)
class Case:
    cipher: Cipher
    kernel: str
    key_size: int

    def __str__(self):
        return f"{self.cipher.name}-{self.key_size * 8}-{self.kernel}"

    def with_last_bits(self, key, bits, value):
        number, width = int.from_bytes(key), self.cipher.bits_in_a_key_byte
        for bit in range(bits):
            position = bit // width * 8 + bit % width + 8 - width
            number = number & ~(1 << position) | (value >> bit & 1) << position
        return number.to_bytes(len(key))

    def search(self, chance, bits, place, *, key_change=0, block_change=0):
        """Plant a key, and search from one with junk in its last bits. The changes are XORed into what is given."""
        name = self.cipher.name
        planted = self.with_last_bits(chance.randbytes(self.key_size), bits, place)
        plaintext = chance.randbytes(nettle.BLOCK_BYTES[name])
        ciphertext = changed(nettle.encrypt(name, "ecb", planted, b"", plaintext), block_change)
        given = changed(self.with_last_bits(planted, bits, chance.getrandbits(32)), key_change)
        return _core.search(name, self.kernel, given, bits, plaintext, ciphertext)

    def key_bit(self, bit):
        """The key's bit that a place would call by this number, as a mask."""
        return int.from_bytes(self.with_last_bits(bytes(self.key_size), bit + 1, 1 << bit))


def changed(data, mask):
    return (int.from_bytes(data) ^ mask).to_bytes(len(data))


CASES = [
    Case(cipher, kernel, size)
    for cipher in CIPHERS
    for kernel in _core.search_kernels(cipher.name)
    for size in cipher.key_sizes
]

each_case = pytest.mark.parametrize("case", CASES, ids=str)
each_cipher = pytest.mark.parametrize("cipher", CIPHERS, ids=lambda cipher: cipher.name)


@pytest.fixture
def chance(case):
    return random.Random(str(case))


@each_case
def test_a_key_is_found_at_the_first_the_last_and_random_places(case, chance):
    for bits in range(case.cipher.most_bits + 1):
        for place in (0, 2**bits - 1, *(chance.randrange(2**bits) for _ in range(3))):
            assert case.search(chance, bits, place) == place, f"{bits} bits"


@each_case
def test_a_key_is_found_in_every_lane_of_a_batch(case, chance):
    bits = min(case.cipher.most_bits - 2, 9)
    assert [case.search(chance, bits, place) for place in range(2**bits)] == list(range(2**bits))


@each_case
def test_a_key_early_in_a_wide_range_is_found_without_searching_the_rest(case, chance):
    for bits in range(case.cipher.most_bits + 1, 33):
        place = chance.randrange(2 ** (case.cipher.most_bits - 2))
        assert case.search(chance, bits, place) == place, f"{bits} bits"


@pytest.mark.parametrize("case", [case for case in CASES if case.cipher.name != "blowfish"], ids=str)
def test_a_place_carries_into_its_third_byte(case, chance):
    assert case.search(chance, 17, 2**16 + 1) == 2**16 + 1


@each_case
def test_a_key_outside_the_range_is_not_found(case, chance):
    top_bit = case.key_size * case.cipher.bits_in_a_key_byte - 1
    for bits in range(case.cipher.most_bits + 1):
        # The ends of the ranges on either side are what a batch that is wider than the range also tries.
        for place in (0, 2**bits - 1) * 2:
            assert case.search(chance, bits, place, key_change=case.key_bit(bits)) is None, f"{bits} bits"
        assert case.search(chance, bits, 0, key_change=case.key_bit(top_bit)) is None, f"{bits} bits"


@each_case
def test_a_key_must_give_every_bit_of_the_block(case, chance):
    for bit in range(8 * nettle.BLOCK_BYTES[case.cipher.name]):
        assert case.search(chance, 2, bit % 4, block_change=1 << bit) is None, f"bit {bit}"


@pytest.mark.parametrize("case", [case for case in CASES if case.cipher.name == "des"], ids=str)
def test_the_parity_bits_of_des_are_ignored(case, chance):
    assert case.search(chance, 10, 777, key_change=0x0101010101010101) == 777


@each_cipher
def test_the_portable_kernel_is_the_last_choice(cipher):
    assert _core.search_kernels(cipher.name)[-1] == "portable"


@each_cipher
def test_arguments_that_do_not_fit_are_refused(cipher):
    key, block = bytes(cipher.key_sizes[0]), bytes(nettle.BLOCK_BYTES[cipher.name])
    refusals = [
        ("no search kernel", ("abacus", key, 1, block, block)),
        *(("no key of", ("portable", bytes(size), 1, block, block)) for size in cipher.refused_key_sizes),
        *(("0 to 32 bits", ("portable", key, bits, block, block)) for bits in (-1, 33)),
        *(("a block of", ("portable", key, 1, wrong, block)) for wrong in (b"", block[1:], block * 2)),
        *(("a block of", ("portable", key, 1, block, wrong)) for wrong in (b"", block[1:], block * 2)),
    ]
    for reason, arguments in refusals:
        with pytest.raises(ValueError, match=reason):
            _core.search(cipher.name, *arguments)


def test_a_cipher_without_a_search_is_refused():
    with pytest.raises(ValueError, match="no key search"):
        _core.search_kernels("seal")
    with pytest.raises(ValueError, match="no key search"):
        _core.search("seal", "portable", bytes(20), 1, bytes(16), bytes(16))
