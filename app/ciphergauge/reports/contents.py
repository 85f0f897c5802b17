"""What goes into a report. Importing this loads no writer."""

from collections.abc import Sequence
from dataclasses import dataclass

from ciphergauge import units
from ciphergauge.bruteforce.attackers import DEFAULT_ATTACKER, find_attacker
from ciphergauge.bruteforce.estimator import Estimate, estimate_key, key_sizes
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.lessons.lesson import Taught
from ciphergauge.measure.run import Run
from ciphergauge.netlab.lab import Lab
from ciphergauge.studies.outcome import StudyOutcome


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
