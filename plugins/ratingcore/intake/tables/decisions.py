"""What each action of a decision needs, and the form of its value."""

import re
from decimal import Decimal

import polars as pl

from ratingcore.intake.behaviour import since
from ratingcore.intake.tables import cells, forms, list_ids, row_series
from ratingcore.intake.tables.findings import Findings, Rule
from ratingcore.intake.tables.keys import as_key

MOST_POINTS = 2000
NEEDED_BY = {
    "member_code": (
        "introduce",
        "reinstate",
        "deduct",
        "adjust",
        "link",
        "merge",
        "suppress",
        "remove",
    ),
    "tournament_id": ("accept", "exclude", "waive", "confirm", "move", "link", "estimate", "fine"),
}
_RATING = f"a whole rating from {forms.LOWEST_RATING} to {forms.HIGHEST_RATING}"
VALUES = {
    "introduce": _RATING,
    "reinstate": _RATING,
    "estimate": _RATING,
    "fine": f"the francs to pay, above 0 and up to {MOST_POINTS}, as in 50",
    "deduct": f"the points to take off, above 0 and up to {MOST_POINTS}, as in 10 or 7.5",
    "adjust": f"the points to add or take off, up to {MOST_POINTS}, as in 12 or -7.5",
    "move": "a list's {named_by}",
    "link": "the participant's name as it is written in that tournament",
    "merge": "the member code to keep",
    "revoke": "the decision_id to revoke",
    "withdraw": "a file's name, or a table and a key, as in members:0723",
    "dismiss": "the item_id of the review item",
}

_ACTION, _VALUE, _WRITTEN = pl.col("action"), pl.col("value"), pl.col("written")


def _value_rules(action: str, value: str, calendars: list[list_ids.Calendar]) -> list[Rule]:
    scopes = {value: pl.lit(True)}
    if action == "move":
        scopes = {value.format(named_by=one.NAMED_BY): row_series.goes_by(one) for one in calendars}
    return [
        Rule(_ACTION.eq(action) & is_in_scope & is_broken, cause, f"Write {wanted}.")
        for wanted, is_in_scope in scopes.items()
        for is_broken, cause in (
            (_WRITTEN.is_null(), "The action {action} needs a value."),
            (
                _WRITTEN.is_not_null() & _VALUE.is_null(),
                "The value '{written}' does not fit the action {action}.",
            ),
        )
    ]


_NEEDS = [
    Rule(
        _ACTION.is_in(actions) & pl.col(column).is_null(),
        f"The action {{action}} needs a {column}.",
        "Fill it in.",
    )
    for column, actions in NEEDED_BY.items()
]
_SELF_REFERENCES = [
    Rule(
        (_ACTION == "merge") & (as_key("value") == as_key("member_code")),
        "The code {member_code} is merged into itself.",
        "Give the code to drop as member_code, and the code to keep as value.",
    ),
    Rule(
        (_ACTION == "revoke") & (as_key("value") == as_key("decision_id")),
        "The decision {decision_id} revokes itself.",
        "Give the revocation an id of its own.",
    ),
]
_NOT_IN_FORMAT_1 = Rule(
    _ACTION.is_in(["withdraw", "remove", "estimate", "fine"]),
    "There was no action {action} when this was loaded.",
    "Save it again.",
)


def settle_decisions(rows: pl.DataFrame, found: Findings) -> pl.DataFrame:
    def values_of(*actions: str) -> list[str]:
        return rows.filter(_ACTION.is_in(actions))["value"].drop_nulls().unique().to_list()

    def translated(meanings: dict[str, str | None]) -> pl.Expr:
        return _VALUE.replace_strict(meanings, default=None, return_dtype=pl.String)

    points = translated(
        {text: _read_points(text) for text in values_of("deduct", "adjust", "fine")}
    )
    calendars = row_series.calendars_of(rows)
    lists = pl.coalesce(
        pl.when(row_series.goes_by(calendar)).then(
            translated({text: list_ids.read_list_id(text, calendar) for text in values_of("move")})
        )
        for calendar in calendars
    )
    rating = cells.number_in(_VALUE, forms.RATING)
    is_rating = rating.is_between(forms.LOWEST_RATING, forms.HIGHEST_RATING) & (rating % 1 == 0)
    rows = rows.with_columns(
        written=_VALUE,
        value=pl.when(_ACTION.is_in(["introduce", "reinstate", "estimate"]))
        .then(pl.when(is_rating).then(rating).cast(pl.Int32, strict=False).cast(pl.String))
        .when(_ACTION.is_in(["deduct", "fine"]))
        .then(pl.when(points.cast(pl.Float64) > 0).then(points))
        .when(_ACTION == "adjust")
        .then(points)
        .when(_ACTION == "move")
        .then(lists)
        .when(_ACTION == "merge")
        .then(cells.undressed_code(_VALUE))
        .otherwise(_VALUE),
    )
    values = [rule for one in VALUES.items() for rule in _value_rules(*one, calendars)]
    rules = [*_NEEDS, *values, *_SELF_REFERENCES]
    found.check(rows, rules if since(2) else [*rules, _NOT_IN_FORMAT_1])
    return rows.drop("written")


def _read_points(text: str) -> str | None:
    plain = re.sub(r"['’\s]", "", re.sub("[−–]", "-", text)).replace(",", ".")
    # Points are hundredths, and three decimals would as likely be a thousand.
    if not re.fullmatch(r"[+-]?[0-9]{1,4}(\.[0-9]{1,2})?", plain):
        return None
    points = Decimal(plain)
    return f"{points.normalize() + 0:f}" if abs(points) <= MOST_POINTS else None
