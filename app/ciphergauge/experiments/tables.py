"""A comparison as text in rows and as JSON, the same for every front end."""

from typing import NamedTuple

from ciphergauge.experiments.comparison import SPEED, Comparison, Series
from ciphergauge.experiments.figures import FIGURES, RAM, SIZE, Figure
from ciphergauge.experiments.verdicts import ranked, ratio_between, spell_ratio, verdicts_of, verdicts_on

AGAINST_FASTEST = "Against the fastest"
NOT_CLEAR = "not clear"
RATIO_METHOD = (
    "Its time over the fastest candidate's, with a 95% interval corrected for the number of pairs. It is taken within "
    "each round, so between near equals it need not follow the order of the medians. "
    f'A difference counts only if that lies wholly outside 0.97 to 1.03; if not, it is "{NOT_CLEAR}".'
)


class Row(NamedTuple):
    series: Series
    title: str
    engine: str
    against_fastest: str


def figures_for(comparison: Comparison) -> tuple[Figure, ...]:
    """The bare cipher has no container to size and no process to weigh."""
    return tuple(figure for figure in FIGURES if comparison.kind != SPEED or figure not in (RAM, SIZE))


def rows_on(comparison: Comparison, input: int, operation: str) -> list[Row]:
    """Fastest first."""
    order, verdicts, titles = (
        ranked(comparison, input, operation),
        verdicts_on(comparison, input, operation),
        comparison.titles,
    )
    rows = []
    for place in order:
        series, ratio = comparison.series[place], ratio_between(verdicts, place, order[0])
        against = "" if ratio is None else spell_ratio(ratio) + ("" if ratio.significant else f", {NOT_CLEAR}")
        engine = f"{comparison.candidates[series.candidate].engine} · {series.kernel}"
        rows.append(Row(series, titles[series.candidate], engine, against or ("1×" if verdicts else "–")))
    return rows


def _result(comparison: Comparison, series: Series) -> dict[str, object]:
    candidate, input = comparison.candidates[series.candidate], comparison.inputs[series.input]
    spreads = {figure.name: figure.spread(comparison, series) for figure in figures_for(comparison)}
    return vars(candidate) | {
        "input": input.name,
        "input_number": series.input + 1,
        "input_bytes": input.size,
        "spec": candidate.spec,
        "kernel": series.kernel,
        "operation": series.operation,
        "samples": series.samples,
        "repeats": series.trials[0].repeats,
        "median_seconds": series.median_seconds,
        "mb_per_second": input.size / series.median_seconds / 1e6,
        "figures": {name: spread and spread._asdict() for name, spread in spreads.items()},
        "sizes": series.sizes._asdict(),
    }


def as_json(comparison: Comparison) -> dict[str, object]:
    facts = (
        "id",
        "started_at",
        "title",
        "machine",
        "processor",
        "cores",
        "system",
        "runs",
        "threads",
        "command",
        "timed",
    )
    verdicts = [
        {"input": comparison.inputs[each.input].name, "operation": each.operation, "a": each.a, "b": each.b}
        | each.ratio._asdict()
        | {"significant": each.ratio.significant}
        for each in verdicts_of(comparison)
    ]
    return {name: getattr(comparison, name) for name in facts} | {
        "versions": dict(comparison.versions),
        "results": [_result(comparison, series) for series in comparison.series],
        "verdicts": verdicts,
    }
