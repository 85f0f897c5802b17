"""A network experiment's part of a report."""

from ciphergauge.charts.deferred import drawn_by
from ciphergauge.netlab import figures
from ciphergauge.netlab.lab import Figure, Lab, Series
from ciphergauge.netlab.plan import SCENARIOS
from ciphergauge.reports.document import (
    Block,
    Cell,
    Column,
    Facts,
    Heading,
    Illustration,
    Paragraph,
    Section,
    Table,
    height_for_bars,
)

_FIGURES_A_TABLE = 4


def _picture(caption: str, height: int, picture: str, *values: object) -> Illustration:
    function = "figure_chart" if picture == "figures" else f"{picture}_chart"
    return Illustration(caption, drawn_by(f"network.{picture}", function, *values), height)


def _cell(series: Series, figure: Figure) -> Cell:
    spread = figures.spread_of(series, figure)
    return Cell(figures.show(series, figure), spread.median, spread[1:]) if spread else Cell("none", None, (None, None))


def _table(lab: Lab, shown: list[Figure]) -> Table:
    meanings = [figures.MEANINGS[figure] for figure in shown]
    columns = [Column("Series"), *(Column(each.title, each.unit, ("least", "greatest"), True) for each in meanings)]
    rows = [[Cell(series.title), *(_cell(series, figure) for figure in shown)] for series in lab.series]
    graded = f" {figures.TIPHON}" * any(meaning.bounds for meaning in meanings)
    return Table("The medians of the repeats.", columns, rows, figures.SIMULATED + graded)


def _pictures(lab: Lab, shown: list[Figure]) -> list[Block]:
    series = lab.series[lab.showpiece]
    blocks: list[Block] = [
        *(
            _picture(f"{figures.MEANINGS[each].title}.", height_for_bars(len(lab.series)), "figures", lab, each)
            for each in shown
        ),
        _picture("The network.", 300, "topology", lab, series, -1),
    ]
    if series.trace.messages:
        blocks.append(_picture("The messages.", 400, "sequence", series, -1))
        blocks.append(_picture("A packet's fields.", 340, "packet", series, series.trace.showpiece))
    return blocks


def network_section(lab: Lab, brief: bool = False) -> Section:
    """A *brief* one has the first figure's chart and no other picture."""
    plan, shown = lab.plan, figures.figures_of(lab)
    blocks: list[Block] = [
        *(Paragraph(f"{figures.finding(lab, figure)} (simulated).", "verdict") for figure in shown[:1]),
        Facts([(dial.title, dial.spell(getattr(plan, name))) for name, dial in plan.dials.items()]),
        *(_table(lab, shown[start : start + _FIGURES_A_TABLE]) for start in range(0, len(shown), _FIGURES_A_TABLE)),
    ]
    if lab.attacks:
        rows = [list(map(Cell, line)) for line in figures.attack_lines(lab)]
        blocks.append(Table("False Binding Updates.", [Column("Attack"), Column("Outcome"), Column("Why")], rows))
    blocks += _pictures(lab, shown)[: bool(shown) if brief else None]
    blocks += [
        Heading("The model"),
        Paragraph(lab.model),
        *(Paragraph(f"{series.title}: {series.costs}", "note") for series in lab.series if series.costs),
        Heading("To repeat it"),
        Paragraph(plan.command, "command"),
    ]
    return Section(f"Network lab: {SCENARIOS[plan.scenario].lower()}", blocks)
