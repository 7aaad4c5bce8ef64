"""The likely cause of each difference between our list and another."""

import polars as pl

from ratingcore.administration.compare.evidence import Evidence
from ratingcore.administration.compare.trials import fitting_trials

# In the order of the summary
CAUSES = {
    "unseen_games": "games that we never saw",
    "other_month": "an event that they rated in another list",
    "event_not_rated": "an event that they have not rated",
    "not_counted": "games that we did not count",
    "fewer_games": "fewer games than we rated",
    "other_k": "another K",
    "rounding": "a rounding of one point",
    "inherited": "inherited from the list before",
    "office_points": "the office's own points",
    "entry": "a first rating",
    "struck": "struck from our list",
    "no_fide_id": "no FIDE id to compare by",
    "not_in_register": "not in the register",
    "unknown": "no cause found",
}

_ours, _theirs, _difference = pl.col("ours"), pl.col("theirs"), pl.col("difference")
_more_games = pl.col("their_games") - pl.col("our_games")
_guess, _event = pl.col("guess"), pl.col("event")


def with_causes(players: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """The players who are not equal, each with `cause`, `tournament_id` and `detail`."""
    players = players.with_columns(
        inherited=(pl.col("their_previous") - pl.col("opened")).fill_null(0)
    )
    trials = fitting_trials(
        players.filter(_difference != 0), evidence.sides, evidence.rating_list.id, evidence.rules
    )
    unequal = (
        players.filter(_ours.ne_missing(_theirs))
        .join(_best(trials, players, evidence), on="member_code", how="left")
        .join(_uncounted(players, evidence), on="member_code", how="left")
    )
    found = pl.coalesce(
        pl.when(holds).then(
            pl.struct(
                cause=pl.lit(cause),
                tournament_id=pl.col(event) if event else pl.lit(None, pl.String),
                detail=detail,
            )
        )
        for holds, cause, event, detail in _tests(evidence)
    )
    return unequal.with_columns(found=found).unnest("found")


def _best(trials: pl.DataFrame, players: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """One guess a member. An event is the likelier the more players it explains."""
    event = ("event", "event_list")
    # Who gained or lost in an event and is equal all the same speaks against it.
    against = (
        evidence.sides.join(players.filter(_difference == 0), on="member_code", how="semi")
        .group_by("member_code", event="tournament_id", event_list="list_id")
        .agg(pl.sum("hundredths"))
        .filter(pl.col("hundredths").abs() >= 100)
        .group_by(event)
        .agg(against=pl.len())
    )
    support = pl.col("support")
    is_counted = pl.col("their_games").is_not_null()
    rank = (
        pl.when(_guess == "inherited")
        .then(0)
        .when(_event.is_not_null() & (is_counted | (support > 1)))
        .then(1)
        .when(_guess == "other_k")
        .then(2)
        .otherwise(3)
    )
    best = (
        trials.join(players.select("member_code", "their_games", "difference"), on="member_code")
        .join(against, on=event, how="left")
        .with_columns(support=pl.len().over(event))
        .filter(is_counted | (support >= pl.col("against").fill_null(0)))
        .with_columns(rank=rank)
        # One point is more often a rounding than a guess that nothing else bears out.
        .filter((pl.col("rank") < 2) | (_difference.abs() > 1))
        .sort("rank", "miss", -support.cast(pl.Int64), *event, "other_k")
        .unique("member_code", keep="first")
    )
    used_k = (
        evidence.sides.filter(list_id=evidence.rating_list.id)
        .group_by("member_code")
        .agg(our_k=pl.col("k").unique().sort().cast(pl.String).str.join(" and "))
    )
    return (
        best.join(_rated_elsewhere(best, evidence), on=event, how="left")
        .join(used_k, on="member_code", how="left")
        .select("member_code", "guess", *event, "other_k", "our_k", "rated_in")
    )


def _rated_elsewhere(best: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Of the events that their list lacks, the neighbouring list that has most players' games."""
    games = evidence.sides.group_by(
        "member_code", event="tournament_id", event_list="list_id"
    ).len()
    return (
        best.filter(guess="without")
        .join(games, on=("member_code", "event", "event_list"))
        .join(evidence.neighbours, on="member_code")
        .group_by("event", "event_list", rated_in="list_id")
        .agg(share=(pl.col("more_games") == pl.col("len")).mean())
        .filter(pl.col("share") > 0.5)
        .sort("share", "rated_in")
        .unique(["event", "event_list"], keep="last")
    )


def _uncounted(players: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """The event that may hold most players' further games. Some opponents may be unrated."""
    return (
        evidence.uncounted.join(players, on="member_code")
        .filter(_more_games.is_between(1, "uncounted_games"))
        .with_columns(support=pl.len().over("uncounted_event", "why").cast(pl.Int64))
        .sort(-pl.col("support"), "uncounted_games", "uncounted_event", "why")
        .unique("member_code", keep="first")
        .select(evidence.uncounted.columns)
    )


def _tests(evidence: Evidence) -> list[tuple[pl.Expr, str, str | None, pl.Expr]]:
    """When it holds, the cause, the column that names the event, and the words. The first wins."""
    say = pl.format
    inherited, own = pl.col("inherited"), pl.col("own_hundredths")
    has_same_games = (_more_games == 0).fill_null(True)
    counts = say("Games: {} with them, {} with us.", "their_games", "our_games")
    lacks_id = _theirs.is_null() & pl.col("fide_id").is_null() & evidence.is_by_fide_id
    is_idle = (pl.col("their_games") == 0) & (pl.col("our_games") == 0)
    return [
        (pl.col("member_code").is_null(), "not_in_register", None, say("Line {}.", "line")),
        (
            lacks_id & pl.col("is_suppressed"),
            "no_fide_id",
            None,
            pl.lit("The id of a suppressed member is not published."),
        ),
        (lacks_id, "no_fide_id", None, pl.lit("The register has no FIDE id.")),
        (
            pl.lit(evidence.is_opening),
            "inherited",
            None,
            pl.lit("Ours is the opening list, which we took over."),
        ),
        (
            _guess == "inherited",
            "inherited",
            None,
            say("Their list before has {}, and we opened from {}.", "their_previous", "opened"),
        ),
        (
            pl.col("rated_in").is_not_null(),
            "other_month",
            "event",
            say("They seem to have rated event {} in {}.", _event, "rated_in") + _also(inherited),
        ),
        (
            _guess == "with",
            "other_month",
            "event",
            say("They rated event {} in this list, and we in {}.", _event, "event_list")
            + _also(inherited),
        ),
        (
            _guess == "without",
            "event_not_rated",
            "event",
            say("Their rating is ours without event {}.", _event) + _also(inherited),
        ),
        (
            _guess == "without_any",
            "event_not_rated",
            None,
            pl.lit("Their rating is ours without any of this list's events.") + _also(inherited),
        ),
        (
            _guess == "other_k",
            "other_k",
            None,
            say("K = {} gives their rating, and we used {}.", "other_k", "our_k")
            + _also(inherited),
        ),
        (
            has_same_games & (own != 0) & ((100 * (_difference - inherited) + own).abs() < 100),
            "office_points",
            None,
            say("We booked {} points in corrections and decisions.", own / 100) + _also(inherited),
        ),
        (
            pl.col("has_entered") & _theirs.is_null(),
            "entry",
            None,
            pl.lit("The player enters our list here, and is not on theirs."),
        ),
        (
            pl.col("has_entered"),
            "entry",
            None,
            pl.lit("The player enters our list here. They may have gone by other games."),
        ),
        (
            pl.col("uncounted_event").is_not_null(),
            "not_counted",
            "uncounted_event",
            say(
                "{} We left out {} in event {}: {}.",
                counts,
                "uncounted_games",
                "uncounted_event",
                "why",
            ),
        ),
        (_more_games > 0, "unseen_games", None, counts + _also(inherited)),
        (pl.col("was_struck"), "struck", None, pl.lit("The player leaves our list here.")),
        (_ours.is_not_null() & (_more_games < 0), "fewer_games", None, counts + _also(inherited)),
        (
            (pl.col("our_games") > 0) & ((_difference - inherited).abs() == 1),
            "rounding",
            None,
            pl.lit("One point, with no sign of other games.") + _also(inherited),
        ),
        (
            is_idle & pl.col("their_previous").is_null(),
            "inherited",
            None,
            pl.lit("Neither list has a game, so the difference is older."),
        ),
        (pl.lit(True), "unknown", None, pl.lit("No cause is found.") + _also(inherited)),
    ]


def _also(inherited: pl.Expr) -> pl.Expr:
    text = pl.format(" A difference of {} is inherited.", inherited)
    return pl.when(inherited != 0).then(text).otherwise(pl.lit(""))
