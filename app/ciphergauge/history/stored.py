"""Comparisons as the log keeps them. `experiments` is imported where used, since every encryption opens the log."""

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ciphergauge.experiments.comparison import Comparison


def stored_text(comparison: "Comparison") -> str:
    return json.dumps(comparison.to_stored(), separators=(",", ":"))


def stored_comparison(text: str | bytes) -> "Comparison | None":
    """None for what this version cannot read."""
    from ciphergauge.experiments.comparison import Comparison

    try:
        return Comparison.from_stored(json.loads(text))
    except (KeyError, TypeError, ValueError):
        return None
