import os
import sys
from pathlib import Path

import pytest

from ciphergauge import decrypt_file, encrypt_file
from ciphergauge.files import names
from tests.operations.batches import KEY, batch, listing, put

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse or rewrite these names")


@pytest.mark.parametrize(
    "name",
    [
        *("x.pdf", "two words", "café 🔑.txt", "-rf", ".hidden", "100% #1", "x.tar.gz"),
        *(pytest.param(name, marks=on_linux) for name in ("a\nb", "\udcff\udcfe")),
    ],
    ids=ascii,
)
def test_any_name_gains_encrypted_and_comes_back_as_decrypted(tmp_path, name):
    encrypt_file(put(tmp_path / name, b"text"), key=KEY)
    decrypt_file(tmp_path / f"{name}.encrypted", key=KEY)
    assert listing(tmp_path) == [name, f"{name}.decrypted", f"{name}.encrypted"]
    assert (tmp_path / f"{name}.decrypted").read_bytes() == (tmp_path / name).read_bytes() == b"text"


@pytest.mark.parametrize(
    ("name", "restore", "expected"),
    [
        ("x.pdf.ENCRYPTED", False, "x.pdf.decrypted"),
        ("x.bin", False, "x.bin.decrypted"),
        ("x.encrypted.encrypted", False, "x.encrypted.decrypted"),
        (".encrypted", False, ".encrypted.decrypted"),
        ("...encrypted", True, ".. (2).encrypted"),
        ("x.pdf.encrypted", True, "x.pdf"),
        ("x.pdf", True, "x (2).pdf"),
    ],
)
def test_decryption_takes_off_one_suffix_if_a_name_is_left(tmp_path, name, restore, expected):
    encrypt_file(put(tmp_path / "plain", b"text"), key=KEY, output=tmp_path / name)
    run = decrypt_file(tmp_path / name, key=KEY, restore_name=restore)
    assert run.output == str(tmp_path / expected)
    assert (tmp_path / expected).read_bytes() == b"text"


@pytest.mark.parametrize(
    ("name", "numbered"),
    [
        ("x.pdf.decrypted", "x (2).pdf.decrypted"),
        ("x.tar.gz.encrypted", "x (2).tar.gz.encrypted"),
        ("x.7z.encrypted", "x (2).7z.encrypted"),
        ("notes v1.2.txt", "notes v1.2 (2).txt"),
        (".bashrc.encrypted", ".bashrc (2).encrypted"),
        ("README", "README (2)"),
    ],
)
def test_a_number_goes_before_every_extension(name, numbered):
    assert names.fitted(name, 2) == numbered


def test_a_taken_name_gets_the_next_free_number(tmp_path):
    taken = [put(tmp_path / name, b"precious") for name in ("x.pdf.encrypted", "x (2).pdf.encrypted")]
    assert encrypt_file(put(tmp_path / "x.pdf"), key=KEY).output == str(tmp_path / "x (3).pdf.encrypted")
    assert [path.read_bytes() for path in taken] == [b"precious"] * 2


@pytest.mark.parametrize("letter", ["a", "é", "🔑"], ids=ascii)
def test_a_name_at_the_limit_is_shortened_between_characters_with_a_notice(tmp_path, letter):
    width = len(letter.encode())
    path = put(tmp_path / (letter * (251 // width) + ".pdf"))
    for ending in (".pdf.encrypted", " (2).pdf.encrypted"):
        (result,) = batch("encrypt", path)
        assert Path(result.unwrap().output).name == letter * ((255 - len(ending)) // width) + ending
        assert os.path.exists(result.run.output)
        assert "shortened" in result.notices[0]


@pytest.mark.parametrize("overwrite", [False, True])
def test_two_inputs_of_one_name_are_both_kept_in_one_folder(tmp_path, overwrite):
    folder = tmp_path / "new" / "out"
    inputs = [put(tmp_path / parent / "x.txt", parent.encode()) for parent in "ab"]
    batch("encrypt", *inputs, folder=folder, overwrite=overwrite)
    batch("decrypt", *folder.iterdir())
    assert [(folder / f"{stem}.txt.decrypted").read_bytes() for stem in ("x", "x (2)")] == [b"a", b"b"]
