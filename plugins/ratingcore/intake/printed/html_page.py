"""The rows of a saved page. Nothing in it is fetched or run."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ratingcore.intake.limits import MAX_COLUMNS
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN, Row, row_of
from ratingcore.intake.printed.text import aligned_rows

_CAPTIONS = {"title", "caption", "p", "h1", "h2", "h3", "h4", "h5", "h6"}
_CELLS_OF_A_FRAME = 4
# Chess-Results and Vega give a colour, and Vega a forfeit, by a class alone.
_SIGNS = {
    '[class^="Farbew"], .res + .cw': WHITE_SIGN,
    '[class^="Farbes"], .res + .cb': BLACK_SIGN,
    ".res + .cf": "F",
}


def looks_like_html(head: str) -> bool:
    return re.search(r"<(html|table|pre)[\s>]", head, re.IGNORECASE) is not None


def ends_inside_a_table(text: str) -> bool:
    return text.lower().rfind("<tr") > text.lower().rfind("</table")


def page_rows(text: str) -> list[Row]:
    page = LexborHTMLParser(text)
    page.strip_tags(["script", "style", "select", "template"])
    for selector, sign in _SIGNS.items():
        for node in page.css(selector):
            node.insert_after(sign)
    rows: list[Row] = []
    waiting = [page.root] if page.root else []
    while waiting:
        node = waiting.pop()
        if node.tag == "pre":
            rows += [Row(None, row.cells, len(rows) + 1) for row in aligned_rows(node.text())]
        elif node.tag == "table" and not _is_only_layout(node):
            rows += _table_rows(node, len(rows) + 1)
        elif node.tag in _CAPTIONS and not node.css_first("table"):
            rows.append(row_of(None, [node.text(separator=" ")]))
        else:
            waiting += reversed(list(node.iter()))
    return rows


def _own_rows(table: LexborNode) -> list[list[LexborNode]]:
    rows = (row for part in table.iter() for row in part.iter() if row.tag == "tr")
    return [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]


def _tables_within(node: LexborNode) -> list[LexborNode]:
    """But for those that only frame a name and its colour."""
    inner = (table for table in node.css("table") if table.mem_id != node.mem_id)
    return [table for table in inner if len(table.css("td, th")) > _CELLS_OF_A_FRAME]


def _is_only_layout(table: LexborNode) -> bool:
    is_narrow = all(len(row) <= _CELLS_OF_A_FRAME for row in _own_rows(table))
    return is_narrow and bool(table.css_first("pre") or _tables_within(table))


def _table_rows(table: LexborNode, number: int) -> Iterator[Row]:
    # Papi's pages hide each player's own card in the cell of their name.
    for inner in reversed(_tables_within(table)):
        inner.decompose()
    for caption in table.css("caption"):
        yield row_of(None, [caption.text(separator=" ")], number)
    covered: dict[int, int] = {}  # by column, the rows that a cell from above still spans
    for row in _own_rows(table):
        cells: list[str] = []
        above, covered = covered, {at: left - 1 for at, left in covered.items() if left > 1}
        for cell in row:
            while len(cells) in above:
                cells.append("")
            if (height := _span(cell, "rowspan")) > 1:
                covered[len(cells)] = height - 1
            cells += [cell.text(separator=" "), *[""] * (_span(cell, "colspan") - 1)]
        yield row_of(None, cells, number)


def _span(cell: LexborNode, attribute: str) -> int:
    written = re.match(r"\s*([0-9]{1,4})", cell.attributes.get(attribute) or "")
    return min(int(written[1]), MAX_COLUMNS) if written else 1
