"""A list as a PDF to print."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from ratingcore.publish.export import full_name
from ratingcore.publish.paper import Paper
from ratingcore.publish.selection import Selection, spellings
from ratingcore.publish.words import list_name, word
from ratingcore.series import Series

# Each column's heading, its width in millimetres, and whether it is set to the right.
COLUMNS = (
    ("place", 11, True),
    ("name", 52, False),
    ("club", 46, False),
    ("member_code", 15, False),
    ("born", 11, True),
    ("rating", 16, True),
    ("change", 10, True),
    ("games", 13, True),
)
ROW_MM = 4.6
PADDING_MM = 1
POINTS = 8.5
SMALLEST_POINTS = 5.5


def write_pdf(
    placed: pl.DataFrame,
    path: Path,
    series: Series,
    list_id: str,
    selection: Selection,
    language: str,
    draft_id: str | None,
) -> None:
    kind = "rating_list" if series.regulation == "fse" else series.name
    title = f"{word(language, kind)} {list_name(language, list_id)}"
    warning = word(language, "not_published", draft_id) if draft_id else ""
    paper = Paper(
        f"{title} {warning}".strip(), language, series.lists.parse(list_id).publication_date
    )
    subtitle = paper.legible(_subtitle(placed, selection, language))
    note = word(language, "fide_is_authority") if series.regulation == "fide" else ""

    def start_page() -> None:
        paper.add_page()
        _frame(paper, title, subtitle, warning, note, word(language, "page", paper.page))
        paper.bold(POINTS - 0.5)
        _row(paper, [word(language, heading) for heading, _, _ in COLUMNS])
        paper.line(paper.l_margin, paper.y, paper.w - paper.r_margin, paper.y)
        paper.plain(POINTS)

    start_page()
    paper.set_fill_color(243)
    for number, player in enumerate(placed.with_columns(full_name()).iter_rows(named=True)):
        if paper.will_page_break(ROW_MM):
            start_page()
        if number % 2:
            paper.rect(paper.l_margin, paper.y, paper.epw, ROW_MM, style="F")
        _row(paper, [paper.legible(cell) for cell in _cells(player, language)])
    paper.output(path)


def _subtitle(placed: pl.DataFrame, selection: Selection, language: str) -> str:
    club = (
        spellings(placed, selection.club)[0] if selection.club and len(placed) else selection.club
    )
    parts = (
        word(language, "federation"),
        club,
        selection.category and word(language, f"category_{selection.category}"),
        word(language, "top", selection.top) if selection.top else None,
    )
    return " · ".join(part for part in parts if part)


def _frame(paper: Paper, title: str, subtitle: str, warning: str, note: str, page: str) -> None:
    """On every page, since pages are pinned up apart."""
    right, bottom = paper.w - paper.r_margin, paper.h - paper.b_margin + 6
    paper.plain(7.5)
    paper.text(paper.l_margin, bottom, note)
    paper.text(right - paper.get_string_width(page), bottom, page)
    if warning:
        paper.bold(12)
        paper.cell(0, 8, warning, border=1, align="C", new_x="LMARGIN", new_y="NEXT")
    paper.bold(15)
    paper.cell(0, 9, title, new_x="LMARGIN", new_y="NEXT")
    paper.plain(10)
    paper.multi_cell(0, 5, subtitle, align="L", new_x="LMARGIN")
    paper.ln(3)


def _cells(player: dict[str, Any], language: str) -> list[str]:
    before = player["previous_rating"]
    change = word(language, "new") if before is None else f"{player['rating'] - before:+}"
    shown = player | {"born": player["birth_year"], "change": "" if change == "+0" else change}
    return ["" if shown[name] is None else str(shown[name]) for name, _, _ in COLUMNS]


def _row(paper: Paper, cells: Sequence[str]) -> None:
    """Text is placed directly: the library's own tables are too slow for thousands of rows."""
    left, size = paper.l_margin, paper.font_size_pt
    for text, (_, width, is_right) in zip(cells, COLUMNS, strict=True):
        room, length = width - 2 * PADDING_MM, paper.get_string_width(text)
        if length > room:
            text = _fitted(paper, text, room)
            length = paper.get_string_width(text)
        if text:
            paper.text(left + PADDING_MM + is_right * (room - length), paper.y + ROW_MM - 1.3, text)
        paper.set_font_size(size)
        left += width
    paper.set_y(paper.y + ROW_MM)


def _fitted(paper: Paper, text: str, room: float) -> str:
    """Sets a smaller size, and cuts the text short only where that is not enough."""
    fitting = 0.99 * paper.font_size_pt * room / paper.get_string_width(text)
    paper.set_font_size(max(fitting, SMALLEST_POINTS))
    while (length := paper.get_string_width(text)) > room:
        text = text[: min(len(text) - 2, int(len(text) * room / length))] + "…"
    return text
