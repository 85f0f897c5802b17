"""The product and the stranger, who has only docs/format.md, write the same bytes and read each other's."""

import pytest

import ciphergauge
from ciphergauge.ciphers.catalogue import CIPHERS
from ciphergauge.errors import Damaged
from tests.formats.specimens import LEAST_COSTS, PASSWORD, SUITES, describe, noise, same, seal, suite_name, unseal
from tests.judges import stranger
from tests.judges.stranger import CHUNK


def assert_agreement(header, plaintext, password=PASSWORD, engine=None):
    ours, theirs = seal(header, plaintext, password, engine=engine), stranger.write(header, password, plaintext)
    assert same(ours, theirs)
    assert same(stranger.read(ours, password), plaintext)
    assert same(unseal(theirs, password, engine=engine), plaintext)


@pytest.mark.parametrize("method", LEAST_COSTS)
@pytest.mark.parametrize("suite", SUITES, ids=suite_name)
def test_both_agree_in_every_cipher_mode_mac_and_key_method(suite, method):
    header = describe(suite, method, file_salt=noise(32))
    assert_agreement(header, noise(1001), PASSWORD[: header.key_bytes])


@pytest.mark.parametrize("suite", SUITES, ids=suite_name)
def test_both_agree_past_the_first_chunk(suite):
    assert_agreement(describe(suite), noise(CHUNK + 21))


@pytest.mark.parametrize("method", LEAST_COSTS)
@pytest.mark.parametrize(
    ("cipher", "bits"),
    [(cipher, bits) for cipher in ("aes", "twofish", "blowfish", "camellia") for bits in (128, 192)]
    + [("blowfish", 32), ("blowfish", 40), ("3des", 112)],
)
def test_both_agree_on_shorter_keys(cipher, bits, method):
    header = describe((cipher, "ctr", "gmac"), method, bits)
    assert_agreement(header, noise(100), PASSWORD[: header.key_bytes])


@pytest.mark.parametrize("method", ["argon2id", "pbkdf2", "raw"])
@pytest.mark.parametrize("bits", [264, 448])
def test_both_agree_on_blowfish_keys_longer_than_a_hash(bits, method):
    assert_agreement(describe(("blowfish", "cbc", "gmac"), method, bits), noise(100), (2 * PASSWORD)[: bits // 8])


@pytest.mark.parametrize(("cipher", "engine"), [(cipher.name, name) for cipher in CIPHERS for name in cipher.engines])
def test_both_agree_whichever_engine_does_the_work(cipher, engine):
    for suite in SUITES:
        if suite[0] == cipher:
            for length in (0, 5, 64, 101):
                assert_agreement(describe(suite), noise(length), engine=engine)


@pytest.mark.parametrize(
    ("method", "costs"),
    [("argon2id", (4, 65_536, 3)), ("pbkdf2", (0, 0, 600_000)), ("sha256", (0, 0, 0)), ("raw", (0, 0, 0))],
)
def test_a_new_file_has_the_documented_costs_and_the_stranger_opens_it(tmp_path, method, costs):
    (tmp_path / "a").write_bytes(noise(50))
    ciphergauge.encrypt_file(tmp_path / "a", password=PASSWORD, key_method=method)
    data = (tmp_path / "a.encrypted").read_bytes()
    header = stranger.read_header(data)
    assert (header.lanes, header.memory, header.iterations) == costs
    assert any(header.key_salt) == any(costs)
    assert stranger.read(data, PASSWORD) == noise(50)


@pytest.mark.parametrize(
    ("mode", "last_chunk"),
    [
        ("cbc", b""),
        ("cbc", bytes(16)),
        ("cbc", bytes([17]) * 32),
        ("ecb", bytes(13) + b"\x02\x03\x03"),
        ("ctr", bytes(CHUNK)),
    ],
    ids=["no padding", "padding of 0", "padding over a block", "uneven padding", "full last chunk"],
)
def test_both_refuse_a_well_tagged_last_chunk_that_no_writer_may_make(mode, last_chunk):
    keys = stranger.Keys(describe(("aes", mode, "gmac")), PASSWORD)
    data = keys.header_bytes() + keys.seal(0, True, last_chunk)
    with pytest.raises(Damaged, match="chunk 1"):
        unseal(data)
    with pytest.raises(stranger.Refused) as caught:
        stranger.read(data, PASSWORD)
    assert caught.value.status == 4
