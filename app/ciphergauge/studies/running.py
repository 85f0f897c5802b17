"""Runs a study's experiments, and judges each claim on each set of engines."""

from collections.abc import Callable, Iterator, Sequence

from ciphergauge.bruteforce.attackers import ThisMachine
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.rounds import BenchMaker, finished, real_bench
from ciphergauge.experiments.verdicts import NO_DIFFERENCE
from ciphergauge.netlab.lab import Lab
from ciphergauge.netlab.plan import Plan
from ciphergauge.netlab.running import run_lab
from ciphergauge.progress import Part, Progress
from ciphergauge.studies.compared import from_comparison
from ciphergauge.studies.judge import FAILS, HOLDS, UNTESTABLE, Evidence, judge
from ciphergauge.studies.outcome import Finding, StudyOutcome
from ciphergauge.studies.reckoned import CLOSED_FORMS, SEARCH_TIME, AttackerMaker, search_time
from ciphergauge.studies.simulated import from_labs
from ciphergauge.studies.study import Claim, Study
from ciphergauge.text import listed

ANY_ENGINES = "any"
_QUICK = "This was a quick run, with fewer rounds and inputs than the full study."
_SIMULATED = "The network's figures are simulated, from costs measured on this machine."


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


def _simulate(plan: Plan, progress: Progress, lab_for: Callable[[Plan, Progress], Lab]) -> Lab:
    share = _Share(progress, plan.runs)
    lab = lab_for(plan, share)
    share.fill(1)
    return lab


def _finding(claim: Claim, evidence: Evidence, engines: str) -> Finding:
    measured = f"{evidence.words} {claim.note}".strip()
    return Finding(claim.text, claim.published, measured, judge(claim, evidence), engines)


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
        sharing.setdefault(evidence._replace(ratios=tuple(evidence.ratios)), []).append(title)
    for evidence, titles in sharing.items():
        yield _finding(claim, evidence, "; ".join(titles))


def _summary(study: Study, findings: Sequence[Finding]) -> str:
    ranking = {claim.text for claim in study.claims if claim.ranking}
    by_verdict: dict[str, list[str]] = {}
    for engines in study.engines:
        own = {each.verdict for each in findings if each.claim in ranking and engines.title in each.engines.split("; ")}
        verdict = next(verdict for verdict in (FAILS, UNTESTABLE, NO_DIFFERENCE, HOLDS) if verdict in own)
        by_verdict.setdefault(verdict, []).append(f"“{engines.title}”")
    sentences = [f"The paper's ranking: {study.ranking}."]
    if HOLDS not in by_verdict:
        sentences.append("No set of engines reproduces it here.")
    for verdict, opening in (
        (HOLDS, "It is reproduced on"),
        (FAILS, "It is contradicted on"),
        (NO_DIFFERENCE, "At least one of its differences is too small to measure on"),
        (UNTESTABLE, "An engine is missing for"),
    ):
        if verdict in by_verdict:
            sentences.append(f"{opening} {listed(by_verdict[verdict], 'and')}.")
    return " ".join(sentences + [_SIMULATED] * bool(study.simulations))


def run_study(
    study: Study,
    quick: bool,
    progress: Progress,
    bench_for: BenchMaker = real_bench,
    attacker_for: AttackerMaker = ThisMachine,
    lab_for: Callable[[Plan, Progress], Lab] = run_lab,
) -> StudyOutcome:
    """Raises Cancelled if it is cut short."""
    designs, plans, rounds = study.designs(quick), study.plans(quick), study.rounds(quick)
    steps = sum(len(design.materials) * (rounds + design.with_ram) for design in designs.values())
    steps += sum(plan.runs for each in plans.values() for plan in each)
    progress.begin(
        study.name, steps + rounds * sum(claim.metric == SEARCH_TIME for claim in study.claims), in_bytes=False
    )
    comparisons = {name: finished(design, Part(progress), bench_for) for name, design in designs.items()}
    labs = {name: [_simulate(plan, progress, lab_for) for plan in each] for name, each in plans.items()}
    findings: list[Finding] = []
    for claim in study.claims:
        if claim.experiment:
            findings += _on_each_engine(claim, _compared(study, claim, comparisons[claim.experiment]))
        elif claim.simulation:
            findings += _on_each_engine(claim, _simulated(study, claim, labs[claim.simulation]))
        elif claim.metric == SEARCH_TIME:
            evidence = search_time(claim, rounds, quick, attacker_for, progress)
            findings.append(_finding(claim, evidence, study.engines[0].title))
        else:
            evidence = CLOSED_FORMS[claim.metric](claim) if claim.metric else Evidence((), "")
            findings.append(_finding(claim, evidence, ANY_ENGINES))
    return StudyOutcome(
        study.name,
        study.title,
        study.citation,
        f"{study.set_up} {_QUICK}" if quick else study.set_up,
        _summary(study, findings),
        tuple(findings),
        tuple(comparisons.values()),
        f"ciphergauge study run {study.name}" + " --quick" * quick,
        tuple(lab for each in labs.values() for lab in each),
    )
