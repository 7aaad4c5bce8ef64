"""A member's history as periods, each of which adds up from the old rating to the new."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.manifests import new_manifests
from ratingcore.publish.reading import folder_of
from ratingcore.series import FIDE_FIRST_RATING_ARTICLE
from ratingcore.warehouse import durable
from ratingcore.warehouse.database import Connection


class Game(NamedTuple):
    tournament_id: str
    round: int
    played_on: date | None
    opponent_code: str | None
    opponent: str | None
    verdict: str
    score: Decimal | None
    opponent_rating: int | None
    opponent_rating_source: str | None
    expected: float | None
    points: Decimal | None
    article: str | None
    corrected_in_list_id: str | None


class Booking(NamedTuple):
    kind: str
    points: Decimal
    article: str
    tournament_id: str | None
    corrects_list_id: str | None
    decision_id: str | None


class Correction(NamedTuple):
    """A game of an earlier list, as it stood and as it stands."""

    corrects_list_id: str
    tournament_id: str
    round: int
    opponent_code: str | None
    opponent: str | None
    verdict_before: str | None
    score_before: Decimal | None
    opponent_rating_before: int | None
    points_before: Decimal | None
    verdict_after: str | None
    score_after: Decimal | None
    opponent_rating_after: int | None
    points_after: Decimal | None
    decision_id: str | None
    file: str | None

    @property
    def points(self) -> Decimal:
        return (self.points_after or Decimal("0.00")) - (self.points_before or 0)


class FirstRating(NamedTuple):
    games: int
    score: Decimal
    opponent_sum: int
    rating: int


class Ruling(NamedTuple):
    """A later list's change to a tournament's verdict."""

    list_id: str
    status_before: str
    reason_before: str | None
    status_after: str
    reason_after: str | None
    decision_id: str | None
    file: str | None


@dataclass
class Period:
    list_id: str
    previous_rating: int | None = None
    rating: int | None = None  # None if the member is not on the list
    k: int | None = None
    k_reason: str | None = None
    games: list[Game] = field(default_factory=list)
    bookings: list[Booking] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)  # those that this list books
    first_rating: FirstRating | None = None

    def by_tournament(self) -> list[tuple[str, list[Game]]]:
        """In the order of play."""
        grouped = groupby(self.games, attrgetter("tournament_id"))
        tournaments = [(tournament_id, list(games)) for tournament_id, games in grouped]
        return sorted(tournaments, key=lambda each: each[1][0].played_on or date.max)

    @property
    def is_idle(self) -> bool:
        return not (self.games or self.bookings or self.corrections)

    @property
    def game_points(self) -> Decimal:
        return sum((game.points for game in self.games if game.points), Decimal())

    @property
    def total(self) -> Decimal:
        booked = sum(booking.points for booking in self.bookings)
        return (self.previous_rating or 0) + self.game_points + booked


@dataclass(frozen=True)
class Start:
    """What a member's games of one event were rated with."""

    rating: int
    k: int


@dataclass
class FidePeriod(Period):
    """Its `k` is the one that the list shows, for the events that start in its month."""

    is_inactive: bool = False
    starts: dict[str, Start] = field(default_factory=dict)  # by tournament

    @property
    def before_games(self) -> list[Booking]:
        return [booking for booking in self.bookings if _opens_period(booking)]

    @property
    def after_games(self) -> list[Booking]:
        return [booking for booking in self.bookings if not _opens_period(booking)]


def qualifying_games(periods: Sequence[Period]) -> list[Game]:
    return [game for period in periods for game in period.games if game.verdict == "qualifying"]


def _opens_period(booking: Booking) -> bool:
    if booking.kind == "entry":
        return booking.article != FIDE_FIRST_RATING_ARTICLE
    return booking.article == "FIDE" or booking.kind in ("opening", "merged", "reinstatement")


_OF_MEMBERS = "member_code in (select unnest($codes))"

_HISTORY = (
    f"select member_code, list_id, rating, k, k_reason from rating_history where {_OF_MEMBERS}"
)

# The member and the list, and then the columns of a Game
GAMES = f"""
    select
        sides.member_code, sides.list_id, sides.tournament_id, sides.round, games.played_on,
        case sides.member_code
            when white_member_code then black_member_code
            when black_member_code then white_member_code
        end as opponent_code,
        case sides.member_code
            when white_member_code then black_name when black_member_code then white_name
        end as opponent,
        sides.verdict, sides.score, sides.opponent_rating, sides.opponent_rating_source,
        ledger.expected, ledger.points, ledger.article, games.corrected_in_list_id
    from (from {{verdicts}} where {_OF_MEMBERS}) as sides
    left join {{games}} as games using (game_id)
    left join (from rating_ledger where kind = 'game' and {_OF_MEMBERS}) as ledger
        on sides.game_id = ledger.game_id and sides.member_code = ledger.member_code
"""
_IN_ORDER = (
    "order by sides.member_code, sides.list_id, sides.tournament_id, sides.round, sides.game_id"
)

_BOOKINGS = f"""
    select member_code, list_id, kind, points, article, tournament_id, corrects_list_id, decision_id
    from rating_ledger where kind != 'game' and {_OF_MEMBERS}
    order by article != 'FIDE', list_position([
        'opening', 'entry', 'reinstatement', 'merged', 'correction', 'adjustment', 'deduction',
        'rounding', 'struck'
    ], kind), columns(*)
"""

_CORRECTIONS = f"""
    select * exclude (game_id)
    from {{}} where {_OF_MEMBERS} order by list_id, corrects_list_id, tournament_id, round, game_id
"""

_FIRST_RATINGS = f"from first_ratings where {_OF_MEMBERS}"

_INACTIVE = f"select member_code, list_id from inactive_players where {_OF_MEMBERS}"

_STARTS = f"""
    select member_code, list_id, tournament_id, rating, k
    from start_ratings where {_OF_MEMBERS} order by all
"""


def periods_of(
    connection: Connection,
    codes: Sequence[str],
    games: str = "games",
    corrections: str = "game_corrections",
    with_games: bool = True,
) -> dict[str, list[Period]]:
    """Each member's periods, oldest first. `games` and `corrections` name the opponents."""
    found: defaultdict[str, dict[str, Period]] = defaultdict(dict)

    def rows(query: str) -> list[tuple[Any, ...]]:
        return connection.execute(query, {"codes": list(codes)}).fetchall()

    def period(code: str, list_id: str) -> Period:
        if list_id not in found[code]:
            found[code][list_id] = Period(list_id)
        return found[code][list_id]

    for code, list_id, *listed in rows(_HISTORY):
        found[code][list_id] = Period(list_id, None, *listed)
    for about, played in games_of(connection, codes, games).items() if with_games else ():
        period(*about).games = played
    for row in rows(_BOOKINGS):
        period(*row[:2]).bookings.append(Booking._make(row[2:]))
    if tells_stories(connection):
        for list_id, code, *values in rows(_CORRECTIONS.format(corrections)):
            period(code, list_id).corrections.append(Correction._make(values))
        for list_id, code, *values in rows(_FIRST_RATINGS):
            period(code, list_id).first_rating = FirstRating._make(values)

    # Leaving a list is a booking, so a period with a rating is always followed by the next.
    histories = {code: [found[code][each] for each in sorted(found[code])] for code in codes}
    for history in histories.values():
        for earlier, later in pairwise(history):
            later.previous_rating = earlier.rating
    return histories


def games_of(
    connection: Connection, codes: Sequence[str], games: str, verdicts: str = "game_verdicts"
) -> dict[tuple[str, str], list[Game]]:
    """By member and list, for the sides that `verdicts` has."""
    query = GAMES.format(games=games, verdicts=verdicts) + _IN_ORDER
    rows = connection.execute(query, {"codes": list(codes)}).fetchall()
    return {
        about: [Game._make(row[2:]) for row in own]
        for about, own in groupby(rows, itemgetter(0, 1))
    }


def fide_periods_of(
    connection: Connection,
    codes: Sequence[str],
    games: str = "games",
    corrections: str = "game_corrections",
) -> dict[str, list[FidePeriod]]:
    """As `periods_of`, in a FIDE series."""
    found = {
        code: {period.list_id: FidePeriod(**vars(period)) for period in history}
        for code, history in periods_of(connection, codes, games, corrections).items()
    }
    asked = {"codes": list(codes)}
    for code, list_id in connection.execute(_INACTIVE, asked).fetchall():
        found[code][list_id].is_inactive = True
    for code, list_id, tournament_id, *start in connection.execute(_STARTS, asked).fetchall():
        found[code][list_id].starts[tournament_id] = Start(*start)
    return {code: list(by_list.values()) for code, by_list in found.items()}


def manifests(
    home: Home, series: str | None = None, draft_id: str | None = None
) -> dict[str, dict[str, Any]]:
    """Each list's manifest, which has its label and the rules that it was made with."""
    folder = folder_of(home, draft_id)
    whole = release.read(folder)
    series = series or whole.first_series
    paths = sorted(folder.glob(f"{whole.lists_folder(series)}/*/{release.MANIFEST}"))
    found = {path.parent.name: durable.read_json(path) for path in paths}
    return found | new_manifests(whole, series) if draft_id else found


def tournament_verdicts(connection: Connection) -> dict[tuple[str, str], tuple[str, str | None]]:
    """The name and the reason for a rejection, as first published, by list and tournament."""
    query = "select list_id, tournament_id, name, reason from tournaments where list_id is not null"
    found = {row[:2]: row[2:] for row in connection.execute(query).fetchall()}
    names = dict(connection.execute("select tournament_id, name from tournaments").fetchall())
    for about, rulings in later_rulings(connection).items():
        found[about] = (names.get(about[1], about[1]), rulings[0].reason_before)
    return found


def later_rulings(connection: Connection) -> dict[tuple[str, str], list[Ruling]]:
    """By the list that rated the tournament, and its id. Oldest first."""
    found = defaultdict(list)
    query = (
        f"select corrects_list_id, tournament_id, {', '.join(Ruling._fields)} from verdict_changes"
    )
    for row in (
        connection.execute(f"{query} order by all").fetchall() if tells_stories(connection) else ()
    ):
        found[row[:2]].append(Ruling._make(row[2:]))
    return dict(found)


def tells_stories(connection: Connection) -> bool:
    """A release of an older version has no tables of corrections and first ratings."""
    query = "select 1 from duckdb_tables() where table_name = 'game_corrections'"
    return bool(connection.execute(query).fetchall())
