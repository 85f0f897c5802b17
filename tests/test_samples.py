"""The bundled samples are real files of their kinds, and small enough to ship."""

import re
import struct
import wave
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from ciphergauge import assets

SAMPLES = Path(__file__).parents[1] / "samples"
NAMES = {"essay.docx", "handout.pdf", "photo.jpg", "shapes.bmp", "melody.wav", "clip.mp4"}
# Outputs land beside their inputs, and a restored name that is taken gets a number.
LEFT_BY_A_USER = re.compile(r"\.(en|de)crypted$| \(\d+\)\.")
WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}


def test_the_six_samples_total_under_four_megabytes() -> None:
    sizes = {path.name: path.stat().st_size for path in SAMPLES.glob("[!._]*") if not LEFT_BY_A_USER.search(path.name)}
    assert sizes.keys() == NAMES
    assert sum(sizes.values()) < 4_000_000


def test_a_users_outputs_are_not_offered_as_samples(tmp_path, monkeypatch) -> None:
    for name in ("photo.jpg", "photo.jpg.encrypted", "photo.jpg.decrypted", "__init__.py"):
        (tmp_path / name).touch()
    monkeypatch.setattr(assets, "_folder", lambda _: tmp_path)
    assert assets.samples() == [tmp_path / "photo.jpg"]


def test_the_essay_is_a_word_document_with_headings_and_a_table() -> None:
    with zipfile.ZipFile(SAMPLES / "essay.docx") as package:
        parts = {name: ElementTree.fromstring(package.read(name)) for name in package.namelist()}
    assert {"[Content_Types].xml", "_rels/.rels"} <= parts.keys()
    assert parts["word/document.xml"].findall(".//w:pStyle[@w:val='Heading1']", WORD)
    assert parts["word/document.xml"].findall(".//w:tbl/w:tr/w:tc", WORD)


def test_the_handout_is_a_pdf_whose_trailer_points_at_its_index() -> None:
    pdf = (SAMPLES / "handout.pdf").read_bytes()
    trailer = re.search(rb"startxref\s+(\d+)\s+%%EOF\s*\Z", pdf)
    assert pdf.startswith(b"%PDF-1.")
    assert trailer is not None
    assert pdf[int(trailer[1]) :].startswith(b"xref")


def test_the_photo_decodes_as_a_colour_jpeg() -> None:
    with Image.open(SAMPLES / "photo.jpg") as photo:
        photo.load()
        assert (photo.format, photo.mode, photo.size) == ("JPEG", "RGB", (1600, 1000))


def test_the_shapes_are_an_uncompressed_24_bit_bitmap() -> None:
    with Image.open(SAMPLES / "shapes.bmp") as shapes:
        shapes.load()
        assert (shapes.format, shapes.mode, shapes.size) == ("BMP", "RGB", (640, 480))
    assert (SAMPLES / "shapes.bmp").stat().st_size == 54 + 640 * 480 * 3


def test_the_shapes_repeat_enough_blocks_for_ecb_to_leak() -> None:
    bitmap = (SAMPLES / "shapes.bmp").read_bytes()
    blocks = [bitmap[start : start + 16] for start in range(0, len(bitmap), 16)]
    assert len(set(blocks)) < len(blocks) / 100


def test_the_melody_is_five_seconds_of_16_bit_sound() -> None:
    with wave.open(str(SAMPLES / "melody.wav")) as melody:
        assert (melody.getnchannels(), melody.getsampwidth(), melody.getframerate()) == (2, 2, 44_100)
        frames = melody.readframes(melody.getnframes())
    assert len(frames) == 5 * 44_100 * 4
    assert any(frames)


def test_the_clip_is_a_whole_mp4_with_h264_and_aac_tracks() -> None:
    clip = (SAMPLES / "clip.mp4").read_bytes()
    boxes, start = {}, 0
    while start < len(clip):
        size, kind = struct.unpack_from(">I4s", clip, start)
        assert size >= 8
        boxes[kind] = clip[start : start + size]
        start += size
    assert start == len(clip)
    assert {b"ftyp", b"moov", b"mdat"} <= boxes.keys()
    assert b"avc1" in boxes[b"moov"]
    assert b"mp4a" in boxes[b"moov"]
