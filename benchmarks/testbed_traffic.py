"""Real ping and iperf3 from one of the testbed's namespaces to the other."""

import json
import re
import statistics
import time

from benchmarks.testbed_namespaces import Namespace

_PINGS, _INTERVAL, _SETTLING = 25, 0.5, 1.0
_TCP_TIMESTAMPS = 12  # bytes of each segment


def round_trip(near: Namespace, far: Namespace, data: int) -> float:
    """The median, in seconds."""
    output = near.run("ping", "-6", "-n", "-c", _PINGS, "-i", 0.04, "-s", data, far.address)
    return statistics.median(float(each) for each in re.findall(r"time=([\d.]+) ms", output)) / 1000


def _goodput(near: Namespace, far: Namespace, seconds: int, *flags: object) -> float:
    """Bits a second at the receiver, once the flow has settled. iperf3's own total counts its closing exchange too."""
    with far.running("iperf3", "--server", "--one-off", "--json", "-i", _INTERVAL, "-B", far.address) as server:
        while not far.run("ss", "-Hltn"):
            if server.poll() is not None:
                raise RuntimeError("iperf3 did not start in the testbed")
            time.sleep(0.02)
        near.run("iperf3", "--client", far.address, "--time", seconds, *flags)
        intervals = [each["sum"] for each in json.loads(server.communicate(timeout=30)[0])["intervals"]]
    steady = intervals[round(_SETTLING / _INTERVAL) : round(seconds / _INTERVAL) - 1]
    return float(8 * sum(each["bytes"] for each in steady) / sum(each["seconds"] for each in steady))


def udp_goodput(near: Namespace, far: Namespace, data: int, offered_mbps: float, seconds: int) -> float:
    return _goodput(near, far, seconds, "--udp", "--length", data, "--bitrate", f"{offered_mbps}M")


def tcp_goodput(near: Namespace, far: Namespace, data: int, seconds: int) -> float:
    """With Reno, which is what the simulation's transfer follows, and in every kernel."""
    return _goodput(near, far, seconds, "--set-mss", data + _TCP_TIMESTAMPS, "--congestion", "reno", "--length", data)
