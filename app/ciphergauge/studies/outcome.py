"""What came of running a study."""

from dataclasses import asdict, dataclass

from ciphergauge.experiments import tables
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.netlab import figures
from ciphergauge.netlab.lab import Lab
from ciphergauge.studies.engines import ANY
from ciphergauge.studies.judge import INCONCLUSIVE, UNTESTABLE

BETWEEN_ENGINES = "; "


@dataclass(frozen=True)
class Finding:
    """One claim of a paper, beside what was measured on one set of engines."""

    claim: str
    published: str
    measured: str
    verdict: str
    engines: str  # the titles of the sets that share it

    @property
    def depends_on_engines(self) -> bool:
        return self.engines != ANY.title

    def as_json(self) -> dict[str, object]:
        """Scripts rely on there being four verdicts, so the fifth is a flag beside the nearest of them."""
        inconclusive = self.verdict == INCONCLUSIVE
        return asdict(self) | {"verdict": UNTESTABLE if inconclusive else self.verdict, "inconclusive": inconclusive}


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

    def as_json(self) -> dict[str, object]:
        return {
            "study": self.name,
            "title": self.title,
            "citation": self.citation,
            "differences": self.differences,
            "summary": self.summary,
            "command": self.command,
            "claims": [finding.as_json() for finding in self.findings],
            "comparisons": [tables.as_json(comparison) for comparison in self.comparisons],
            "labs": [figures.as_json(lab) for lab in self.labs],
        }
