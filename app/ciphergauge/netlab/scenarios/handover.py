"""A mobile node receives data while it moves from home to one foreign network, and then to another."""

from collections import Counter

from ciphergauge.netlab.esp.suite import Suite
from ciphergauge.netlab.lab import Figure, Lab, Series
from ciphergauge.netlab.plan import NO_IPSEC, Plan
from ciphergauge.netlab.scenarios.roaming.attacks import attacks_on
from ciphergauge.netlab.scenarios.roaming.journey import MOVES, Journey, packets_of
from ciphergauge.netlab.scenarios.roaming.network import SWITCH_SECONDS, WIRE_SECONDS
from ciphergauge.netlab.scenarios.roaming.trace import trace_of
from ciphergauge.netlab.scenarios.roaming.world import World
from ciphergauge.netlab.sim.clock import check_packets
from ciphergauge.netlab.sim.costs import Meter, costs_of, measure
from ciphergauge.progress import Progress

_TRAFFIC = {"udp": "a UDP stream", "reliable": "a reliable transfer, which stands in for TCP,"}
_ROUTES = {
    "tunnelled": "Away from home, the data go through the home agent's tunnel, under ESP where there is IPsec.",
    "optimised": (
        "After return routability the data go straight to the node and are not under ESP, so the cipher touches only "
        "the signalling through the home agent and the few packets tunnelled meanwhile. The overhead is the straight "
        "route's."
    ),
}


def _model(plan: Plan) -> str:
    first, second = (f"{share:.0%}" for share, _ in MOVES)
    return (
        f"Simulated: a correspondent sends {_TRAFFIC[plan.traffic]} to a mobile node, which leaves home after {first} "
        f"of the packets and moves again after {second}, once the first handover is over. {_ROUTES[plan.route]} "
        "The signalling is real packets, lost and sent again like any others; the data in bulk are only sizes. "
        "The gap runs from leaving a network until the binding that steers the data is acknowledged, and is the mean "
        "of the two moves. The sender's CPU is the home agent's and the receiver's is the node's, on ESP alone, from "
        "costs measured on this machine. The link that you set is the wireless one. "
        f"Assumed, not measured: {SWITCH_SECONDS * 1e3:g} ms to join a network and form an address, and "
        f"{WIRE_SECONDS * 1e3:g} ms with no loss between wired sites. Left out: router discovery, duplicate address "
        "detection (a second or more in real handovers), fragmentation and the key exchange."
    )


def _series(plan: Plan, suite: Suite | None, progress: Progress, meter: Meter) -> Series:
    def travel(repeat: int) -> Journey:
        journey = Journey(plan, World(plan, suite, costs_of(suite, plan.slowdown, meter), repeat))
        journey.run(progress)
        for figure, value in journey.figures.items():
            samples.setdefault(figure, []).append(value)
        drops.update(journey.world.drops)
        return journey

    samples: dict[Figure, list[float]] = {}
    drops: Counter[str] = Counter()
    first = travel(0)
    for repeat in range(1, plan.runs):
        travel(repeat)
    title, spec, cipher = (suite.title, suite.spec, suite.cipher.name) if suite else ("No IPsec", NO_IPSEC, None)
    return Series(title, spec, cipher, samples, trace_of(first), drops=dict(drops), costs=first.world.costs.words)


def run(plan: Plan, progress: Progress, costs: Meter = measure) -> Lab:
    suites = plan.suites
    check_packets(packets_of(plan), plan.runs * len(suites))
    progress.begin("Simulating handovers", packets_of(plan) * plan.runs * len(suites), in_bytes=False)
    series = [_series(plan, suite, progress, costs) for suite in suites]
    attacked = next(filter(None, suites), None) or Suite.parse("aes")
    return Lab(plan, series, _model(plan), attacks_on(attacked, progress))
