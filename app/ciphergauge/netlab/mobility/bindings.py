"""The binding cache (RFC 6275, section 9.1)."""

from ipaddress import IPv6Address
from typing import NamedTuple

from ciphergauge.netlab.mobility.header import Acknowledgement, Status, Update

SEQUENCES = 1 << 16


class Binding(NamedTuple):
    care_of: IPv6Address | None  # None once deleted, while its sequence number is still remembered
    sequence: int
    expires: float


def is_newer(sequence: int, last: int) -> bool:
    """Section 9.5.1: the last number and the 32,768 before it are old."""
    return 0 < (sequence - last) % SEQUENCES < SEQUENCES // 2


class BindingCache:
    def __init__(self, longest: int, remembered: float) -> None:
        """Seconds: the *longest* lifetime that is granted, and how long a deleted binding is *remembered*."""
        self._longest, self._remembered = longest, remembered
        self._bindings: dict[IPv6Address, Binding] = {}

    def _entry(self, home: IPv6Address, now: float) -> Binding | None:
        binding = self._bindings.get(home)
        return binding if binding and now < binding.expires else None

    def care_of(self, home: IPv6Address, now: float) -> IPv6Address | None:
        binding = self._entry(home, now)
        return binding.care_of if binding else None

    def apply(self, update: Update, home: IPv6Address, care_of: IPv6Address, now: float) -> Acknowledgement:
        """For an update that has been authenticated as far as it is going to be."""
        if (last := self._entry(home, now)) and not is_newer(update.sequence, last.sequence):
            return Acknowledgement(Status.SEQUENCE_OUT_OF_WINDOW, last.sequence, 0)
        lifetime = 0 if care_of == home else min(update.lifetime, self._longest)
        self._bindings[home] = Binding(
            care_of if lifetime else None, update.sequence, now + (lifetime or self._remembered)
        )
        return Acknowledgement(Status.ACCEPTED, update.sequence, lifetime)
