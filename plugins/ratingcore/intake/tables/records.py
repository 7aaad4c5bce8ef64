"""The rules of the administrator's tables, and their keys."""

import polars as pl

from ratingcore.intake.behaviour import since
from ratingcore.intake.submission import Kind
from ratingcore.intake.tables import row_series
from ratingcore.intake.tables.decisions import settle_decisions
from ratingcore.intake.tables.findings import Complaint, Findings, Rule
from ratingcore.intake.tables.forms import HIGHEST_RATING, LOWEST_RATING
from ratingcore.intake.tables.keys import as_key, keep_last, repeated
from ratingcore.intake.tables.layouts import LAYOUTS
from ratingcore.intake.time_control import minutes_to_move_60


def _in_order(earlier: str, later: str) -> Rule:
    return Rule(
        pl.col(later) < pl.col(earlier),
        f"{later} ({{{later}}}) is before {earlier} ({{{earlier}}}).",
        "Correct one of the two dates.",
    )


_IS_UNLISTED = pl.col("status").eq_missing("unlisted")
_GAMES = pl.col("qualifying_games").fill_null(0)
_SCORE, _OPPONENTS = pl.col("qualifying_score"), pl.col("qualifying_opponent_sum")

RULES: dict[Kind, list[Rule]] = {
    Kind.MEMBERS: [
        _in_order("member_from", "member_until"),
        _in_order("birth_date", "member_until"),
    ],
    Kind.OPENING: [
        Rule(
            ~_IS_UNLISTED & pl.col("rating").is_null(),
            "A listed or struck player has no rating.",
            "Give the rating, or set status to unlisted.",
        ),
        Rule(
            _IS_UNLISTED & pl.col("rating").is_not_null(),
            "An unlisted player has the rating {rating}.",
            "Remove the rating, or set status to listed or struck.",
        ),
        Rule(
            pl.col("peak") < pl.col("rating"),
            "peak ({peak}) is below rating ({rating}), so the rating is taken as the peak.",
            "Give the highest rating that the player ever had.",
            "warning",
        ),
        Rule(
            ~_IS_UNLISTED & (_GAMES > 0),
            "A player who is not unlisted has qualifying games.",
            "Count them under games, or set status to unlisted.",
        ),
        Rule(
            (_GAMES > 0) & (_SCORE.is_null() | _OPPONENTS.is_null()),
            "There are qualifying games, but not their score and their opponents' sum.",
            "Fill in qualifying_score and qualifying_opponent_sum.",
        ),
        Rule(
            _SCORE > _GAMES,
            "qualifying_score ({qualifying_score}) is more than the qualifying games can give.",
            "Correct it, or qualifying_games.",
        ),
        Rule(
            ~_OPPONENTS.is_between(_GAMES * LOWEST_RATING, _GAMES * HIGHEST_RATING),
            "qualifying_opponent_sum ({qualifying_opponent_sum}) does not fit qualifying_games.",
            "Give the sum of the opponents' ratings, one for each game.",
        ),
    ],
    Kind.FOREIGN_RATINGS: [
        Rule(
            pl.col("member_code").is_null() & pl.col("fide_id").is_null(),
            "The rating has neither a member_code nor a fide_id.",
            "Fill in one of them.",
        ),
    ],
    Kind.TOURNAMENTS: [
        _in_order("start_date", "end_date"),
        Rule(
            (pl.col("kind") == "foreign") & pl.col("member_code").is_null(),
            "A foreign tournament has no member_code.",
            "Give the code of the member that it is announced for.",
        ),
        Rule(
            pl.col("minutes_to_move_60").is_null() & pl.col("time_control").is_not_null(),
            "The time control '{time_control}' cannot be read, so the tournament will be held.",
            "Write it as in 90+30 or 40/90+30, 30+30, or fill in minutes_to_move_60.",
            "warning",
        ),
        Rule(
            pl.col("minutes_to_move_60").is_null() & pl.col("time_control").is_null(),
            "time_control is empty, so the tournament will be held.",
            "Write it as in 90+30, or fill in minutes_to_move_60.",
            "warning",
        ),
    ],
    Kind.DECISIONS: [],
    Kind.APPEALS: [
        _in_order("filed_on", "decided_on"),
        _in_order("decided_on", "escalated_on"),
        Rule(
            pl.col("outcome").is_in(["upheld", "rejected"]) & pl.col("decided_on").is_null(),
            "The appeal is {outcome}, but decided_on is empty.",
            "Fill in the day of the decision.",
        ),
        Rule(
            pl.col("escalated_on").is_not_null() & pl.col("outcome").ne_missing("rejected"),
            "The appeal is escalated, but its outcome is not rejected.",
            "Only a rejected appeal goes on to the central president: correct one of the two.",
        ),
        Rule(
            pl.col("final_outcome").is_not_null() & pl.col("escalated_on").is_null(),
            "The appeal has a final_outcome, but escalated_on is empty.",
            "Fill in the day on which it went to the central president.",
        ),
    ],
}

_SHARED_FIDE_ID = Rule(
    pl.col("fide_id").is_not_null() & pl.col("fide_id").is_duplicated(),
    "Member {member_code} shares the FIDE id {fide_id} with another member.",
    "Correct the id or, if they are one person, merge the two codes by a decision.",
    "warning",
)
_NO_CODE = Rule(
    pl.col("member_code") == "0",
    "0 may be no member code: pairing programs write it for a guest.",
    "Give the member's code, or remove the row.",
    "warning",
)


def settle_records(kind: Kind, rows: pl.DataFrame, found: Findings) -> pl.DataFrame:
    if kind == Kind.TOURNAMENTS:
        rows = _with_minutes(rows)
    elif kind == Kind.DECISIONS:
        rows = settle_decisions(rows, found)
    elif kind == Kind.MEMBERS and since(2):
        found.check(rows, [_NO_CODE])
    one_list = [row_series.one_list_rule(rows, found)] if kind == Kind.OPENING else []
    found.check(rows, [*one_list, *RULES[kind], *row_series.series_rules(kind)])
    key = [name for name in LAYOUTS[kind].key if name != "series" or row_series.names_series(rows)]
    if found.has_errors:
        rows = rows.filter(found.is_sound(key))
    parts = {name: as_key(name) if rows.schema[name] == pl.String else pl.col(name) for name in key}
    if "fide_id" in parts:  # it names the person only where no code does
        parts["fide_id"] = pl.when(pl.col("member_code").is_null()).then("fide_id")
    if "series" in parts:
        parts["series"] = row_series.effective_series()
    repeats = repeated(rows, list(parts.values()))
    if kind == Kind.MEMBERS and not repeats.is_empty():
        _refuse_codes_that_collide(repeats, found)
    complaint = Complaint(
        f"Line {{last_line}} has the same {', '.join(key)} and other values, and replaces this.",
        "Remove the row that is wrong.",
        "warning",
    )
    rows = keep_last(rows, repeats, found, complaint)
    if kind == Kind.MEMBERS:
        found.check(rows, [_SHARED_FIDE_ID])
    elif kind == Kind.OPENING:
        is_low = pl.col("peak") < pl.col("rating")
        rows = rows.with_columns(peak=pl.when(is_low).then("rating").otherwise("peak"))
    return rows


def _with_minutes(rows: pl.DataFrame) -> pl.DataFrame:
    texts = rows["time_control"].drop_nulls().unique()
    minutes = pl.Series([minutes_to_move_60(text) for text in texts], dtype=pl.Int32, strict=False)
    read = pl.col("time_control").replace_strict(
        texts, minutes, default=None, return_dtype=pl.Int32
    )
    return rows.with_columns(pl.col("minutes_to_move_60").fill_null(read))


def _refuse_codes_that_collide(repeats: pl.DataFrame, found: Findings) -> None:
    """Under the very same code a later row is an update, but 0723 and 723 may be two people."""
    pairs = repeats.with_columns(
        pl.col("line", "member_code", "last_name", "first_name", "birth_date")
        .shift()
        .over("key")
        .name.prefix("earlier_")
    )
    is_another_person = pl.any_horizontal(
        pl.col(name).cast(pl.String).str.to_lowercase()
        != pl.col(f"earlier_{name}").cast(pl.String).str.to_lowercase()
        for name in ("last_name", "first_name", "birth_date")
    )
    found.flag(
        pairs.filter(pl.col("member_code") != pl.col("earlier_member_code"), is_another_person),
        Complaint(
            "The code {member_code} is the same as {earlier_member_code}, which line "
            "{earlier_line} gives to another person: case and leading zeros do not count.",
            "Give one of them another code.",
        ),
    )
