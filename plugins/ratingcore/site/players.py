"""A page for each player: the chart, and the explanation of every period."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ratingcore.explanation import fide, stories
from ratingcore.explanation.periods import (
    Booking,
    FidePeriod,
    Game,
    Period,
    fide_periods_of,
    periods_of,
)
from ratingcore.pages.chart import Chart, line_chart
from ratingcore.progress import Progress
from ratingcore.site.writer import Writer, file_name
from ratingcore.warehouse.database import Connection

PLAYERS_AT_ONCE = 2000
# Keeps a page under 200 kB. Older periods go on further pages.
ROWS_A_PAGE = 500
ROWS_A_PERIOD = 6
# Months in words take room.
CHART_LABELS = 4

_SHOWN = ("shown_games", "shown_corrections")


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
        histories = _histories(connection, writer, [each["member_code"] for each in batch])
        for done, player in enumerate(batch, start=first):
            progress("Writing players' pages", done, len(players))
            history = histories[player["member_code"]]
            for period in history:
                period.bookings = [_without_reason(booking) for booking in period.bookings]
            _write_player(writer, player, history, list_ids)


def _histories(
    connection: Connection, writer: Writer, codes: list[str]
) -> Mapping[str, Sequence[Period]]:
    if writer.series.regulation != "fide":
        return periods_of(connection, codes, *_SHOWN)
    histories = fide_periods_of(connection, codes, *_SHOWN)
    for history in histories.values():
        for period in history:
            period.games = _of_this_speed(period, writer.shared["tournament_verdicts"])
        history[:] = [each for each in history if each.rating or not each.is_idle]
    return histories


def _of_this_speed(
    period: Period, verdicts: Mapping[tuple[str, str], tuple[str, str | None]]
) -> list[Game]:
    """The other games are on the pages of their own series."""
    return [
        game
        for game in period.games
        if not fide.is_of_another_speed(
            [game], verdicts.get((period.list_id, game.tournament_id), ("", None))[1]
        )
    ]


def _without_reason(booking: Booking) -> Booking:
    """The article or tournament of a sanction would tell its reason, and Art. 9 of an appeal."""
    if booking.kind in ("deduction", "adjustment") and booking.article != "amendment":
        return booking._replace(article="", tournament_id=None, decision_id=None)
    return booking._replace(decision_id=None)


def _write_player(
    writer: Writer, player: dict[str, Any], history: Sequence[Period], list_ids: list[str]
) -> None:
    name = file_name(player["member_code"])
    chart = _chart(history, list_ids)
    pages = list(_pages(history[::-1]))
    addresses = [f"{name}.html", *(f"{name}.{n}.html" for n in range(2, len(pages) + 1))]
    for number, periods in enumerate(pages):
        writer.page(
            f"players/{addresses[number]}",
            "player.html" if "rating" in player else "unlisted_player.html",
            player=player,
            chart=chart,
            history=history,
            periods=periods,
            newer=addresses[number - 1] if number else None,
            older=addresses[number + 1] if number + 1 < len(pages) else None,
        )
    told = [_as_json(each, writer.shared["hidden_trips"]) for each in history]
    writer.json(f"players/{name}", player | {"periods": told})


def _chart(history: Sequence[Period], list_ids: list[str]) -> Chart | None:
    """None for one rating, which makes no line."""
    ratings = {period.list_id: period.rating for period in history if period.rating is not None}
    if len(ratings) < 2:
        return None
    since = list_ids[list_ids.index(min(ratings)) :]
    return line_chart(since, {"rating": [ratings.get(each) for each in since]}, CHART_LABELS)


def _pages(periods: Sequence[Period]) -> Iterator[list[Period]]:
    page: list[Period] = []
    rows = 0
    for period in periods:
        size = 1 if period.is_idle else len(period.games) + len(period.corrections) + ROWS_A_PERIOD
        if page and rows + size > ROWS_A_PAGE:
            yield page
            page, rows = [], 0
        page.append(period)
        rows += size
    yield page


def _as_json(period: Period, hidden_trips: set[str]) -> dict[str, Any]:
    fields = vars(period)
    if isinstance(period, FidePeriod):
        fields = fields | {
            "starts": {
                key: vars(start) for key, start in period.starts.items() if key not in hidden_trips
            }
        }
    rows = {
        "games": [game._asdict() for game in period.games],
        "bookings": [booking._asdict() for booking in period.bookings],
        "corrections": list(map(stories.for_the_public, period.corrections)),
    }
    # The id of a hidden member's trip may hold their name or code.
    for row in (
        row for each in rows.values() for row in each if row["tournament_id"] in hidden_trips
    ):
        row["tournament_id"] = None
    return fields | rows | {"first_rating": period.first_rating and period.first_rating._asdict()}
