"""The C core's SEAL 3.0 against its authors' example, and against Crypto++."""

import functools
import operator
import random
import struct

import pytest
from hypothesis import given, settings

import ciphergauge
from ciphergauge.ciphers.catalogue import BY_NAME, Mode
from tests.ciphers.cases import messages
from tests.judges import cryptopp, need

KEY, INDEX = bytes.fromhex("67452301efcdab8998badcfe10325476c3d2e1f0"), bytes.fromhex("013577af")


@pytest.fixture(scope="module")
def judge():
    need(cryptopp.available(), cryptopp.ABSENT)
    return cryptopp.seal


def assert_is_the_papers_example(keystream):
    assert keystream[:8].hex() == "37a005959b84c49c"
    assert functools.reduce(operator.xor, struct.unpack(">1024I", keystream)) == 0x3E0FE99F


def test_the_native_keystream_is_the_one_in_the_paper():
    assert_is_the_papers_example(ciphergauge.new("seal", KEY, iv=INDEX).encrypt(bytes(4096)))


def test_cryptopp_as_it_is_called_here_gives_the_keystream_in_the_paper(judge):
    assert_is_the_papers_example(judge(KEY, INDEX, bytes(4096)))


@settings(max_examples=60)
@given(message=messages(BY_NAME["seal"], Mode.STREAM, longest=20_000))
def test_native_seal_agrees_with_cryptopp_however_the_data_is_split(judge, message):
    expected = judge(message.key, message.iv, message.data)
    for way in ("encrypt", "decrypt"):
        apply = getattr(ciphergauge.new("seal", message.key, iv=message.iv), way)
        assert b"".join(map(apply, message.pieces())) == expected


@pytest.mark.parametrize("first", [0, 0xFF, 0xFFFF, 0xFFFFFF, 0x7FFFFFFF, 0xFFFFFFFE], ids=hex)
def test_the_native_index_counts_on_and_wraps_wherever_the_data_is_cut(judge, first):
    data, index = random.Random(first).randbytes(3 * 4096 + 5), first.to_bytes(4)
    expected = judge(KEY, index, data)
    for cut in [edge + off_by for edge in (1, 16, 1024, 2048, 4096, 8192) for off_by in (-1, 0, 1)]:
        stream = ciphergauge.new("seal", KEY, iv=index)
        assert stream.encrypt(data[:cut]) + stream.encrypt(data[cut:]) == expected, cut


@pytest.mark.parametrize("apart", [0, 1, -1, 515, -515, 5003], ids="output{:+}".format)
def test_native_seal_takes_overlapping_buffers_and_touches_no_other_bytes(judge, apart):
    before, source, length = random.Random(apart).randbytes(12_000), 1001, 4851
    memory, target = memoryview(bytearray(before)), source + apart
    ciphergauge.new("seal", KEY, iv=INDEX).encrypt(memory[source : source + length], memory[target : target + length])
    assert memory == before[:target] + judge(KEY, INDEX, before[source : source + length]) + before[target + length :]


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        ({"key": bytes(16), "iv": INDEX}, "has 16 bytes, and SEAL needs 20"),
        ({"key": KEY}, "needs an IV of 4 bytes, not 0"),
        ({"key": KEY, "iv": bytes(8)}, "needs an IV of 4 bytes, not 8"),
        ({"key": KEY, "iv": INDEX, "mode": "ctr"}, "SEAL has no mode 'ctr'"),
    ],
)
def test_arguments_that_do_not_fit_are_refused_with_what_would(arguments, refusal):
    with pytest.raises(ciphergauge.UsageError, match=refusal):
        ciphergauge.new("seal", **arguments)
