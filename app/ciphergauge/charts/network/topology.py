"""The network, with the node that moves where it is at one of its stays."""

from ciphergauge import units
from ciphergauge.charts.chart import Chart, Spot, colour_of
from ciphergauge.charts.look import Look
from ciphergauge.charts.plain import NEUTRAL
from ciphergauge.netlab.lab import Lab, Node, Series, Stay


def _title(lab: Lab, stay: Stay | None) -> str:
    if stay is None:
        return f"The network: a link of {lab.plan.rate_mbps:g} Mbit/s and {lab.plan.delay_ms:g} ms"
    where = (
        f"is on the network of {stay.attached_to}" if stay.attached_to else "is between networks, and its data is lost"
    )
    return f"{f'At {units.duration(stay.since)}' if stay.since else 'At first'} the {stay.node.name.lower()} {where}"


def topology_chart(lab: Lab, series: Series, moment: int, look: Look) -> Chart:
    chart, topology = Chart(look), series.trace.topology
    stay = topology.stays[moment % len(topology.stays)] if topology.stays else None
    chart.head(chart.figure, _title(lab, stay), f"Simulated. {series.title}.")
    axes = chart.figure.subplots()
    axes.set(xlim=(-0.14, 1.14), ylim=(-0.14, 1.14))
    axes.set_axis_off()
    places = {node.name: (node.x, node.y) for node in topology.nodes}

    def box(node: Node, fill: str, edge: str) -> None:
        frame = {"boxstyle": "round,pad=0.55", "facecolor": fill, "edgecolor": edge, "linewidth": 2}
        name = node.name.replace(" ", "\n", 1) if look.presenting else node.name
        axes.text(node.x, node.y, name, ha="center", va="center", bbox=frame, **chart.style())
        chart.spots.append(Spot(axes, (node.x, node.y), (node.x, node.y), node.name))

    for first, second in topology.links:
        axes.plot(*zip(places[first], places[second], strict=True), color=look.ink.muted, linewidth=1.5)
    for node in topology.nodes:
        box(node, look.ink.paper, look.ink.muted)
    if stay:
        colour = colour_of(series.cipher) if series.cipher else NEUTRAL
        route = [(each.node.x, each.node.y) for each in topology.stays]
        axes.plot(*zip(*route, strict=True), "o:", color=look.ink.grid, linewidth=2, markersize=look.points)
        if stay.attached_to:
            ends = zip((stay.node.x, stay.node.y), places[stay.attached_to], strict=True)
            axes.plot(*ends, color=colour, linewidth=3, linestyle="--")
        box(stay.node, look.ink.paper, colour)
    chart.table = [("from", "to"), *topology.links]
    return chart
