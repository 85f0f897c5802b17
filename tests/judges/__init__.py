"""Implementations and data from outside CipherGauge, which the tests hold it against."""

import os


def need(condition: object, reason: str) -> None:
    """Skip the test unless *condition* holds; fail it instead under CIPHERGAUGE_REQUIRE_JUDGES=1."""
    if condition:
        return
    import pytest

    if os.environ.get("CIPHERGAUGE_REQUIRE_JUDGES") == "1":
        pytest.fail(f"{reason}, and CIPHERGAUGE_REQUIRE_JUDGES=1 forbids skipping", pytrace=False)
    pytest.skip(reason)
