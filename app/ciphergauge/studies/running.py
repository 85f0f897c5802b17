"""Runs a study's experiments, and judges each claim on each set of engines."""

from collections.abc import Iterator, Mapping, Sequence

from ciphergauge.bruteforce.attackers import ThisMachine
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.rounds import BenchMaker, finished, real_bench
from ciphergauge.experiments.verdicts import NO_DIFFERENCE
from ciphergauge.progress import Part, Progress
from ciphergauge.studies.compared import from_comparison
from ciphergauge.studies.judge import FAILS, HOLDS, UNTESTABLE, Evidence, judge
from ciphergauge.studies.outcome import Finding, StudyOutcome
from ciphergauge.studies.reckoned import CLOSED_FORMS, SEARCH_TIME, AttackerMaker, search_time
from ciphergauge.studies.study import Claim, Study
from ciphergauge.text import listed

ANY_ENGINES = "any"
_QUICK = "This was a quick run, with fewer rounds and inputs than the full study."


def _finding(claim: Claim, evidence: Evidence, engines: str) -> Finding:
    measured = f"{evidence.words} {claim.note}".strip()
    return Finding(claim.text, claim.published, measured, judge(claim, evidence), engines)


def _on_each_engine(study: Study, claim: Claim, comparisons: Mapping[str, Comparison]) -> Iterator[Finding]:
    """Sets of engines that agree on the claim's candidates share a finding."""
    specs = study.experiments[claim.experiment].specs
    sharing: dict[Evidence, list[str]] = {}
    for engines in study.engines:
        named = {name: engines.candidate(spec) for name, spec in specs.items()}
        evidence = from_comparison(claim, comparisons[claim.experiment], named)
        sharing.setdefault(evidence._replace(ratios=tuple(evidence.ratios)), []).append(engines.title)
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
        (NO_DIFFERENCE, "The difference is too small to measure on"),
        (UNTESTABLE, "An engine is missing for"),
    ):
        if verdict in by_verdict:
            sentences.append(f"{opening} {listed(by_verdict[verdict], 'and')}.")
    return " ".join(sentences)


def run_study(
    study: Study,
    quick: bool,
    progress: Progress,
    bench_for: BenchMaker = real_bench,
    attacker_for: AttackerMaker = ThisMachine,
) -> StudyOutcome:
    """Raises Cancelled if it is cut short."""
    designs, rounds = study.designs(quick), study.rounds(quick)
    steps = sum(len(design.materials) * (rounds + design.with_ram) for design in designs.values())
    progress.begin(
        study.name, steps + rounds * sum(claim.metric == SEARCH_TIME for claim in study.claims), in_bytes=False
    )
    comparisons = {name: finished(design, Part(progress), bench_for) for name, design in designs.items()}
    findings: list[Finding] = []
    for claim in study.claims:
        if claim.experiment:
            findings += _on_each_engine(study, claim, comparisons)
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
    )
