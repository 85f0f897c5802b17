"""Picks runs and comparisons out of the history."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ciphergauge.errors import Cancelled, Damaged, Error, WrongKey
from ciphergauge.experiments.comparison import OPERATIONS, Comparison
from ciphergauge.experiments.saved import SHORT_ID
from ciphergauge.measure.run import OK, Run
from ciphergauge.text import readable

OUTCOMES = (OK, WrongKey.outcome, Damaged.outcome, Cancelled.outcome, Error.outcome)


def outcome_of(comparison: Comparison) -> str:
    return OK if comparison.complete else Cancelled.outcome


@dataclass(frozen=True, kw_only=True)
class Filter:
    """An empty field lets everything through."""

    file: str = ""  # text in an input's name, in any case
    cipher: str = ""
    operation: str = ""
    outcome: str = ""
    person: str = ""  # a whole label or machine name, in any case

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def runs(self, runs: Sequence[Run]) -> Sequence[Run]:
        if not self:
            return runs
        text, person = _folded(self.file), _folded(self.person)
        return [
            run
            for run in runs
            if self.cipher in ("", run.cipher)
            and self.operation in ("", run.operation)
            and self.outcome in ("", run.outcome)
            and (not text or text in _folded(run.input))
            and (not person or person in (_folded(run.label), _folded(run.machine)))
        ]

    def comparisons(self, comparisons: Iterable[Comparison]) -> list[Comparison]:
        """Each is kept whole if any of its inputs and any of its candidates fit."""
        return [
            each
            for each in comparisons
            if self.cipher in ("", *(candidate.cipher for candidate in each.candidates))
            and self.operation in ("", *OPERATIONS)
            and self.outcome in ("", outcome_of(each))
            and any(_folded(self.file) in _folded(input.name) for input in each.inputs)
            and _folded(self.person) in ("", _folded(each.label), _folded(each.machine))
        ]


def _folded(text: str) -> str:
    """An accent may be typed as one code point and stored as two."""
    return unicodedata.normalize("NFC", text).casefold()


def ciphers_in(runs: Iterable[Run], comparisons: Iterable[Comparison]) -> list[str]:
    compared = {candidate.cipher for each in comparisons for candidate in each.candidates}
    return sorted({run.cipher for run in runs if run.cipher} | compared)


def people_in(records: Sequence[Run | Comparison]) -> list[str]:
    """Labels, then machines."""
    labels, machines = {each.label for each in records} - {""}, {each.machine for each in records} - {""}
    return sorted(labels, key=_folded) + sorted(machines - labels, key=_folded)


def whole_ids(starts: Iterable[str], records: Sequence[Run | Comparison]) -> list[str]:
    """Each of *starts* is an id, or begins only one with at least the characters that tables show."""
    known, ids = {each.id for each in records}, []
    for start in (each.strip().lower() for each in starts):
        fitting = [start] if start in known else [id for id in known if len(start) >= SHORT_ID and id.startswith(start)]
        if len(fitting) != 1:
            cause = "more than one id begins with" if fitting else "no run or comparison has the id"
            raise Error(
                f"{cause} '{readable(start[:80])}'", hint="Nothing was deleted. `history --json` gives whole ids."
            )
        ids += fitting
    return ids
