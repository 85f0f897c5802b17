"""The measurements behind a report, one a row, before any median is taken."""

from collections.abc import Iterator, Mapping, Sequence

from ciphergauge.experiments.comparison import Comparison
from ciphergauge.netlab.lab import Lab
from ciphergauge.reports.contents import Contents

Record = Mapping[str, object]


def _trials(comparison: Comparison) -> Iterator[Record]:
    titles = comparison.titles
    for series in comparison.series:
        input = comparison.inputs[series.input]
        about = {
            "comparison": comparison.id,
            "title": comparison.title,
            "kind": comparison.kind,
            "label": comparison.label,
            "machine": comparison.machine,
            "input": input.name,
            "input_bytes": input.size,
            "candidate": titles[series.candidate],
            **vars(comparison.candidates[series.candidate]),
            "kernel": series.kernel,
            "threads": comparison.threads,
            "operation": series.operation,
        }
        for place, trial in enumerate(series.trials):
            # RAM is weighed apart from the rounds, and fewer times; its readings fill the first rows.
            ram = series.added_ram[place] if place < len(series.added_ram) else None
            yield {
                **about,
                "round": place + 1,
                **trial._asdict(),
                "encrypted_bytes": series.sizes.total,
                "added_ram_bytes": ram,
                "input_number": series.input + 1,
            }


def _repeats(lab: Lab) -> Iterator[Record]:
    settings = {name: getattr(lab.plan, name) for name in lab.plan.dials}
    for series in lab.series:
        about = {"scenario": lab.plan.scenario, "basis": "simulated", "series": series.title, "spec": series.spec}
        for place in range(max(map(len, series.samples.values()), default=0)):
            figures = {name.value: each[place] for name, each in series.samples.items() if place < len(each)}
            yield {**about, **settings, "repeat": place + 1, **figures}


def raw_records(contents: Contents) -> dict[str, list[Record]]:
    """By kind, of those that there are."""
    kinds: dict[str, list[Record]] = {
        "trial": [trial for comparison in contents.every_comparison for trial in _trials(comparison)],
        "run": [run.as_json() for run in contents.runs],
        "estimate": [estimate.as_json() for estimate in contents.estimates],
        "repeat": [
            repeat
            for lab in (*contents.labs, *(lab for study in contents.studies for lab in study.labs))
            for repeat in _repeats(lab)
        ],
        "lesson": [
            {"lesson": taught.lesson.name, "figure": name, "value": value}
            for taught in contents.lessons
            for name, value in taught.result.facts()
        ],
    }
    return {kind: records for kind, records in kinds.items() if records}


def as_rows(records: Sequence[Record]) -> list[list[object]]:
    """Under a row of headings."""
    names = list(dict.fromkeys(name for record in records for name in record))
    return [list(names), *([record.get(name) for name in names] for record in records)]


def single_table(contents: Contents) -> list[list[object]]:
    """Estimates are not measurements, so they come only alone. Trials and runs together are told apart by `record`."""
    kinds = raw_records(contents)
    if len(kinds) > 1:
        kinds.pop("estimate", None)
    mixed = len(kinds) > 1
    return as_rows([{"record": kind, **each} if mixed else each for kind, many in kinds.items() for each in many])
