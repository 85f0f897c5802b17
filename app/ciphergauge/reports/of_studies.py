"""A study's part of a report. The comparisons and labs behind it follow as sections of their own."""

from ciphergauge.reports.document import Cell, Column, Heading, Paragraph, Section, Table
from ciphergauge.studies.outcome import StudyOutcome

_COLUMNS = [Column(title) for title in ("Claim", "Engines", "Published", "Measured", "Verdict")]


def study_section(study: StudyOutcome) -> Section:
    rows = [
        [Cell(text) for text in (each.claim, each.engines, each.published, each.measured, each.verdict)]
        for each in study.findings
    ]
    return Section(
        study.title,
        [
            Paragraph(study.summary, "verdict"),
            Paragraph(f"The paper: {study.citation}"),
            Table("The paper's claims, beside what was measured.", _COLUMNS, rows),
            Heading("How this differs from the paper"),
            *(Paragraph(line) for line in study.differences.splitlines() if line.strip()),
            Heading("To repeat it"),
            Paragraph(study.command, "command"),
        ],
    )
