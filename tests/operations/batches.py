"""Batches under a raw key, so that no test waits for a key derivation that is not its point."""

from ciphergauge.files.destination import Destination
from ciphergauge.formats.settings import Settings
from ciphergauge.keys.secret import Secret
from ciphergauge.measure.run import Operation
from ciphergauge.operations.batch import run_batch
from ciphergauge.operations.job import Job, Options
from ciphergauge.progress import Progress

KEY = bytes(range(32))


def put(path, content=b"some text"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def listing(folder):
    """Every name in *folder*, hidden ones too."""
    return sorted(path.name for path in folder.iterdir())


def batch(operation, *paths, password=None, settings=None, progress=None, threads=2, **destination):
    secret = Secret.key(KEY) if password is None else Secret.password(password)
    options = Options(Settings.choose(secret=secret, **settings or {}), Destination(**destination), threads=threads)
    return list(run_batch([Job(Operation(operation), path) for path in paths], secret, options, progress or Progress()))


class Meddling(Progress):
    """Calls *action* once, on a working thread, when *after* bytes have been read."""

    def __init__(self, action, after=1):
        super().__init__()
        self._action, self._left = action, after

    def advance(self, amount):
        super().advance(amount)
        self._left -= amount
        if self._left <= 0 and self._action:
            action, self._action = self._action, None
            action()


def cancelling(after):
    progress = Meddling(lambda: progress.cancel(), after)
    return progress
