"""The one rule that turns ratios into a verdict on a claim."""

from collections.abc import Sequence
from typing import NamedTuple

from ciphergauge.experiments.verdicts import NO_DIFFERENCE
from ciphergauge.measure.intervals import Ratio
from ciphergauge.studies.study import Claim, Direction

HOLDS, FAILS, UNTESTABLE = "holds", "does not hold", "cannot be tested here"


class Evidence(NamedTuple):
    ratios: Sequence[Ratio]  # one for each pair of the claim; none if it could not be measured
    words: str
    exact: bool = False  # counted or calculated, so that a tie is a fact and not a lack of runs


def _on_pair(claim: Claim, ratio: Ratio, exact: bool) -> str:
    least, most = claim.factor * (1 - claim.tolerance), claim.factor * (1 + claim.tolerance)
    below, above, within = ratio.high < least, ratio.low > most, least <= ratio.low and ratio.high <= most
    confirmed, refuted = {
        Direction.LESS: (below, above),
        Direction.SAME: (within, below or above),
        Direction.DIFFERENT: (below or above, within),
    }[claim.direction]
    # A real difference that these runs cannot set against the claimed factor is not "no difference".
    undecided = UNTESTABLE if ratio.significant and claim.direction is Direction.SAME else NO_DIFFERENCE
    return HOLDS if confirmed else FAILS if refuted or exact else undecided


def judge(claim: Claim, evidence: Evidence) -> str:
    """A claim holds if it holds for every pair, and one pair is enough to refute it."""
    verdicts = {_on_pair(claim, ratio, evidence.exact) for ratio in evidence.ratios}
    return next((verdict for verdict in (FAILS, UNTESTABLE, NO_DIFFERENCE, HOLDS) if verdict in verdicts), UNTESTABLE)
