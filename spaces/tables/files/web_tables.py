"""HTML tables, which many registrars' systems hand out under the name `.xls`."""

import re
from html.parser import HTMLParser

from spaces.tables.files.sources import Sheet, check_row_count

_WEB_PAGE = re.compile(r"\s*<(?:!doctype\s+html|html|head|meta|table)\b", re.IGNORECASE)
_ROW = re.compile(r"<tr[\s>]", re.IGNORECASE)
MAX_COLUMN_SPAN = 100


def is_web_page(text: str) -> bool:
    return bool(_WEB_PAGE.match(text))


def read_web_tables(name: str, text: str) -> list[Sheet]:
    check_row_count(sum(1 for _ in _ROW.finditer(text)) - 1)
    parser = _Rows()
    parser.feed(text)
    parser.close()
    return [Sheet(name, [["".join(cell) for cell in row] for row in parser.rows])]


class _Rows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] = []
        self._spanning: dict[int, tuple[list[str], int]] = {}
        """By column: a cell from a row above, and the number of the last row that it covers."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
            self._fill_from_above()
        elif tag == "br":
            self._cell.append(" ")
        elif tag in ("td", "th") and self.rows:
            spans = {name: int(value) for name, value in attrs if value and re.fullmatch(r"\d{1,6}", value)}
            row, self._cell = self.rows[-1], []
            self._spanning[len(row)] = self._cell, len(self.rows) + spans.get("rowspan", 1) - 1
            row += [self._cell, *([] for _ in range(min(spans.get("colspan", 1), MAX_COLUMN_SPAN) - 1))]
            self._fill_from_above()

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)

    def _fill_from_above(self) -> None:
        row = self.rows[-1]
        while (above := self._spanning.get(len(row))) and above[1] >= len(self.rows):
            row.append(above[0])
