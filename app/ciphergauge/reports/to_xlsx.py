"""A workbook with a sheet for each section and for the raw data. Numbers are numbers, and text is never a formula."""

import io
import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import xlsxwriter

from ciphergauge.reports.document import Cell, Column, Document, Facts, Heading, Paragraph, Section, Table
from ciphergauge.reports.raw import Record, as_rows
from ciphergauge.text import readable

_LONGEST_NAME = 31  # Excel's limit for a sheet
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\U00010000-\U0010ffff]")
_NAME_WIDTH, _NUMBER_WIDTH, _PROSE_COLUMNS = 34, 20, 6  # letters, letters, and how many columns a paragraph spans
_LINE, _ROW_PIXELS = 15, 20  # a row's usual height in points, and in pixels
_TALLEST_ROW = 409  # points; Excel's limit
_CHART_PIXELS, _MOST_BARS, _LOG_FROM = 500, 60, 100
_BAR_COLOUR = "#5348d6"


def xlsx_bytes(document: Document, raw: Mapping[str, Sequence[Record]]) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        book.set_properties({"title": readable(document.title), "author": readable(document.author)})
        for section in document.sections:
            _Sheet(book, section.title).write_section(document, section)
        for kind, records in raw.items():
            _Sheet(book, f"Raw {kind}s").write_raw(as_rows(records))
    return data.getvalue()


def _free_name(book: Any, title: str) -> str:
    name = " ".join(_NOT_IN_A_NAME.sub(" ", readable(title)).split())[:_LONGEST_NAME].strip() or "Report"
    taken = {"history", *(sheet.name.lower() for sheet in book.worksheets())}  # Excel keeps "History" for itself
    return f"{name[: _LONGEST_NAME - 5]} {len(taken)}" if name.lower() in taken else name


def _number_format(number: float) -> str:
    if number and not 1e-6 <= abs(number) < 1e15:
        return "0.00E+00"
    if number == round(number) or abs(number) >= 100:
        return "#,##0"
    return "0." + "0" * (2 - math.floor(math.log10(abs(number))))


def _headings(column: Column) -> list[str]:
    unit = f" ({column.unit})" if column.unit else ""
    return [column.title + unit, *(f"{column.title}, {bound}{unit}" for bound in column.bounds)]


class _Sheet:
    def __init__(self, book: Any, title: str) -> None:
        self._book, self._sheet, self._row = book, book.add_worksheet(_free_name(book, title)), 0
        self._formats: dict[str, Any] = {}
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)

    def write_raw(self, rows: Sequence[Sequence[object]]) -> None:
        self._sheet.set_column(0, len(rows[0]) - 1, _NUMBER_WIDTH + 3)
        for number, row in enumerate(rows):
            for place, value in enumerate(row):
                if isinstance(value, int | float) and math.isfinite(value):
                    self._sheet.write_number(number, place, value)
                elif value not in (None, ""):
                    self._sheet.write_string(number, place, readable(str(value)), self._format(bold=not number))
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)

    def write_section(self, document: Document, section: Section) -> None:
        self._sheet.hide_gridlines(2)
        self._sheet.set_column(0, 1, _NAME_WIDTH)
        self._sheet.set_column(2, 40, _NUMBER_WIDTH)
        self._prose(document.title, bold=True, font_size=16)
        self._prose(document.byline, font_color="#5b6475")
        self._row += 1
        if section.title != document.title:
            self._prose(section.title, bold=True, font_size=13)
        for block in section.blocks:
            if isinstance(block, Heading):
                self._row += 1
                self._prose(block.text, bold=True)
            elif isinstance(block, Paragraph):
                self._prose(block.text)
            elif isinstance(block, Facts):
                for name, value in block.pairs:
                    self._text(0, name, bold=True)
                    self._prose(value, first=1)
            elif isinstance(block, Table):
                self._table(block)

    def _format(self, **properties: object) -> Any:
        key = repr(properties)
        if key not in self._formats:
            self._formats[key] = self._book.add_format({"valign": "top", **properties})
        return self._formats[key]

    def _text(self, place: int, text: str, **style: object) -> None:
        self._sheet.write_string(self._row, place, readable(text.expandtabs(1)), self._format(text_wrap=True, **style))

    def _prose(self, text: str, first: int = 0, font_size: int = 11, **style: object) -> None:
        """A merged cell does not grow to fit its text, so the height is reckoned here."""
        letters = ((2 - first) * _NAME_WIDTH + (_PROSE_COLUMNS - 2) * _NUMBER_WIDTH) * 11 / font_size
        self._sheet.merge_range(self._row, first, self._row, _PROSE_COLUMNS - 1, "", self._format())
        self._text(first, text, font_size=font_size, **style)
        self._sheet.set_row(
            self._row, min(math.ceil((len(text) + 1) / letters) * _LINE * font_size / 11 + 1, _TALLEST_ROW)
        )
        self._row += 1

    def _table(self, table: Table) -> None:
        """The medians come first, as in the other formats, and their bounds to the right of them."""
        self._row += 1
        self._prose(table.caption, bold=True)
        headings = [(_headings(column)[0], column) for column in table.columns]
        headings += [(heading, column) for column in table.columns for heading in _headings(column)[1:]]
        for place, (heading, column) in enumerate(headings):
            self._text(
                place, heading, bold=True, bg_color="#f3f4f7", bottom=1, align="right" if column.unit else "left"
            )
        self._fit([heading for heading, _ in headings])
        # A chart's labels come from one column, since spreadsheets draw categories of several levels differently.
        labels = len(headings) if table.naming > 1 and any(column.charted for column in table.columns) else 0
        if labels:
            self._text(labels, "Label in charts", bold=True, bg_color="#f3f4f7", bottom=1)
        first = self._row = self._row + 1
        for row in table.rows:
            bounds = [
                Cell("", bound)
                for cell, column in zip(row, table.columns, strict=True)
                for bound in cell.bounds or (None,) * len(column.bounds)
            ]
            for place, cell in enumerate((*row, *bounds)):
                self._cell(place, cell, headings[place][1])
            if labels:
                self._sheet.write_string(self._row, labels, readable(", ".join(c.text for c in row[: table.naming])))
            self._fit([cell.text if cell.number is None else "" for cell in row])
            self._row += 1
        if table.note and not any(column.bounds for column in table.columns):  # there, the headings say it
            self._prose(table.note, font_color="#5b6475")
        self._charts(table, first, labels)

    def _fit(self, texts: Sequence[str]) -> None:
        """Not every spreadsheet grows a row to fit its wrapped text."""
        widths = (_NAME_WIDTH if place < 2 else _NUMBER_WIDTH for place in range(len(texts)))
        lines = max(len(textwrap.wrap(text, width)) for text, width in zip(texts, widths, strict=True))
        self._sheet.set_row(self._row, min(max(lines, 1) * _LINE, _TALLEST_ROW))

    def _cell(self, place: int, cell: Cell, column: Column) -> None:
        if cell.number is not None and math.isfinite(cell.number):
            style = self._format(num_format=_number_format(cell.number))
            self._sheet.write_number(self._row, place, cell.number, style)
        elif cell.text:
            self._text(place, cell.text, align="right" if column.unit else "left")

    def _charts(self, table: Table, first: int, labels: int) -> None:
        """Two abreast, under the table."""
        rows = table.rows[-_MOST_BARS:]
        last, name = first + len(table.rows) - 1, self._sheet.name
        first = last + 1 - len(rows)
        height = 6 + max(len(rows) * 5 // 4, 6)
        drawn = 0
        for place, column in enumerate(table.columns):
            numbers = [number for row in rows if (number := row[place].number)]
            if not (column.charted and numbers):
                continue
            chart = self._book.add_chart({"type": "bar"})
            chart.add_series(
                {
                    "categories": [name, first, labels, last, labels],
                    "values": [name, first, place, last, place],
                    "fill": {"color": _BAR_COLOUR},
                    "gap": 50,
                }
            )
            scale: dict[str, object] = {"min": 0}
            if min(numbers) > 0 and max(numbers) / min(numbers) >= _LOG_FROM:
                scale = {"log_base": 10, "min": 10.0 ** math.floor(math.log10(min(numbers)) - 0.3)}
            shown = "0.0E+00" if max(numbers) >= 1e7 or min(numbers) < 1e-4 else "General"
            title = _headings(column)[0] + (", log scale" if "log_base" in scale else "")
            title += f", the last {_MOST_BARS} rows" * (len(table.rows) > _MOST_BARS)
            chart.set_title({"name": title, "name_font": {"size": 11}})
            chart.set_x_axis(scale | {"num_format": shown, "label_position": "high", "crossing": "min"})
            chart.set_y_axis({"reverse": True})
            chart.set_legend({"none": True})
            chart.set_size({"width": _CHART_PIXELS - 10, "height": height * _ROW_PIXELS - 10})
            at = {"x_offset": drawn % 2 * _CHART_PIXELS, "description": title, "object_position": 2}
            self._sheet.insert_chart(self._row + 1 + drawn // 2 * height, 0, chart, at)
            drawn += 1
        self._row += math.ceil(drawn / 2) * height + bool(drawn)
