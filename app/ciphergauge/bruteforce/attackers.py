"""Who is searching, and how fast: a cited machine from resources/attackers.json, this one, or a typed rate."""

import functools
import math
import re
from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Any, NamedTuple

from ciphergauge import assets
from ciphergauge.bruteforce import trials
from ciphergauge.ciphers.catalogue import BY_NAME, Cipher, pick, spec_title
from ciphergauge.errors import UsageError
from ciphergauge.keys.methods import KeyMethod, Recipe
from ciphergauge.progress import Progress
from ciphergauge.text import readable

THIS_MACHINE = "this-machine"
DEFAULT_ATTACKER = "rtx-4090"
LEAST_RATE, GREATEST_RATE = 1e-6, 1e60

_MULTIPLES = {"": 1.0, "k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}


class Basis(StrEnum):
    MEASURED = "measured"
    CITED = "cited"
    EXTRAPOLATED = "extrapolated"
    TYPED = "typed"


class Rate(NamedTuple):
    per_second: float
    basis: Basis
    source: str

    def borrowed(self, by: str) -> "Rate":
        return Rate(self.per_second, Basis.EXTRAPOLATED, f"no rate is published for {by}; {self.source}")


class Attacker(ABC):
    name: str
    title: str

    @abstractmethod
    def shared_rate(self) -> Rate:
        """One rate for all ciphers, so that only the number of keys differs."""

    def own_rate(self, cipher: Cipher, bits: int) -> Rate:
        """The rate for this cipher's keys, which depends on what its key set-up costs."""
        return self.shared_rate()

    def guess_rate(self, method: KeyMethod) -> Rate:
        """Passwords a second."""
        return self.shared_rate()


class CitedAttacker(Attacker):
    def __init__(self, row: dict[str, Any]) -> None:
        self.name, self.title = row["name"], row["title"]
        self._rates = {rate["work"]: _cited_rate(rate, row["source"]) for rate in row["rates"]}

    def shared_rate(self) -> Rate:
        return next(iter(self._rates.values()))

    def own_rate(self, cipher: Cipher, bits: int) -> Rate:
        own = self._rates.get(f"{cipher.name}-{bits}") or self._rates.get(cipher.name)
        return own or self.shared_rate().borrowed(cipher.title)

    def guess_rate(self, method: KeyMethod) -> Rate:
        if method in self._rates:
            return self._rates[method]
        if method is KeyMethod.RAW:
            return self.shared_rate()
        raise UsageError(
            f"no rate is published for {self.name} guessing {method.short_caption} passwords",
            hint=f"Choose {DEFAULT_ATTACKER} or {THIS_MACHINE}, or type a rate.",
        )


def _cited_rate(row: dict[str, Any], usual_source: str) -> Rate:
    source = f"{row['work'].upper()}: {row.get('source', usual_source)}"
    if "rounds" not in row:
        return Rate(row["per_second"], Basis(row.get("basis", Basis.CITED)), source)
    rounds = Recipe.fresh(KeyMethod(row["work"])).iterations
    scaled = f"{source}, scaled from {row['rounds']:,} rounds to {rounds:,}"
    return Rate(row["per_second"] * row["rounds"] / rounds, Basis.EXTRAPOLATED, scaled)


class ThisMachine(Attacker):
    """Measures each rate when it is first asked for."""

    name = THIS_MACHINE
    title = "This machine"

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress or Progress()
        self._measured: dict[object, Rate] = {}

    def shared_rate(self) -> Rate:
        return self.own_rate(BY_NAME["aes"], 128)

    def own_rate(self, cipher: Cipher, bits: int) -> Rate:
        if (cipher, bits) not in self._measured:
            how = f"{spec_title(cipher.name, bits)}: key set-up and one block, on one core, called from Python"
            self._measured[cipher, bits] = Rate(
                trials.keys_per_second(cipher, bits, self._progress), Basis.MEASURED, how
            )
        return self._measured[cipher, bits]

    def guess_rate(self, method: KeyMethod) -> Rate:
        if method is KeyMethod.RAW:
            return self.shared_rate()
        if method not in self._measured:
            how = f"{method.short_caption}: one derivation after another, called from Python"
            self._measured[method] = Rate(trials.guesses_per_second(method, self._progress), Basis.MEASURED, how)
        return self._measured[method]


class TypedRate(Attacker):
    name = "typed"
    title = "A rate that you type"

    def __init__(self, text: str) -> None:
        self._rate = Rate(_parse_rate(text), Basis.TYPED, "your own figure")

    def shared_rate(self) -> Rate:
        return self._rate


def _parse_rate(text: str) -> float:
    """Takes `1e9`, `10^9`, `2^40`, `1,000,000` and `2.5 billion`."""
    plain = re.sub(r"[\s_]|,(?=\d{3}\b)", "", text.lower())
    hint = "Type keys a second, such as 1e9, 2^40 or 2.5 billion."
    try:
        if power := re.fullmatch(r"(\d+)\^(\d+)", plain):
            rate = math.pow(float(power[1]), float(power[2]))
        else:
            word = next(word for word in reversed(_MULTIPLES) if plain.endswith(word))
            rate = float(plain.removesuffix(word)) * _MULTIPLES[word]
    except OverflowError:
        rate = math.inf
    except ValueError:
        rate = math.nan
    if math.isnan(rate):
        raise UsageError(f"the rate '{readable(text[:40])}' is not a number", hint=hint)
    if not LEAST_RATE <= rate <= GREATEST_RATE:
        raise UsageError("the rate must lie within the limits of a millionth and 10^60 keys a second", hint=hint)
    return rate


@functools.cache
def cited_attackers() -> tuple[CitedAttacker, ...]:
    return tuple(CitedAttacker(row) for row in assets.table("attackers.json"))


def find_attacker(name: str) -> Attacker:
    attackers = {attacker.name: attacker for attacker in (*cited_attackers(), ThisMachine())}
    return attackers[pick(name, list(attackers), "there is no attacker")]
