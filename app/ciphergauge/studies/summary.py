"""Whether a paper's ranking is reproduced, and on which engines."""

from collections.abc import Sequence

from ciphergauge.experiments.verdicts import NO_DIFFERENCE
from ciphergauge.studies.engines import ANY
from ciphergauge.studies.judge import FAILS, HOLDS, INCONCLUSIVE, UNTESTABLE, taken_together
from ciphergauge.studies.outcome import BETWEEN_ENGINES, Finding
from ciphergauge.studies.study import Study
from ciphergauge.text import listed

_OPENINGS = {
    HOLDS: "It is reproduced",
    FAILS: "It is contradicted",
    NO_DIFFERENCE: "At least one of its differences is too small to measure",
    INCONCLUSIVE: "The runs are inconclusive",
    UNTESTABLE: "It cannot be tested",
}
_SIMULATED = "The network's figures are simulated, from costs measured on this machine."


def _by_engines(study: Study, findings: Sequence[Finding]) -> dict[str, str]:
    ranking = {claim.text for claim in study.claims if claim.ranking}
    on_ranking = [each for each in findings if each.claim in ranking]
    return {
        title: taken_together({each.verdict for each in on_ranking if title in each.engines.split(BETWEEN_ENGINES)})
        for title, _ in study.engines
    }


def summarise(study: Study, findings: Sequence[Finding]) -> str:
    sentences, verdicts = [f"The paper's ranking: {study.ranking}."], _by_engines(study, findings)
    if ANY.title in verdicts:
        sentences.append(f"{_OPENINGS[verdicts[ANY.title]]} here.")
    else:
        sentences += ["No set of engines reproduces it here."] * (HOLDS not in verdicts.values())
        for verdict, opening in _OPENINGS.items():
            if titles := [f"“{title}”" for title, own in verdicts.items() if own == verdict]:
                sentences.append(f"{opening} on {listed(titles, 'and')}.")
    return " ".join(sentences + [_SIMULATED] * bool(study.simulations))
