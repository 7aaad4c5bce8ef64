"""Whom each setting applies to, in words. A place in braces is filled from the tried rules."""

from ratingcore.rulebook import GATE_SETTINGS
from ratingcore.rules import AnyRules, Rules


def _by_setting(scopes: dict[str, str]) -> dict[str, str]:
    return {name: scope for names, scope in scopes.items() for name in names.split()}


_COMMON = {
    "appeal_days escalation_days": "members who appeal; it changes no rating",
    "last_list": "the whole series, which ends with this list",
    "first_rating_games min_first_rating": "members who get a first rating",
    "min_minutes_to_move_60": "every tournament, by its time control",
}

_SWISS = _by_setting(
    _COMMON
    | {
        "max_performance_gain max_performance_loss": "unrated players, by their performance",
        "inactive_years": "players who have stopped playing",
        "notice_days": "tournaments at home, by when they were announced",
        "foreign_notice_days": "tournaments abroad, by when they were announced",
        "min_rated_share": "tournaments at home with unrated participants",
        "recognised_software": "Swiss-system tournaments at home",
        "recognised_lists": "players with only a foreign rating, and their opponents",
        "reporting_days": "directors and players abroad who report results late",
        "start_list_days": "start lists; it changes no rating",
        "min_estimate_games max_estimate_passes": "unrated participants and their opponents",
        "fee_chf": "tournament directors; it changes no rating",
        "foreign_fee_chf foreign_fee_licensed_free_from": (
            "members who play abroad; it changes no rating"
        ),
        "missing_report_k_multiple": "members who do not report a tournament abroad",
        "curve_scale": "every player with a rated game",
        "min_win_gain": "players who beat a much weaker opponent",
        "k_developing": "juniors and newcomers whose peak is at most {max_developing_peak}",
        "k_master": "players whose peak is above {master_peak_above}",
        "k_standard": (
            "players whose peak is at most {master_peak_above}, except juniors and newcomers "
            "whose peak is at most {max_developing_peak}"
        ),
        "max_developing_peak": "juniors and newcomers whose peak is between the two values",
        "master_peak_above": "players whose peak is between the two values",
        "junior_age": "young players whose peak is at most {max_developing_peak}",
        "newcomer_games newcomer_years": (
            "recently listed players whose peak is at most {max_developing_peak}"
        ),
        "one_off_gain_share one_off_gain_ceiling one_off_gain_on": (
            "players rated below {one_off_gain_ceiling}, once, in the period that holds "
            "{one_off_gain_on}"
        ),
    }
)

_FIDE = _by_setting(
    _COMMON
    | {
        "opening_list": "the whole series, which starts from this list",
        "carry_over_list": "members whose Swiss rating is carried over",
        "max_minutes_to_move_60 min_first_control_moves": "every tournament, by its time control",
        "strong_rating strong_minutes_to_move_60": (
            "games with a player rated {strong_rating} or more"
        ),
        "master_rating": "players who reach a rating between the two values, and their opponents",
        "master_minutes_to_move_60": "games with a player rated {master_rating} or more",
        "notice_days": "every tournament, by when it was announced",
        "top_notice_days top_rating top_womans_rating": (
            "tournaments with a player above {top_rating} or a woman above {top_womans_rating}"
        ),
        "max_minutes_a_day max_rounds_a_day": "tournaments with long days; it changes no rating",
        "max_event_days": "long events, which are rated month by month",
        "closing_days month_end_days": "tournaments that end near the end of a month",
        "reporting_lists": "tournaments that are reported late",
        "pool_lists max_first_rating added_draws added_draws_against score_differences": (
            "members who get a first rating"
        ),
        "min_rating": "players whose rating falls to the bottom of the list",
        "inactive_lists": "players who have stopped playing; it changes no rating",
        "takes_standard_rating": "unrated players who have a standard rating, and their opponents",
        "max_difference": "players in games with a wide gap in rating",
        "uncapped_rating uncapped_from": (
            "players rated {uncapped_rating} or more, in games with a gap of over {max_difference}"
        ),
        "unrated_gap unrated_gap_above unrated_gap_from": (
            "games with a wide gap in rating and a player above {unrated_gap_above}"
        ),
        "k_newcomer": "players with fewer than {newcomer_games} games, except juniors and masters",
        "k_junior": (
            "players aged at most {junior_age} in the list's year whose peak is below "
            "{junior_peak_below}"
        ),
        "k_standard": (
            "players whose peak is below {master_rating}, except those with a junior's or a "
            "newcomer's K"
        ),
        "k_master": "players whose peak is {master_rating} or more",
        "k_games_limit": "players with many games in one list",
        "newcomer_games": "players whose number of games is between the two values",
        "junior_age": "young players whose peak is below {junior_peak_below}",
        "junior_peak_below": "juniors whose peak is between the two values",
        "expected_score_bounds": "every player with a rated game",
    }
)


def scope_of(name: str, rules: AnyRules) -> str:
    if name.startswith(GATE_SETTINGS):
        return "the gate, which a replay does not ask; it changes no rating"
    return (_SWISS if isinstance(rules, Rules) else _FIDE)[name].format_map(dict(rules))
