"""Users behind a gateway reach a server through an ESP tunnel, under each cipher in turn."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from ciphergauge.netlab.esp.suite import Suite
from ciphergauge.netlab.lab import Figure, Lab, Series
from ciphergauge.netlab.plan import NO_IPSEC, Plan
from ciphergauge.netlab.scenarios.tunnel_network import Repeat, packets_of, simulate
from ciphergauge.netlab.scenarios.tunnel_trace import trace_of
from ciphergauge.netlab.sim.clock import check_packets
from ciphergauge.netlab.sim.costs import Cost, Costs, Meter, costs_of, measure
from ciphergauge.progress import Progress

_NETWORK = (
    "Simulated: users behind a gateway send to a server behind a second gateway, through ESP in tunnel mode over one "
    "link with a rate, a delay, random loss and a queue that drops when it is full. Each gateway has one core, with a "
    "queue of its own, and is charged what the cipher and the integrity check cost on this machine in bulk."
)
_TRAFFIC = {
    "udp": "Each user's UDP packets leave at random (Poisson) moments, at the stream's rate on average.",
    "reliable": (
        "Each user has a window-based reliable transfer that stands in for TCP. Its acknowledgements come back "
        "through the tunnel, and loss counts the packets of data that were lost, though they are then sent again."
    ),
}
_LEFT_OUT = (
    "Left out: fragmentation (the link takes a packet of any size), link-layer framing, the local networks at both "
    "ends, key set-up, and all that a real gateway spends on a packet besides its cryptography, which is often more."
)


def predict(
    suite: Suite | None, plan: Plan, costs: Costs, repeat: int = 0, even: bool = True, progress: Progress | None = None
) -> dict[Figure, float]:
    """One repeat's figures with *costs* just as they are given. *even* spaces UDP packets evenly, as iperf3 does."""
    check_packets(packets_of(plan), 1)
    return simulate(suite, plan, costs, repeat, progress or Progress(), even).figures


def _in_words(costs: Sequence[Costs], slowdown: float) -> str:
    middle = Costs(*(Cost(*map(median, zip(*part, strict=True))) for part in zip(*costs, strict=True)))
    scaled = f", slowed {slowdown:g} times" * (slowdown != 1)
    return middle.words and f"{middle.words} Medians over the repeats{scaled}."


def _series(suite: Suite | None, plan: Plan, repeats: Sequence[Repeat], costs: Sequence[Costs]) -> Series:
    return Series(
        title=suite.title if suite else "No IPsec",
        spec=suite.spec if suite else NO_IPSEC,
        cipher=suite.cipher.name if suite else None,
        samples={figure: [repeat.figures[figure] for repeat in repeats] for figure in repeats[0].figures},
        trace=trace_of(suite, plan, repeats[0].journeys),
        drops=dict(sum((repeat.drops for repeat in repeats), Counter[str]())),
        costs=_in_words(costs, plan.slowdown),
    )


def run(plan: Plan, progress: Progress, costs: Meter = measure) -> Lab:
    suites, packets = plan.suites, packets_of(plan)
    check_packets(packets, len(suites) * plan.runs)
    progress.begin("Simulating the tunnel", packets * len(suites) * plan.runs, in_bytes=False)
    repeats: dict[Suite | None, list[Repeat]] = {suite: [] for suite in suites}
    charged: dict[Suite | None, list[Costs]] = {suite: [] for suite in suites}
    for repeat in range(plan.runs):  # the ciphers take turns, so that a busy moment of the machine falls on all
        for suite in suites:
            charged[suite].append(costs_of(suite, plan.slowdown, costs))
            repeats[suite].append(simulate(suite, plan, charged[suite][-1], repeat, progress, even=False))
    series = [_series(suite, plan, repeats[suite], charged[suite]) for suite in suites]
    return Lab(plan, series, f"{_NETWORK} {_TRAFFIC[plan.traffic]} {_LEFT_OUT}")
