"""Players' periods as their pages tell them. One that an earlier build has told is taken over."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from ratingcore.explanation import fide, periods, stories
from ratingcore.explanation.periods import Booking, FidePeriod, Game, Period
from ratingcore.site.pieces import Piece, key_of
from ratingcore.site.writer import Writer
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

_GAMES, _CORRECTIONS = "shown_games", "shown_corrections"

_OUTLINES = f"""
    select member_code, list_id, count(*), list_sort(list(distinct tournament_id)),
        sum(hash(games, opponent_code in (from player_pages)))::varchar
    from ({periods.GAMES.format(games=_GAMES, verdicts="game_verdicts")}) as games
    group by all
"""
_UNTOLD = "(from game_verdicts semi join untold using (member_code, list_id))"
_PERIOD = pl.Schema({"member_code": pl.String, "list_id": pl.String})


class Told(NamedTuple):
    period: Period  # without its games, if it is taken over
    games: int = 0
    piece: Piece | None = None  # none if nothing happened


class _Outline(NamedTuple):
    """Of a member's games in a period."""

    games: int = 0
    tournament_ids: Sequence[str] = ()
    stamp: str = ""


def told_histories(
    connection: Connection, writer: Writer, codes: list[str]
) -> Iterator[list[Told]]:
    """In the order of the codes, each from its oldest period on."""
    is_fide = writer.series.regulation == "fide"
    return (_fide_histories if is_fide else _swiss_histories)(connection, writer, codes)


def _swiss_histories(
    connection: Connection, writer: Writer, codes: list[str]
) -> Iterator[list[Told]]:
    histories = periods.periods_of(connection, codes, _GAMES, _CORRECTIONS, with_games=False)
    found = {code: {each.list_id: each for each in own} for code, own in histories.items()}
    outlines = {
        (code, each.list_id): _Outline()
        for code, own in histories.items()
        for each in own
        if not each.is_idle
    }
    for code, list_id, *outline in connection.execute(_OUTLINES, {"codes": codes}).fetchall():
        found[code].setdefault(list_id, Period(list_id))
        outlines[code, list_id] = _Outline(*outline)
    keys = {
        (code, list_id): _key(writer, found[code][list_id], outline)
        for (code, list_id), outline in outlines.items()
    }
    untold = [about for about, key in keys.items() if not writer.pieces.has(key)]
    with database.registered(connection, "untold", pl.DataFrame(untold, _PERIOD, orient="row")):
        games = periods.games_of(connection, codes, _GAMES, _UNTOLD)

    def tell(code: str, period: Period) -> Told:
        about = code, period.list_id
        if not (key := keys.get(about)):
            return Told(period)
        if writer.pieces.has(key):
            return Told(period, outlines[about].games, writer.kept(key))
        period.games = games.get(about, [])
        return _told_anew(writer, period, (), key)

    for code in codes:
        yield [tell(code, period) for _, period in sorted(found[code].items())]


def _key(writer: Writer, period: Period, outline: _Outline) -> bytes:
    """All that `period.html` and `as_json` read."""
    named = [
        *((period.list_id, each) for each in outline.tournament_ids),
        *((period.list_id, each.tournament_id) for each in period.bookings if each.tournament_id),
        *((each.corrects_list_id, each.tournament_id) for each in period.corrections),
    ]
    return key_of(
        period,
        outline.stamp,
        writer.about_list(period.list_id),
        [writer.about_tournament(*each) for each in named],
        [each.opponent_code in writer.shared["player_pages"] for each in period.corrections],
    )


def _fide_histories(
    connection: Connection, writer: Writer, codes: list[str]
) -> Iterator[list[Told]]:
    """None is taken over, since what a month says can depend on the games of earlier ones."""
    for months in periods.fide_periods_of(connection, codes, _GAMES, _CORRECTIONS).values():
        for period in months:
            period.games = _of_this_speed(period, writer.shared["tournament_verdicts"])
        history = [each for each in months if each.rating or not each.is_idle]
        yield [
            Told(each) if each.is_idle else _told_anew(writer, each, history, None)
            for each in history
        ]


def _told_anew(
    writer: Writer, period: Period, history: Sequence[Period], key: bytes | None
) -> Told:
    period.bookings = [_without_reason(booking) for booking in period.bookings]
    html = writer.macro("period.html", "explained")(period, history)
    content = as_json(period, writer.shared["hidden_trips"])
    return Told(period, len(period.games), writer.keep(key, content, html))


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


def as_json(period: Period, hidden_trips: set[str]) -> dict[str, Any]:
    fields = vars(period)
    if isinstance(period, FidePeriod):
        fields = fields | {
            "starts": {
                key: vars(start) for key, start in period.starts.items() if key not in hidden_trips
            }
        }
    if period.is_idle:
        return fields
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
