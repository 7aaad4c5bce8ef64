"""A page for each player: the chart, and the explanation of every period."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from ratingcore.explanation.periods import FidePeriod, Period
from ratingcore.pages.chart import Chart, line_chart
from ratingcore.progress import Progress
from ratingcore.site.histories import Told, as_json, told_histories
from ratingcore.site.writer import Writer, file_name, json_text
from ratingcore.warehouse.database import Connection

PLAYERS_AT_ONCE = 2000
# Keeps a page under 200 kB. Older periods go on further pages.
ROWS_A_PAGE = 500
ROWS_A_PERIOD = 6
# Months in words take room.
CHART_LABELS = 4


def write_players(
    connection: Connection,
    writer: Writer,
    players: Sequence[dict[str, Any]],
    lists: Sequence[dict[str, Any]],
    progress: Progress,
) -> None:
    list_ids = sorted(row["list_id"] for row in lists)
    for first in range(0, len(players), PLAYERS_AT_ONCE):
        batch = players[first : first + PLAYERS_AT_ONCE]
        histories = told_histories(connection, writer, [each["member_code"] for each in batch])
        for done, (player, history) in enumerate(zip(batch, histories, strict=True), start=first):
            progress("Writing players' pages", done, len(players))
            _write_pages(writer, player, history, list_ids)
            _write_json(writer, player, history)


def _write_pages(
    writer: Writer, player: dict[str, Any], told: Sequence[Told], list_ids: list[str]
) -> None:
    name, history = file_name(player["member_code"]), [each.period for each in told]
    chart = _chart(history, list_ids)
    pages = list(_pages(told[::-1]))
    addresses = [f"{name}.html", *(f"{name}.{n}.html" for n in range(2, len(pages) + 1))]
    for number, page in enumerate(pages):
        writer.page(
            f"players/{addresses[number]}",
            "player.html" if "rating" in player else "unlisted_player.html",
            player=player,
            chart=chart,
            history=history,
            periods=_periods_html(writer, page),
            newer=addresses[number - 1] if number else None,
            older=addresses[number + 1] if number + 1 < len(pages) else None,
        )


def _periods_html(writer: Writer, page: Sequence[Told]) -> Markup:
    """Joined here, as a template's loop over every period would take a tenth of the build."""
    parts, is_first = [], True
    for period, _, piece in page:
        if piece:
            start, end = writer.around("period.html", "folded", period.list_id, is_first)
            parts += [start, piece.html, end]
            is_first = False
        else:
            is_inactive = isinstance(period, FidePeriod) and period.is_inactive
            start, end = writer.around("period.html", "idle", period.list_id, is_inactive)
            parts += [start, str(period.rating), end]
    return Markup("".join(parts))


def _write_json(writer: Writer, player: dict[str, Any], told: Sequence[Told]) -> None:
    periods = []
    # Most periods are idle, and a row of them is encoded at once.
    for piece, row in groupby(told, lambda each: each.piece):
        hidden = writer.shared["hidden_trips"]
        periods.append(
            piece.json if piece else json_text([as_json(each.period, hidden) for each in row])[1:-1]
        )
    outline = json_text(player | {"periods": []}).removesuffix("]}")
    address = f"players/{file_name(player['member_code'])}"
    writer.json_from_text(address, f"{outline}{','.join(periods)}]}}")


def _chart(history: Sequence[Period], list_ids: list[str]) -> Chart | None:
    """None for one rating, which makes no line."""
    ratings = {period.list_id: period.rating for period in history if period.rating is not None}
    if len(ratings) < 2:
        return None
    since = list_ids[list_ids.index(min(ratings)) :]
    return line_chart(since, {"rating": [ratings.get(each) for each in since]}, CHART_LABELS)


def _pages(history: Sequence[Told]) -> Iterator[list[Told]]:
    page: list[Told] = []
    rows = 0
    for told in history:
        size = told.games + len(told.period.corrections) + ROWS_A_PERIOD if told.piece else 1
        if page and rows + size > ROWS_A_PAGE:
            yield page
            page, rows = [], 0
        page.append(told)
        rows += size
    yield page
