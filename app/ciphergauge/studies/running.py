"""Runs a study's experiments, and judges each claim on each set of engines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ciphergauge.bruteforce.attackers import ThisMachine
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.rounds import BenchMaker, finished, real_bench
from ciphergauge.netlab.lab import Figure, Lab
from ciphergauge.netlab.plan import Plan
from ciphergauge.netlab.running import run_lab
from ciphergauge.progress import Part, Progress
from ciphergauge.studies.compared import from_comparison
from ciphergauge.studies.engines import ANY
from ciphergauge.studies.evidence import Evidence
from ciphergauge.studies.judge import INCONCLUSIVE, judge, why_inconclusive
from ciphergauge.studies.outcome import BETWEEN_ENGINES, Finding, StudyOutcome
from ciphergauge.studies.reckoned import CLOSED_FORMS, SEARCH_TIME, AttackerMaker, search_time
from ciphergauge.studies.simulated import from_labs
from ciphergauge.studies.study import Claim, Study
from ciphergauge.studies.summary import summarise

LabMaker = Callable[[Plan, Progress], Lab]

_QUICK = "This was a quick run, with fewer rounds and inputs than the full study."


class _Share(Part):
    """Fills so many *steps* of the whole's bar, whatever the work itself counts in."""

    def __init__(self, whole: Progress, steps: int) -> None:
        super().__init__(whole)
        self._steps, self._filled, self._done, self._total = steps, 0, 0, 0

    def begin(self, stage: str, total: int | None = None, in_bytes: bool = True, counting: str = "") -> None:
        self.check()
        self._done, self._total = 0, total or 0

    def advance(self, amount: int, tried: int = 0) -> None:
        self.check()
        self._done += amount
        self.fill(self._done / self._total if self._total else 0)

    def fill(self, fraction: float) -> None:
        while self._filled < int(self._steps * min(fraction, 1)):
            self._filled += 1
            super().advance(1)


def _simulate(plan: Plan, headline: Figure | None, progress: Progress, lab_for: LabMaker) -> Lab:
    share = _Share(progress, plan.runs)
    lab = lab_for(plan, share)
    share.fill(1)
    return replace(lab, headline=headline)


def _finding(claim: Claim, evidence: Evidence, engines: str = ANY.title) -> Finding:
    verdict = judge(claim, evidence)
    words = (evidence.words, why_inconclusive(claim) if verdict == INCONCLUSIVE else "", claim.note)
    return Finding(claim.text, claim.published, " ".join(filter(None, words)), verdict, engines)


def _compared(study: Study, claim: Claim, comparison: Comparison) -> Iterator[tuple[str, Evidence]]:
    specs = study.experiments[claim.experiment].specs
    for engines in study.engines:
        named = {name: engines.candidate(spec) for name, spec in specs.items()}
        yield engines.title, from_comparison(claim, comparison, named)


def _simulated(study: Study, claim: Claim, labs: Sequence[Lab]) -> Iterator[tuple[str, Evidence]]:
    simulation = study.simulations[claim.simulation]
    for engines in simulation.engines:
        yield engines.title, from_labs(claim, labs, simulation.entrants(engines))


def _on_each_engine(claim: Claim, by_engines: Iterator[tuple[str, Evidence]]) -> Iterator[Finding]:
    """Sets of engines that agree on the claim's candidates share a finding."""
    sharing: dict[Evidence, list[str]] = {}
    for title, evidence in by_engines:
        sharing.setdefault(evidence, []).append(title)
    for evidence, titles in sharing.items():
        yield _finding(claim, evidence, BETWEEN_ENGINES.join(titles))


def run_study(
    study: Study,
    quick: bool,
    progress: Progress,
    bench_for: BenchMaker = real_bench,
    attacker_for: AttackerMaker = ThisMachine,
    lab_for: LabMaker = run_lab,
) -> StudyOutcome:
    """Raises Cancelled if it is cut short."""
    designs, plans, rounds = study.designs(quick), study.plans(quick), study.rounds(quick)
    steps = sum(len(design.materials) * (rounds + design.with_ram) for design in designs.values())
    steps += sum(plan.runs for each in plans.values() for plan in each)
    progress.begin(
        study.name, steps + rounds * sum(claim.metric == SEARCH_TIME for claim in study.claims), in_bytes=False
    )
    comparisons = {name: finished(design, Part(progress), bench_for) for name, design in designs.items()}
    labs = {
        name: [_simulate(plan, study.headline(name), progress, lab_for) for plan in each]
        for name, each in plans.items()
    }
    findings: list[Finding] = []
    for claim in study.claims:
        if claim.experiment:
            findings += _on_each_engine(claim, _compared(study, claim, comparisons[claim.experiment]))
        elif claim.simulation:
            findings += _on_each_engine(claim, _simulated(study, claim, labs[claim.simulation]))
        elif claim.metric == SEARCH_TIME:
            findings.append(_finding(claim, search_time(claim, rounds, quick, attacker_for, progress)))
        else:
            evidence = CLOSED_FORMS[claim.metric](claim) if claim.metric else Evidence((), "")
            findings.append(_finding(claim, evidence))
    return StudyOutcome(
        study.name,
        study.title,
        study.citation,
        f"{study.set_up}\n\n{_QUICK}" if quick else study.set_up,
        summarise(study, findings),
        tuple(findings),
        tuple(comparisons.values()),
        f"ciphergauge study run {study.name}" + " --quick" * quick,
        tuple(lab for each in labs.values() for lab in each),
    )
