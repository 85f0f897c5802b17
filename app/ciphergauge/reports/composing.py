"""From what was chosen to the document."""

from datetime import datetime

from ciphergauge.reports.contents import Contents
from ciphergauge.reports.document import Document, Paragraph, Section, numbered
from ciphergauge.reports.of_comparisons import comparison_section, method_section
from ciphergauge.reports.of_estimates import estimates_section
from ciphergauge.reports.of_lessons import lesson_section
from ciphergauge.reports.of_network import network_section
from ciphergauge.reports.of_runs import runs_section
from ciphergauge.reports.of_studies import study_section
from ciphergauge.version import VERSION


def compose(contents: Contents) -> Document:
    sections = [comparison_section(comparison) for comparison in contents.comparisons]
    told = {comparison.id for comparison in contents.comparisons}
    for study in contents.studies:
        sections.append(study_section(study))
        sections += [comparison_section(each, brief=True) for each in study.comparisons if each.id not in told]
        sections += [network_section(lab, brief=True) for lab in study.labs]
    if contents.runs:
        sections.append(runs_section(contents.runs))
    if contents.estimates:
        sections.append(estimates_section(contents.estimates, contents.within))
    sections += map(lesson_section, contents.lessons)
    sections += map(network_section, contents.labs)
    subjects = (
        len(contents.lessons)
        + len(contents.labs)
        + len(contents.comparisons)
        + len(contents.studies)
        + bool(contents.runs)
        + bool(contents.estimates)
    )
    title = contents.title.strip() or (sections[0].title if subjects == 1 else "Lab report")
    if len(sections) + len(contents.every_comparison) > 1 and title == sections[0].title:
        sections[0] = sections[0]._replace(title="Results")
    if notes := [Paragraph(line) for line in contents.notes.splitlines() if line.strip()]:
        sections.insert(0, Section("Notes", notes))
    if comparisons := contents.every_comparison:
        sections.append(method_section(comparisons))
    made = f"{datetime.now().astimezone():%Y-%m-%d} · CipherGauge {VERSION}"
    byline = " · ".join(filter(None, (contents.author.strip(), contents.course.strip(), made)))
    return Document(title, contents.author.strip(), byline, numbered(sections))
