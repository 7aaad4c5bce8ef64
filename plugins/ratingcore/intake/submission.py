"""What every reader returns: one typed frame for each kind of file, whatever its format."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any, Literal

import polars as pl


class Kind(StrEnum):
    MEMBERS = "members"
    OPENING = "opening"
    FOREIGN_RATINGS = "foreign_ratings"
    TOURNAMENTS = "tournaments"
    RESULTS = "results"
    DECISIONS = "decisions"
    APPEALS = "appeals"
    # A table whose columns fit no kind may be a damaged register, so the gate asks about it.
    UNKNOWN_TABLE = "unknown_table"
    UNKNOWN = "unknown"

    @property
    def may_be_results(self) -> bool:
        return self in (Kind.RESULTS, Kind.UNKNOWN, Kind.UNKNOWN_TABLE)


class Shape(StrEnum):
    """Of a printed table."""

    PROGRESS_TABLE = "progress_table"
    GRID = "grid"
    PAIRINGS = "pairings"
    SCORE_CARD = "score_card"


# The number of the player whose score card it is. The matching models know it too.
CARD_HOLDER = 0

PLAYED_RESULTS = ("1-0", "0-1", "1/2-1/2")
FORFEIT_RESULTS = ("+/-", "-/+", "-/-")

# What a file may say of either player. `number` is the start number.
SIDE = pl.Schema(
    {
        "number": pl.Int32,
        "code": pl.String,
        "name": pl.String,
        "fide_id": pl.Int64,
        "birth_year": pl.Int32,
        "fide_rating": pl.Int32,
        "national_rating": pl.Int32,
    }
)

_BOTH_SIDES: dict[str, Any] = {
    f"{colour}_{column}": dtype for colour in ("white", "black") for column, dtype in SIDE.items()
}

# Text is trimmed and an empty cell is null. Defaults are left to the staging models.
SCHEMAS: dict[Kind, pl.Schema] = {
    Kind.MEMBERS: pl.Schema(
        {
            "line": pl.Int32,
            "member_code": pl.String,
            "last_name": pl.String,
            "first_name": pl.String,
            "birth_date": pl.Date,  # 31 December where only the year is given (Art. 10.4)
            "sex": pl.String,  # m or f
            "club": pl.String,
            "fide_id": pl.Int64,
            "licensed": pl.Boolean,
            "member_from": pl.Date,
            "member_until": pl.Date,
        }
    ),
    Kind.OPENING: pl.Schema(
        {
            "line": pl.Int32,
            "list_id": pl.String,
            "member_code": pl.String,
            "rating": pl.Int32,
            "peak": pl.Int32,
            "games": pl.Int32,
            "listed_since": pl.Date,
            "last_game": pl.Date,
            "status": pl.String,
            "qualifying_games": pl.Int32,
            "qualifying_score": pl.Float64,
            "qualifying_opponent_sum": pl.Int32,
            "series": pl.String,  # null for the home's first
            "k": pl.Int32,
        }
    ),
    Kind.FOREIGN_RATINGS: pl.Schema(
        {
            "line": pl.Int32,
            "member_code": pl.String,
            "fide_id": pl.Int64,
            # FIDE, FIDE_RAPID, FIDE_BLITZ or a federation's three letters, in capitals.
            "source": pl.String,
            "rating": pl.Int32,
            "valid_from": pl.Date,  # null for a FIDE list that names no month
        }
    ),
    Kind.TOURNAMENTS: pl.Schema(
        {
            "line": pl.Int32,
            "tournament_id": pl.String,
            "name": pl.String,
            "start_date": pl.Date,
            "end_date": pl.Date,
            "announced_on": pl.Date,
            "time_control": pl.String,
            "kind": pl.String,
            "system": pl.String,
            "software": pl.String,
            "fide_rules": pl.Boolean,
            "minutes_to_move_60": pl.Int32,  # as given, else as read, else null
            "reported_on": pl.Date,
            "director": pl.String,
            "member_code": pl.String,
            "rated_by": pl.String,
            "results_file": pl.String,
            "rounds": pl.Int32,  # of a match, the games that were scheduled
            "arbiter": pl.String,
            "city": pl.String,
        }
    ),
    # One row a game. A bye or an unfinished game has no row.
    Kind.RESULTS: pl.Schema(
        {
            "line": pl.Int32,
            "tournament_id": pl.String,
            "round": pl.Int32,  # 0 where the file does not say
            "match": pl.String,
            "played_on": pl.Date,
            # Null unless the file's dates can be read in several ways. Then it holds this game's
            # date by each of them, in the same order on every row, and `played_on` is the first.
            "date_readings": pl.List(pl.Date),
            "result": pl.String,
            "is_to_be_rated": pl.Boolean,  # false for a TRF's W, D and L
            **_BOTH_SIDES,
        }
    ),
    Kind.DECISIONS: pl.Schema(
        {
            "line": pl.Int32,
            "decision_id": pl.String,
            "decided_on": pl.Date,
            "action": pl.String,
            "member_code": pl.String,
            "tournament_id": pl.String,
            "value": pl.String,  # numbers as in 1850 or -7.5, lists as in 2025-03
            "reason": pl.String,
            "series": pl.String,
        }
    ),
    Kind.APPEALS: pl.Schema(
        {
            "line": pl.Int32,
            "appeal_id": pl.String,
            "member_code": pl.String,
            "list_id": pl.String,
            "filed_on": pl.Date,
            "decided_on": pl.Date,
            "outcome": pl.String,  # upheld, rejected or withdrawn
            "escalated_on": pl.Date,
            "final_outcome": pl.String,
            "series": pl.String,
        }
    ),
}


@dataclass(frozen=True)
class Problem:
    """An error refuses the whole file, and a warning refuses nothing."""

    severity: Literal["error", "warning"]
    line: int | None
    cause: str
    remedy: str

    def describe(self, file_name: str) -> str:
        place = file_name if self.line is None else f"{file_name}, line {self.line}"
        return f"{place}: {self.cause} {self.remedy}"


@dataclass(frozen=True)
class Header:
    """What a results file says of its tournament."""

    name: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    time_control: str | None = None
    minutes_to_move_60: int | None = None
    system: str | None = None
    software: str | None = None
    players: int | None = None
    # Known even of a refused table: a refused report still spares the deduction (Art. 8.2).
    tournament_ids: tuple[str, ...] = ()
    arbiter: str | None = None
    city: str | None = None
    federation: str | None = None  # the host's three letters
    shape: Shape | None = None
    has_colours: bool = True
    adds_rounds: bool = False  # it replaces only the rounds that it holds


@dataclass(frozen=True)
class Submission:
    """A file as read. Unless it is refused, `rows` has the schema of its kind."""

    kind: Kind
    format: str  # csv, xlsx, xls, ods, trf, pgn, html, text, fide_list or unknown
    rows: pl.DataFrame = field(default_factory=pl.DataFrame)
    problems: tuple[Problem, ...] = ()
    header: Header = Header()
    # Of a table: the schema's columns that the file has, even if their cells are empty.
    columns: tuple[str, ...] = ()
    # Of a FIDE list: the players whom it shows with no rating, in the schema of `rows`.
    unrated: pl.DataFrame = field(default_factory=pl.DataFrame)

    @property
    def is_refused(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)
