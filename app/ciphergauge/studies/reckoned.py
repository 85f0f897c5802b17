"""Evidence that needs no comparison: the cost of trying keys, and sums that a paper's own figures must obey."""

import math
import random
import statistics
from collections.abc import Callable

from ciphergauge import units
from ciphergauge.bruteforce.attackers import Attacker, TypedRate
from ciphergauge.bruteforce.estimator import estimate_key
from ciphergauge.ciphers.catalogue import find_cipher
from ciphergauge.experiments.verdicts import spell_ratio
from ciphergauge.keys.methods import SHA256_BITS
from ciphergauge.measure.intervals import Ratio, paired_ratio
from ciphergauge.progress import Progress
from ciphergauge.studies.judge import Evidence
from ciphergauge.studies.study import Claim

AttackerMaker = Callable[[Progress], Attacker]
SEARCH_TIME = "search_time"


def search_time(claim: Claim, rounds: int, quick: bool, attacker_for: AttackerMaker, progress: Progress) -> Evidence:
    """The time to try every key of each size, from rates that are measured afresh in each round."""
    (pair,), sizes = claim.pairs, claim.given["quick_bits" if quick else "bits"]
    turns = [(name, bits) for name in pair for bits in sizes]
    seconds: dict[tuple[str, int], list[float]] = {turn: [] for turn in turns}
    for _ in range(rounds):
        attacker = attacker_for(progress)
        for name, bits in random.sample(turns, len(turns)):
            seconds[name, bits].append(estimate_key(find_cipher(name), bits, attacker, own_rate=True).worst_seconds)
        progress.advance(1)
    ratios = [paired_ratio(seconds[pair[0], bits], seconds[pair[1], bits], len(sizes)) for bits in sizes]
    words = [
        f"At {bits} bits, {', '.join(f'{name} {units.span(statistics.median(seconds[name, bits]))}' for name in pair)}"
        f": {spell_ratio(ratio)}, worth {math.log2(ratio.ratio):+z.1f} bits of key."
        for bits, ratio in zip(sizes, ratios, strict=True)
    ]
    return Evidence(ratios, " ".join(words))


def hashed_strength(claim: Claim) -> Evidence:
    """The search for a hashed key over that for a key as long as the hash. An attacker tries the hash's inputs."""
    cipher, attacker = find_cipher(claim.given["cipher"]), TypedRate(claim.given["rate"])
    full = estimate_key(cipher, SHA256_BITS, attacker)
    hashed = [estimate_key(cipher, min(bits, SHA256_BITS), attacker) for bits in claim.given["bits"]]
    spans = "; ".join(f"{each.describe_candidates()} candidates, {units.span(each.worst_seconds)}" for each in hashed)
    words = (
        f"Hashed or not, at {units.quantity(full.rate.per_second)} keys a second: {spans}. Only a key that starts "
        f"with {full.describe_candidates()} takes {units.span(full.worst_seconds)}."
    )
    return Evidence([Ratio(*[each.worst_seconds / full.worst_seconds] * 3) for each in hashed], words, exact=True)


def stated_throughput(claim: Claim) -> Evidence:
    """A paper's throughputs over those that follow from its own size and times."""
    sound = {name: claim.given["bytes"] / seconds for name, seconds in claim.given["seconds"].items()}
    ratios = [claim.given["bytes_a_second"][name] / speed for name, speed in sound.items()]
    speeds = ", ".join(f"{name} {units.speed(speed)}" for name, speed in sound.items())
    words = f"Its times give {speeds}. The stated figures are {units.figure(statistics.fmean(ratios))} times these."
    return Evidence([Ratio(ratio, ratio, ratio) for ratio in ratios], words, exact=True)


CLOSED_FORMS = {"hashed_strength": hashed_strength, "stated_throughput": stated_throughput}
