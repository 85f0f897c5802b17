"""The replay window (RFC 4303, section 3.4.3)."""

SIZE = 64


class ReplayWindow:
    def __init__(self) -> None:
        self._highest = 0
        self._seen = 1  # bit n is for the highest less n; no packet has the number 0

    def admits(self, sequence: int) -> bool:
        behind = self._highest - sequence
        return behind < 0 or (behind < SIZE and not self._seen >> behind & 1)

    def mark(self, sequence: int) -> None:
        """Only for a packet whose integrity has been checked, or a forger could move the window."""
        ahead = max(sequence - self._highest, 0)
        self._highest += ahead
        self._seen = (self._seen << min(ahead, SIZE) | 1 << self._highest - sequence) & (1 << SIZE) - 1
