"""What the rating step asks of a regulation. All else in it is the same for every series."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl

from ratingcore.lists import RatingList
from ratingcore.periods.fide import judging as fide_judging
from ratingcore.periods.fide import one_list as fide_list
from ratingcore.periods.fse import judging as fse_judging
from ratingcore.periods.fse import one_list as fse_list
from ratingcore.periods.period_tables import Judged
from ratingcore.periods.sealed import Rated
from ratingcore.rating import standings as fse_standings
from ratingcore.rating.fide import standings as fide_standings
from ratingcore.rulebook import recorded_rules
from ratingcore.rules import AnyRules
from ratingcore.series import FIDE_FIRST_RATING_ARTICLE
from ratingcore.warehouse import run
from ratingcore.warehouse.database import Connection


@dataclass(frozen=True)
class Regulation:
    standing: pl.Schema  # what one list hands to the next
    seal_opening_list: Callable[[Connection, RatingList, Any], pl.DataFrame]
    rate_list: Callable[..., Rated]
    # Today's facts of a period, with the rules and the opening that it was published with
    judge_again: Callable[
        [Connection, RatingList, pl.DataFrame, RatingList], tuple[AnyRules, pl.DataFrame, Judged]
    ]
    recorded_rules: Callable[[Connection, str], AnyRules]
    first_rating_article: str
    day_of_game: str  # as SQL on a sealed side: the day that it makes its player active on
    reads_earlier_lists: bool  # then each is written before the next is rated


REGULATIONS = {
    "fse": Regulation(
        fse_standings.STANDING,
        fse_list.seal_opening_list,
        fse_list.rate_list,
        fse_judging.judge_again,
        lambda _, recorded: recorded_rules(recorded),
        first_rating_article="3.1",
        day_of_game="played_on",
        reads_earlier_lists=False,
    ),
    "fide": Regulation(
        fide_standings.STANDING,
        fide_list.seal_opening_list,
        fide_list.rate_list,
        fide_judging.judge_again,
        fide_judging.recorded_rules,
        first_rating_article=FIDE_FIRST_RATING_ARTICLE,
        day_of_game="(period_id || '-01')::date - 1",
        reads_earlier_lists=True,
    ),
}


def regulation_of(connection: Connection) -> Regulation:
    return REGULATIONS[run.series(connection).regulation]
