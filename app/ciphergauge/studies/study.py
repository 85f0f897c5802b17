"""A paper's experiments and claims, as read from resources/studies.json."""

import functools
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ciphergauge import assets
from ciphergauge.ciphers.catalogue import pick, title_of
from ciphergauge.errors import Error
from ciphergauge.experiments.candidate import Candidate
from ciphergauge.experiments.comparison import COMPARE, OPERATIONS
from ciphergauge.experiments.design import Design
from ciphergauge.experiments.inputs import from_file, generated

QUICK_RUNS, QUICK_TRIAL_SECONDS = 8, 0.01


class Direction(StrEnum):
    """What a claim says of the first figure of each pair, against the second."""

    LESS = "less"
    SAME = "same"
    DIFFERENT = "different"


class Engines(NamedTuple):
    """One choice of an engine for each cipher."""

    title: str
    by_cipher: dict[str, str]

    def describe(self) -> str:
        chosen = (f"{engine} for {title_of(cipher)}" for cipher, engine in self.by_cipher.items())
        return f"Engines of “{self.title}”: {', '.join(chosen)}."

    def candidate(self, spec: str) -> Candidate | None:
        """*spec* on its engine; None where that engine is not installed."""
        head, comma, options = spec.partition(",")
        try:
            return Candidate.parse(f"{head}@{self.by_cipher[head.partition('-')[0]]}{comma}{options}")
        except Error:
            return None


@dataclass(frozen=True)
class Experiment:
    title: str
    specs: dict[str, str]  # by the names that claims use, and without engines
    inputs: list[int | str]  # sizes to generate, and names of samples
    quick_inputs: list[int | str] | None = None
    kind: str = COMPARE
    with_ram: bool = False


@dataclass(frozen=True)
class Claim:
    text: str
    published: str
    metric: str | None = None  # None: nothing here measures it
    experiment: str = ""
    operation: str = OPERATIONS[0]
    pairs: tuple[tuple[str, str], ...] = ()
    direction: Direction = Direction.LESS
    factor: float = 1.0  # the first of each pair is set against so many times the second
    tolerance: float = 0.03
    ranking: bool = False  # whether it is part of the paper's ranking
    given: Any = None  # what a metric that needs no comparison works from
    note: str = ""


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    citation: str
    about: str
    ranking: str
    differences: str
    runs: int
    engines: tuple[Engines, ...]
    experiments: dict[str, Experiment]
    claims: tuple[Claim, ...]

    @property
    def set_up(self) -> str:
        """What differs from the authors' set-up, and what each set of engines is."""
        return " ".join([self.differences, *(engines.describe() for engines in self.engines)])

    def rounds(self, quick: bool) -> int:
        return QUICK_RUNS if quick else self.runs

    def designs(self, quick: bool) -> dict[str, Design]:
        """Every set of engines takes part in the same rounds."""
        samples = {sample.name: sample for sample in assets.samples()}
        designs = {}
        for name, experiment in self.experiments.items():
            candidates = (engines.candidate(spec) for spec in experiment.specs.values() for engines in self.engines)
            inputs = (quick and experiment.quick_inputs) or experiment.inputs
            designs[name] = Design(
                tuple(dict.fromkeys(filter(None, candidates))),
                tuple(generated(each) if isinstance(each, int) else from_file(samples[each]) for each in inputs),
                f"{self.name}: {experiment.title}",
                experiment.kind,
                self.rounds(quick),
                with_ram=experiment.with_ram,
                trial_seconds=QUICK_TRIAL_SECONDS if quick else Design.trial_seconds,
            )
        return designs


def _claim(row: dict[str, Any]) -> Claim:
    row["pairs"] = tuple((first, second) for first, second in row.get("pairs", ()))
    row["direction"] = Direction(row.get("direction", Direction.LESS))
    return Claim(**row)


def _study(row: dict[str, Any]) -> Study:
    row["engines"] = tuple(Engines(*each) for each in row["engines"].items())
    row["experiments"] = {name: Experiment(**each) for name, each in row["experiments"].items()}
    row["claims"] = tuple(map(_claim, row["claims"]))
    return Study(**row)


@functools.cache
def studies() -> tuple[Study, ...]:
    return tuple(map(_study, assets.table("studies.json")))


def find_study(name: str) -> Study:
    by_name = {study.name: study for study in studies()}
    return by_name[pick(name, list(by_name), "there is no study")]
