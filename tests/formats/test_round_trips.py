from pathlib import Path

import pytest

import ciphergauge
from tests.formats.specimens import DISTINCT_SUITES, SUITES, describe, flipped, noise, same, seal, suite_name, unseal
from tests.judges import stranger
from tests.judges.stranger import CHUNK


def assert_round_trip(header, length, threads=1):
    data = seal(header, noise(length), threads=threads)
    assert len(data) == stranger.size(length, header.cipher, header.mode)
    assert same(unseal(data, threads=threads), noise(length))


@pytest.mark.parametrize("suite", SUITES, ids=suite_name)
def test_nothing_one_byte_and_about_one_block_come_back_whole(suite):
    header = describe(suite)
    for length in (0, 1, header.block - 1, header.block, header.block + 1):
        assert_round_trip(header, length)


@pytest.mark.parametrize("off_by", [-1, 0, 1])
@pytest.mark.parametrize("chunks", [1, 2])
@pytest.mark.parametrize("suite", DISTINCT_SUITES, ids=suite_name)
def test_lengths_at_a_chunk_boundary_come_back_whole(suite, chunks, off_by):
    assert_round_trip(describe(suite), chunks * CHUNK + off_by, threads=2)


@pytest.mark.parametrize("length", [0, CHUNK - 17, CHUNK - 16, CHUNK - 1, CHUNK, 2 * CHUNK - 1, 2 * CHUNK])
@pytest.mark.parametrize("suite", [("aes", "ctr", "gmac"), ("aes", "cbc", "gmac")], ids=suite_name)
def test_the_last_chunk_is_the_one_that_the_page_describes(suite, length):
    header = describe(suite)
    assert same(seal(header, noise(length), "pw"), stranger.write(header, "pw", noise(length)))


@pytest.mark.parametrize("suite", DISTINCT_SUITES, ids=suite_name)
def test_the_number_of_threads_does_not_change_a_byte(suite):
    header, plaintext = describe(suite), noise(8 * CHUNK + 5)
    alone = seal(header, plaintext, threads=1)
    for threads in (2, 3, 8):
        assert same(seal(header, plaintext, threads=threads), alone), threads
        assert same(unseal(alone, threads=threads), plaintext), threads


@pytest.mark.parametrize("suite", [*DISTINCT_SUITES, ("blowfish", "ctr", "gmac")], ids=suite_name)
def test_equal_chunks_do_not_give_equal_ciphertext(suite):
    data = seal(describe(suite), bytes(CHUNK + 32))
    assert data[128:144] != data[128 + CHUNK + 16 :][:16]


@pytest.mark.parametrize("threads", [2, 5])
def test_a_file_written_out_of_turn_has_the_bytes_of_a_stream_and_names_the_earliest_damage(tmp_path, threads):
    (tmp_path / "plain").write_bytes(plaintext := noise(7 * CHUNK + 5))
    sealed = Path(ciphergauge.encrypt_file(tmp_path / "plain", key=bytes(32), threads=threads).output)
    run = ciphergauge.decrypt_file(sealed, key=bytes(32), threads=threads)
    assert same(unseal(sealed.read_bytes(), "\0" * 32), plaintext)
    assert same(Path(run.output).read_bytes(), plaintext)
    assert (run.output_bytes, run.tag_bytes) == (len(plaintext), 8 * 16)
    sealed.write_bytes(flipped(flipped(sealed.read_bytes(), 3 * CHUNK + 999), 4 * CHUNK + 999))
    for _ in range(10):
        with pytest.raises(ciphergauge.Damaged, match="chunk 4 "):
            ciphergauge.decrypt_file(sealed, key=bytes(32), threads=threads)
