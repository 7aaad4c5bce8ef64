"""The rows of a saved page. Nothing in it is fetched or run."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ratingcore.intake.limits import MAX_COLUMNS
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN, Row, row_of
from ratingcore.intake.printed.text import aligned_rows

_CAPTIONS = {"title", "caption", "p", "h1", "h2", "h3", "h4", "h5", "h6"}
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
            rows += (Row(None, row.cells, node.mem_id) for row in aligned_rows(node.text()))
        elif node.tag == "table" and not _is_only_layout(node):
            rows += _table_rows(node)
        elif node.tag in _CAPTIONS and not node.css_first("table"):
            rows.append(row_of(None, [node.text(separator=" ")]))
        else:
            waiting += reversed(list(node.iter()))
    return rows


def _is_only_layout(table: LexborNode) -> bool:
    """A table in a cell frames a name if it has one row, and is the real table if it has more."""
    return bool(table.css_first("pre")) or any(
        inner.mem_id != table.mem_id and len(inner.css("tr")) > 1 for inner in table.css("table")
    )


def _table_rows(table: LexborNode) -> Iterator[Row]:
    covered: dict[int, int] = {}  # by column, the rows that a cell from above still spans
    for part in table.iter():
        if part.tag == "caption":
            yield row_of(None, [part.text(separator=" ")], table.mem_id)
        for row in (child for child in part.iter() if child.tag == "tr"):
            cells: list[str] = []
            above, covered = covered, {at: left - 1 for at, left in covered.items() if left > 1}
            for cell in (child for child in row.iter() if child.tag in ("td", "th")):
                while len(cells) in above:
                    cells.append("")
                if (height := _span(cell, "rowspan")) > 1:
                    covered[len(cells)] = height - 1
                cells += [cell.text(separator=" "), *[""] * (_span(cell, "colspan") - 1)]
            yield row_of(None, cells, table.mem_id)


def _span(cell: LexborNode, attribute: str) -> int:
    written = re.match(r"\s*([0-9]{1,4})", cell.attributes.get(attribute) or "")
    return min(int(written[1]), MAX_COLUMNS) if written else 1
