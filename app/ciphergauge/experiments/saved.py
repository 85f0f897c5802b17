"""Finds saved comparisons by the start of an id."""

from collections.abc import Sequence

from ciphergauge.errors import Error, UsageError
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.text import counted, readable

SHORT_ID = 8  # characters, as tables show them
_NONE_YET = "Run `ciphergauge compare` first."


def find_comparison(start: str, saved: Sequence[Comparison]) -> Comparison:
    found = [each for each in saved if start and each.id.lower().startswith(start.lower())]
    found = [each for each in found if len(each.id) == len(start)] or found
    if len(found) == 1:
        return found[0]
    offered = "; ".join(readable(f"{each.id[:SHORT_ID]} ({each.title})") for each in (found or saved)[-5:])
    have = f"{counted(len(found), 'saved comparison')} have" if found else "no saved comparison has"
    hint = f"The latest: {offered}." if saved else _NONE_YET
    raise UsageError(f"{have} an id that begins '{readable(start[:40])}'", hint=hint)


def choose_comparisons(saved: Sequence[Comparison], ids: Sequence[str], latest: int) -> list[Comparison]:
    """Those whose ids begin so, in the order asked for, and then the *latest* few."""
    if not saved and (ids or latest):
        raise Error("no comparison is saved yet", hint=_NONE_YET)
    chosen = [*(find_comparison(start, saved) for start in ids), *(saved[-latest:] if latest else ())]
    return list({comparison.id: comparison for comparison in chosen}.values())
