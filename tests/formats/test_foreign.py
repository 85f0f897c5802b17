"""A file that is not ours is refused with what it looks like."""

import gzip
import io
import zipfile

import pytest

import ciphergauge
from ciphergauge import assets
from tests.formats.specimens import noise


def zip_archive():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.txt", "text")
    return buffer.getvalue()


def refusal(path, folder):
    with pytest.raises(ciphergauge.Damaged, match="not a CipherGauge file") as caught:
        ciphergauge.decrypt_file(path, password="pw", folder=folder)
    assert caught.value.status == 4
    assert caught.value.hint
    assert not folder.exists()
    return caught.value.cause


FOREIGN = {
    "empty": (b"", "it is empty"),
    "age": (b"age-encryption.org/v1\n-> scrypt " + noise(200), "with age"),
    "armoured age": (b"-----BEGIN AGE ENCRYPTED FILE-----\nYWdl\n", "with age"),
    "gpg --symmetric": (b"\x8c\x0d\x04\x09\x03\x02" + noise(200), "GnuPG"),
    "gpg --encrypt": (b"\x85\x01\x8c\x03" + noise(200), "GnuPG"),
    "armoured gpg": (b"-----BEGIN PGP MESSAGE-----\n\njA0E\n", "GnuPG"),
    "zip": (zip_archive(), "ZIP"),
    "gzip": (gzip.compress(b"text"), "compressed archive"),
    "text": ("Dear reader,\r\n\tcafé\n".encode() * 20, "plain text"),
    "utf-16 text": ("Dear reader".encode("utf-16"), "plain text"),
    "noise": (noise(200), "or its first bytes are damaged"),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_foreign_file_is_named_for_what_it_looks_like(tmp_path, name):
    content, kind = FOREIGN[name]
    (tmp_path / "a.encrypted").write_bytes(content)
    assert kind in refusal(tmp_path / "a.encrypted", tmp_path / "out")


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [(".docx", "office"), (".pdf", "PDF"), (".jpg", "image"), (".bmp", "image"), (".wav", "audio"), (".mp4", "video")],
)
def test_each_sample_is_recognised_as_not_encrypted(tmp_path, suffix, kind):
    sample = next(path for path in assets.samples() if path.suffix == suffix)
    assert kind in refusal(sample, tmp_path / "out")
