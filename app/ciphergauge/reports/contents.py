"""What goes into a report. Importing this loads no writer."""

from collections.abc import Sequence
from dataclasses import dataclass

from ciphergauge import units
from ciphergauge.bruteforce.attackers import DEFAULT_ATTACKER, find_attacker
from ciphergauge.bruteforce.estimator import Estimate, estimate_key, key_sizes
from ciphergauge.errors import Error, UsageError
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.lessons.lesson import Taught
from ciphergauge.measure.run import Run
from ciphergauge.netlab.lab import Lab
from ciphergauge.studies.outcome import StudyOutcome
from ciphergauge.text import counted, readable

SHORT_ID = 8


@dataclass(frozen=True)
class Contents:
    title: str = ""
    comparisons: Sequence[Comparison] = ()
    runs: Sequence[Run] = ()
    estimates: Sequence[Estimate] = ()
    studies: Sequence[StudyOutcome] = ()
    author: str = ""
    course: str = ""
    notes: str = ""
    within: float = units.YEAR  # the time for which the estimates' odds are given
    lessons: Sequence[Taught] = ()
    labs: Sequence[Lab] = ()

    @property
    def empty(self) -> bool:
        return not (self.comparisons or self.runs or self.estimates or self.studies or self.lessons or self.labs)

    @property
    def every_comparison(self) -> list[Comparison]:
        """Those of the studies too, each once."""
        behind = (comparison for study in self.studies for comparison in study.comparisons)
        return list({comparison.id: comparison for comparison in (*self.comparisons, *behind)}.values())


def usual_estimates() -> list[Estimate]:
    """The brute-force table that `estimate` gives when asked for nothing else."""
    attacker = find_attacker(DEFAULT_ATTACKER)
    return [estimate_key(cipher, bits, attacker) for cipher, bits in key_sizes()]


def choose_comparisons(saved: Sequence[Comparison], ids: Sequence[str], latest: int) -> list[Comparison]:
    """Those whose ids begin so, in the order asked for, and then the *latest* few."""
    if not saved and (ids or latest):
        raise Error("no comparison is saved yet", hint="Run `ciphergauge compare` first.")
    chosen = [*(_find(saved, start) for start in ids), *(saved[-latest:] if latest else ())]
    return list({comparison.id: comparison for comparison in chosen}.values())


def _find(saved: Sequence[Comparison], start: str) -> Comparison:
    found = [each for each in saved if start and each.id.lower().startswith(start.lower())]
    found = [each for each in found if len(each.id) == len(start)] or found
    if len(found) == 1:
        return found[0]
    offered = "; ".join(readable(f"{each.id[:SHORT_ID]} ({each.title})") for each in (found or saved)[-5:])
    have = f"{counted(len(found), 'saved comparison')} have" if found else "no saved comparison has"
    raise UsageError(f"{have} an id that begins '{readable(start[:40])}'", hint=f"The latest: {offered}.")
