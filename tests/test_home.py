"""Where a bundle keeps its data."""

import sys

import pytest

from ciphergauge import home


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    monkeypatch.delenv("CIPHERGAUGE_HOME")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "ciphergauge"))
    return tmp_path


def test_only_a_bundle_marked_portable_keeps_its_data_beside_itself(bundle):
    assert bundle not in home.data_folder().parents
    (bundle / "portable.txt").touch()
    assert home.data_folder() == bundle / "data"
    assert [path.name for path in bundle.iterdir()] == ["portable.txt"]


def test_a_portable_bundle_that_cannot_write_beside_itself_uses_the_usual_folder(bundle):
    usual = home.data_folder()
    (bundle / "portable.txt").touch()
    (bundle / "data").touch()
    assert home.data_folder() == usual


def test_the_variable_overrides_a_portable_bundle(bundle, monkeypatch):
    (bundle / "portable.txt").touch()
    monkeypatch.setenv("CIPHERGAUGE_HOME", str(bundle / "chosen"))
    assert home.data_folder() == bundle / "chosen"
