"""A log in the test's data folder, and what it tells the user."""

import pytest

from ciphergauge.history.log import Log


@pytest.fixture
def notices():
    return []


@pytest.fixture
def log(notices):
    with Log(notices.append) as log:
        yield log
