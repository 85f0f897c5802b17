"""A study's part of a report. The comparisons and labs behind it follow as sections of their own."""

from collections.abc import Sequence

from ciphergauge.reports.document import Cell, Column, Heading, Paragraph, Section, Table
from ciphergauge.studies.evidence import ABOUT_RATIOS
from ciphergauge.studies.outcome import Finding, StudyOutcome


def _claims_table(findings: Sequence[Finding]) -> Table:
    engines = ["engines"] * any(each.depends_on_engines for each in findings)
    fields = ["claim", *engines, "published", "measured", "verdict"]
    columns = [Column(field.capitalize()) for field in fields]
    rows = [[Cell(getattr(each, field)) for field in fields] for each in findings]
    return Table("The paper's claims, beside what was measured.", columns, rows, ABOUT_RATIOS)


def study_section(study: StudyOutcome) -> Section:
    return Section(
        study.title,
        [
            Paragraph(study.summary, "verdict"),
            Paragraph(f"The paper: {study.citation}"),
            _claims_table(study.findings),
            Heading("How this differs from the paper"),
            *(Paragraph(line) for line in study.differences.splitlines() if line.strip()),
            Heading("To repeat it"),
            Paragraph(study.command, "command"),
        ],
    )
