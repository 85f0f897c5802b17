"""How long this thread has been ready to run while other programs had the cores."""

_SCHEDULER = "/proc/thread-self/schedstat"  # Linux: nanoseconds running, nanoseconds waiting, time slices


def seconds_waited() -> float:
    """Since the thread began; always 0 on a system that does not say."""
    try:
        with open(_SCHEDULER, "rb", buffering=0) as figures:
            return int(figures.read(128).split()[1]) / 1e9
    except (OSError, IndexError, ValueError):
        return 0.0
