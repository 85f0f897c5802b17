"""What some systems lack, as marks for the tests that need it."""

import os
import sys
import tempfile

import pytest

ON_WINDOWS = sys.platform == "win32"


def _can_link():
    with tempfile.TemporaryDirectory() as scratch:
        try:
            os.symlink("target", link := os.path.join(scratch, "link"))
        except OSError:
            return False
        return os.path.islink(link)  # Wine reports success and makes nothing


def not_on_windows(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=reason)


HAS_SYMLINKS = _can_link()

only_on_windows = pytest.mark.skipif(not ON_WINDOWS, reason="the rule is Windows' own")
needs_symlinks = pytest.mark.skipif(not HAS_SYMLINKS, reason="symbolic links cannot be made here")
needs_fifos = not_on_windows("Windows has no named pipes in its folders")
needs_modes = not_on_windows("Windows has no permission bits")
needs_stream_names = not_on_windows("Windows has no /dev/stdin or /dev/stdout")
