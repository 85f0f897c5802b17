"""`gui`, where no window can open."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is always a display")


@pytest.mark.parametrize("arguments", [(), ("gui",), ("gui", "a.txt")])
def test_with_no_display_it_says_so_and_points_to_help(process, monkeypatch, arguments):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    outcome = process(*arguments)
    assert "no display" in outcome.refusal(1)
    assert "--help" in outcome.err


def test_a_missing_library_is_an_error_and_not_a_traceback(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "ciphergauge.gui.application", None)
    assert "library that is missing" in cli("gui").refusal(1)
