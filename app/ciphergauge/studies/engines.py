"""The code on which a study's ciphers run."""

from typing import NamedTuple

from ciphergauge.ciphers.catalogue import title_of
from ciphergauge.errors import Error
from ciphergauge.experiments.candidate import Candidate
from ciphergauge.netlab.esp.suite import Suite


class Engines(NamedTuple):
    """One choice of an engine for each cipher."""

    title: str
    by_cipher: dict[str, str]

    def describe(self) -> str:
        chosen = (f"{engine} for {title_of(cipher)}" for cipher, engine in self.by_cipher.items())
        return f"Engines of “{self.title}”: {', '.join(chosen)}."

    def _with_engine(self, spec: str) -> str:
        head, comma, options = spec.partition(",")
        return f"{head}@{self.by_cipher[head.partition('-')[0]]}{comma}{options}"

    def candidate(self, spec: str) -> Candidate | None:
        """*spec* on its engine; None where that engine is not installed."""
        try:
            return Candidate.parse(self._with_engine(spec))
        except Error:
            return None

    def suite(self, spec: str) -> Suite | None:
        """The same, for ESP."""
        try:
            return Suite.parse(self._with_engine(spec))
        except Error:
            return None
