"""From the rows of a results table to its games."""

from functools import cache

import polars as pl

from ratingcore.intake import odd_scores
from ratingcore.intake.behaviour import since
from ratingcore.intake.bye_words import BYE_PATTERN
from ratingcore.intake.result_spellings import BYE, LONE_SCORE, ODD_SCORE, UNFINISHED
from ratingcore.intake.submission import FORFEIT_RESULTS, PLAYED_RESULTS, Problem
from ratingcore.intake.tables.evaluation import evaluate
from ratingcore.intake.tables.findings import Complaint, Findings, Rule
from ratingcore.intake.tables.keys import as_key, keep_last, repeated
from ratingcore.intake.tables.layouts import COLOURS

BYE_NAMES = r"(?i)^[-(\s]*(bye|spielfrei|freilos|frei|exempte?|libre|riposo|not paired|-)[-)\s]*$"
_RESULT = pl.col("result")


def _has_no_number(colour: str) -> pl.Expr:
    return pl.col(f"{colour}_code").is_null() & pl.col(f"{colour}_fide_id").is_null()


def _is_nobody(colour: str) -> pl.Expr:
    return _has_no_number(colour) & pl.col(f"{colour}_name").is_null()


def _is_named_bye(colour: str, names: str) -> pl.Expr:
    name = pl.when(_has_no_number(colour)).then(f"{colour}_name")
    is_coded = pl.col(f"{colour}_code").is_in(["bye", "Bye", "BYE"])
    return name.str.contains(names).fill_null(False) | is_coded.fill_null(False)


def _identity(colour: str, name: pl.Expr) -> list[pl.Expr]:
    """The best that tells a player from others. Two guests may share a name, so more goes in."""
    code = as_key(f"{colour}_code")
    particulars = ("birth_year", "fide_rating", "national_rating")
    return [
        code,
        pl.when(pl.col(f"{colour}_code").is_null()).then(f"{colour}_fide_id"),
        name,
        *(pl.when(_has_no_number(colour)).then(f"{colour}_{field}") for field in particulars),
    ]


def _pairing_key(*, is_exact: bool) -> list[pl.Expr]:
    key = [as_key("tournament_id"), pl.col("round"), pl.col("match")]
    for colour in COLOURS:
        name = pl.when(_has_no_number(colour)).then(f"{colour}_name")
        loose = name.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\W", "")
        key += _identity(colour, name if is_exact else loose)
    return key


_IS_PLAYED = _RESULT.is_in([*PLAYED_RESULTS, ODD_SCORE]).fill_null(False)
_IS_FINISHED = _RESULT.is_in([*PLAYED_RESULTS, *FORFEIT_RESULTS, ODD_SCORE]).fill_null(False)
_PAIRING_KEY = _pairing_key(is_exact=False)
_GAME_KEY = [*_pairing_key(is_exact=True), pl.col("date")]
_REPLACED = Complaint(
    "Line {last_line} has the same players, colours and round, and replaces this row.",
    "Remove the wrong row. If both games were played, give each its own round.",
    "warning",
)
_REPEATED = Complaint(
    "The game is repeated in line {last_line}, and counts once.",
    "Remove one row. If both games were played, give each its own round.",
    "warning",
)
_PLAYED_AGAIN = Complaint(
    "Line {last_line} has the same players, colours and round, with another result. Both count.",
    "Remove the wrong row, or give each game its own round.",
    "warning",
)


@cache
def _is_bye(names: str) -> pl.Expr:
    """With a played result, a side left empty may as well be a forgotten opponent as a bye."""
    return (
        _is_named_bye("white", names)
        | _is_named_bye("black", names)
        | _RESULT.eq_missing(BYE)
        | ((_is_nobody("white") != _is_nobody("black")) & ~_IS_PLAYED)
    )


@cache
def _rules(has_tournament_ids: bool) -> list[Rule]:
    rules = [
        Rule(pl.col("round").is_null(), "round is empty.", "Fill it in on every row."),
        Rule(
            _RESULT.is_null() | (_RESULT == UNFINISHED),
            "The game has no result yet, and is left out.",
            "Send the whole file again once it is finished.",
            "warning",
        ),
        Rule(
            _RESULT == LONE_SCORE,
            "The result gives one score only, and does not say whose.",
            "Write both, as in 1-0.",
        ),
        Rule(
            as_key("white_code") == as_key("black_code"),
            "Both players have the code {white_code}.",
            "Correct one of them, and leave a guest's code empty.",
        ),
        Rule(
            pl.col("white_fide_id") == pl.col("black_fide_id"),
            "Both players have the FIDE id {white_fide_id}.",
            "Correct one of them.",
            "warning",
        ),
    ]
    for colour in COLOURS:
        name = pl.when(_has_no_number(colour)).then(f"{colour}_name")
        rules += [
            Rule(
                _is_nobody(colour),
                f"The {colour} player has no code, name or FIDE id.",
                "Give at least one. If there was no opponent, write bye as the name.",
            ),
            Rule(
                name.str.contains(r"^\d+$"),
                f"The {colour} player's name is the number {{{colour}_name}}.",
                f"If the column holds member codes, name it {colour}_code.",
            ),
        ]
    if has_tournament_ids:
        remedy = "Fill it in on every row, or on none."
        rules.append(Rule(pl.col("tournament_id").is_null(), "tournament_id is empty.", remedy))
    return rules


def settle_games(rows: pl.DataFrame, found: Findings) -> pl.DataFrame:
    rows = _with_whole_names(rows)
    is_bye = _is_bye(f"{BYE_NAMES}|{BYE_PATTERN}" if since(2) else BYE_NAMES)
    rows = _without(rows, is_bye & found.is_sound(is_bye.meta.root_names()))
    found.check(rows, _rules(rows["tournament_id"].null_count() < rows.height))
    rows = _without(rows, ~_IS_FINISHED)
    if rows.is_empty() and not found.has_errors:
        remedy = "Send it once it holds the results."
        found.add(Problem("error", None, "The table holds no finished game.", remedy))
    rows = rows.with_columns(
        pl.col("white_birth_year", "black_birth_year").dt.year(),
        played_on="date",
        is_to_be_rated=True,
    )
    sound = _without(rows, ~found.is_sound(rows.columns)) if found.has_errors else rows
    return _without_odd_scores(_without_repeats(sound, found), found)


def _without_repeats(rows: pl.DataFrame, found: Findings) -> pl.DataFrame:
    # One pass over all the rows finds the few among which both kinds of repeat are.
    alike = repeated(rows, _PAIRING_KEY)
    if alike.is_empty():
        return rows
    same_day = repeated(alike.drop("key"), _GAME_KEY)
    rows = keep_last(rows, same_day, found, _REPLACED, _REPEATED)
    if not since(2):
        return rows
    line = pl.col("line")
    # Round 0 is no round, so there the day is all that tells two games apart.
    alike = alike.filter(pl.col("round") > 0, line.is_in(rows["line"].implode()))
    best = line.sort_by(pl.col("date").is_not_null(), line).last()
    copies = alike.with_columns(last_line=best.over("key", "result"))
    is_copy = line != pl.col("last_line")
    found.flag(copies.filter(is_copy), _REPEATED)
    games = copies.filter(~is_copy).with_columns(last_line=line.last().over("key"))
    found.flag(games.filter(is_copy), _PLAYED_AGAIN)
    return _without(rows, line.is_in(copies.filter(is_copy)["line"].implode()))


def _without_odd_scores(rows: pl.DataFrame, found: Findings) -> pl.DataFrame:
    is_odd = rows["result"] == ODD_SCORE
    if not is_odd.any():
        return rows
    odd = rows.filter(is_odd)
    found.flag(odd, Complaint(f"The game {odd_scores.LEFT_OUT}", odd_scores.REMEDY, "warning"))
    if problem := odd_scores.too_many(odd.height, rows.height):
        found.add(problem)
    return rows.filter(~is_odd)


def _without(rows: pl.DataFrame, is_dropped: pl.Expr) -> pl.DataFrame:
    """Spares the copy where, as usual, nothing is dropped."""
    mask = evaluate(rows, is_dropped).to_series()
    return rows.filter(~mask) if mask.any() else rows


def _with_whole_names(rows: pl.DataFrame) -> pl.DataFrame:
    for colour in COLOURS:
        name, last, first = (f"{colour}_{field}" for field in ("name", "last_name", "first_name"))
        if rows[last].null_count() < rows.height or rows[first].null_count() < rows.height:
            # Beside a first name, a column called Name or Nom holds the last name.
            whole = pl.concat_str(pl.coalesce(last, name), first, separator=", ", ignore_nulls=True)
            rows = rows.with_columns(pl.when(whole != "").then(whole).alias(name))
    return rows
