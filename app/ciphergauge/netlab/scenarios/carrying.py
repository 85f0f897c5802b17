"""What the two scenarios that carry data share."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from statistics import median
from typing import NamedTuple

from ciphergauge.netlab import ipv6
from ciphergauge.netlab.esp.suite import Suite
from ciphergauge.netlab.lab import Figure, Series, Trace
from ciphergauge.netlab.plan import NO_IPSEC, Plan
from ciphergauge.netlab.sim.clock import check_packets
from ciphergauge.netlab.sim.costs import Cost, Costs, Meter, costs_of
from ciphergauge.netlab.sim.tally import Tally
from ciphergauge.progress import Progress


class Outcome(NamedTuple):
    figures: Mapping[Figure, float]
    drops: Mapping[str, int]
    trace: Trace | None  # of the first repeat only


def packets_of(plan: Plan) -> int:
    """Of data in a repeat: all of one size, and at least one for each user."""
    return max(ceil(round(plan.megabytes * 1e6) / plan.packet_bytes), plan.users)


def sealed_size(suite: Suite, size: int) -> int:
    return ipv6.HEADER_SIZE + suite.size_of(size)


def flow_figures(tally: Tally, sender_busy: float, receiver_busy: float, seconds: float) -> dict[Figure, float]:
    """Where nothing arrived there is no delay, which is not a delay of nothing."""
    timing = {Figure.DELAY: tally.delay} if tally.received else {}
    timing |= {Figure.JITTER: tally.jitter} if tally.has_jitter else {}
    cpu = {Figure.CPU: sender_busy, Figure.RECEIVER_CPU: receiver_busy}
    return {
        **timing,
        Figure.THROUGHPUT: tally.throughput,
        Figure.LOSS: tally.loss_percent,
        **{figure: min(100 * busy / seconds, 100.0) if seconds else 0.0 for figure, busy in cpu.items()},
    }


def _in_words(costs: Sequence[Costs], plan: Plan) -> str:
    middle = Costs(*(Cost(*map(median, zip(*part, strict=True))) for part in zip(*costs, strict=True)))
    return middle.words and f"{middle.words} Medians over the repeats{plan.slowed}."


def repeated(
    plan: Plan, stage: str, once: Callable[[Suite | None, Costs, int], Outcome], meter: Meter, progress: Progress
) -> Iterator[Series]:
    """The ciphers take turns, so that a busy moment of the machine falls on all of them."""
    suites, packets = plan.suites, packets_of(plan)
    check_packets(packets, len(suites) * plan.runs)
    progress.begin(stage, packets * len(suites) * plan.runs, in_bytes=False)
    done: dict[Suite | None, list[tuple[Costs, Outcome]]] = {suite: [] for suite in suites}
    for repeat in range(plan.runs):
        for suite in suites:
            costs = costs_of(suite, plan.slowdown, meter)
            done[suite].append((costs, once(suite, costs, repeat)))
    for suite, repeats in done.items():
        charged, outcomes = [costs for costs, _ in repeats], [outcome for _, outcome in repeats]
        samples = {figure: [each.figures[figure] for each in outcomes if figure in each.figures] for figure in Figure}
        title, spec, cipher = (suite.title, suite.spec, suite.cipher.name) if suite else ("No IPsec", NO_IPSEC, None)
        yield Series(
            title,
            spec,
            cipher,
            {figure: values for figure, values in samples.items() if values},
            next(each.trace for each in outcomes if each.trace),
            drops=dict(sum((Counter(each.drops) for each in outcomes), Counter[str]())),
            costs=_in_words(charged, plan),
        )
