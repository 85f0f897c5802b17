"""The worst case is every candidate at the attacker's rate, and the average is half of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ciphergauge import units
from ciphergauge.bruteforce.attackers import DEFAULT_ATTACKER, Attacker, Rate, find_attacker
from ciphergauge.bruteforce.passwords import guesses_for
from ciphergauge.ciphers.catalogue import CIPHERS, MAIN_CIPHERS, Cipher, find_cipher, spec_title
from ciphergauge.errors import UsageError
from ciphergauge.keys.methods import KeyMethod
from ciphergauge.keys.secret import Secret

HASHING_ADDS_NOTHING = (
    "Hashing does not change the count of candidates. SHA-256 turns each input into one key, so an attacker tries "
    f"the inputs and hashes each: a hashed 128-bit key still has {units.power(2, 128)} candidates, not "
    f"{units.power(2, 256)}, and a hashed password has only as many as the password."
)
WHY_ONE_RATE = (
    "A cipher with slow key set-up costs an attacker more for each key, but that is worth a few bits at most, "
    "where the key has 128 or more. So ciphers are compared at one shared rate unless you ask otherwise."
)


@dataclass(frozen=True)
class Estimate:
    """Its times are always extrapolated; the rate says what they are extrapolated from."""

    cipher: Cipher
    bits: int
    attacker: Attacker
    rate: Rate
    candidates: float
    limited_by_password: bool = False
    set_up_bits: float = 0.0  # what a rate below the shared one is worth, in bits of key

    @property
    def title(self) -> str:
        return spec_title(self.cipher.name, self.bits)

    @property
    def effective_bits(self) -> float:
        return math.log2(self.candidates) if self.limited_by_password else self.cipher.effective_bits(self.bits)

    @property
    def worst_seconds(self) -> float:
        return self.candidates / self.rate.per_second

    @property
    def average_seconds(self) -> float:
        return self.worst_seconds / 2

    def describe_candidates(self) -> str:
        if self.limited_by_password:
            return f"{units.quantity(self.candidates)} guesses"
        return units.power(2, self.cipher.effective_bits(self.bits))

    def describe(self) -> str:
        """The figures, and how they were obtained."""
        return (
            f"{self.title}: {self.describe_candidates()} at {units.quantity(self.rate.per_second)} a second\n"
            f"On average {units.span(self.average_seconds)}, at worst {units.span(self.worst_seconds)}\n"
            f"Extrapolated from a rate that is {self.rate.basis} ({self.rate.source})"
        )

    def as_json(self) -> dict[str, object]:
        return {
            "cipher": self.cipher.name,
            "bits": self.bits,
            "effective_bits": self.effective_bits,
            "attacker": self.attacker.name,
            "keys_per_second": self.rate.per_second,
            "average_seconds": self.average_seconds,
            "worst_seconds": self.worst_seconds,
            "limited_by": "password" if self.limited_by_password else "key",
            "set_up_bits": self.set_up_bits,
            "rate_basis": self.rate.basis.value,
            "rate_source": self.rate.source,
        }


def key_sizes(cipher_names: Sequence[str] = (), sizes: Sequence[int] = ()) -> list[tuple[Cipher, int]]:
    """Every pair asked for. Without names, the main ciphers that take each size; without sizes, the usual ones."""
    if cipher_names:
        named = dict.fromkeys(map(find_cipher, cipher_names))
        return [(cipher, cipher.check_bits(bits)) for cipher in named for bits in sizes or cipher.usual_bits]
    for bits in sizes:
        if not any(bits in cipher.key_bits for cipher in MAIN_CIPHERS):
            offered = "; ".join(f"{cipher.title} takes {cipher.describe_key_sizes()}" for cipher in CIPHERS)
            raise UsageError(f"no cipher takes a key of {bits} bits", hint=f"{offered}.")
    return [(cipher, bits) for cipher in MAIN_CIPHERS for bits in sizes or cipher.usual_bits if bits in cipher.key_bits]


def estimate_key(cipher: Cipher, bits: int, attacker: Attacker, own_rate: bool = False) -> Estimate:
    shared = attacker.shared_rate()
    rate = attacker.own_rate(cipher, bits) if own_rate else shared
    candidates = 2.0 ** cipher.effective_bits(bits)
    return Estimate(
        cipher, bits, attacker, rate, candidates, set_up_bits=math.log2(shared.per_second / rate.per_second)
    )


def with_password(keys: Sequence[Estimate], password: Secret, method: KeyMethod) -> list[Estimate]:
    """The attacker goes for the password or for the key, whichever falls first."""
    guesses = guesses_for(password)
    estimates = []
    for key in keys:
        guessing = Estimate(key.cipher, key.bits, key.attacker, key.attacker.guess_rate(method), guesses, True)
        password_first = guesses < key.candidates and guessing.worst_seconds < key.worst_seconds
        estimates.append(guessing if password_first else key)
    return estimates


def describe_rate(estimates: Sequence[Estimate]) -> str:
    """Who searches, how fast, and on whose word."""
    first = estimates[0]
    if len({estimate.rate for estimate in estimates}) > 1:
        bases = sorted({estimate.rate.basis for estimate in estimates})
        return f"{first.attacker.title}, at a rate for each row ({', '.join(bases)})."
    tried = "passwords" if first.limited_by_password else "keys"
    return (
        f"{first.attacker.title}, at {units.quantity(first.rate.per_second)} {tried} a second for every cipher "
        f"({first.rate.basis}; {first.rate.source})."
    )


def columns_for(estimates: Sequence[Estimate]) -> dict[str, Callable[[Estimate], str]]:
    """The table's columns. Rates have one only where they differ."""
    columns: dict[str, Callable[[Estimate], str]] = {
        "Cipher": lambda row: row.title,
        "Candidates": Estimate.describe_candidates,
        "Average": lambda row: units.span(row.average_seconds),
        "Worst case": lambda row: units.span(row.worst_seconds),
    }
    if len({estimate.rate for estimate in estimates}) <= 1:
        return columns | {"The average, in words": lambda row: units.span_in_words(row.average_seconds)}
    return columns | {
        "Keys a second": lambda row: f"{units.quantity(row.rate.per_second)} ({row.rate.basis})",
        "Set-up is worth": lambda row: f"{row.set_up_bits:+z.1f} bits",
    }


def weakest_link(password: Secret, method: KeyMethod, cipher: Cipher, bits: int) -> Estimate:
    """What the default attacker would need for a file with these settings."""
    return with_password([estimate_key(cipher, bits, find_attacker(DEFAULT_ATTACKER))], password, method)[0]
