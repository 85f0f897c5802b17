"""What came of running a study."""

from dataclasses import dataclass

from ciphergauge.experiments.comparison import Comparison
from ciphergauge.netlab.lab import Lab


@dataclass(frozen=True)
class Finding:
    """One claim of a paper, beside what was measured on one set of engines."""

    claim: str
    published: str
    measured: str
    verdict: str
    engines: str


@dataclass(frozen=True)
class StudyOutcome:
    """A study's findings, the comparisons and labs behind them and the command that repeats it."""

    name: str
    title: str
    citation: str
    differences: str
    summary: str
    findings: tuple[Finding, ...]
    comparisons: tuple[Comparison, ...]
    command: str
    labs: tuple[Lab, ...] = ()
