"""Why a tournament does not count, and what the administrator can do about it."""

from ratingcore.series import Series

_ACCEPT = "An accept decision passes it all the same."
_CONFIRM = "If they are right, file a confirm decision; if not, have the right results sent."

ADVICE = {
    "not_announced": "No announcement has this id. Add it to the tournaments table, or name the "
    "file in an announcement's results_file.",
    "time_control_unreadable": "Its time control cannot be read. Write it more clearly, or give "
    "minutes_to_move_60.",
    "time_control_differs": "Of the announced time control and the one in the results file, only "
    "one is long enough (Art. 5.2). Correct the wrong one or, if the announcement is right, file "
    "a confirm decision.",
    "conflicting_results": "Two files came with different results for the same games. Withdraw "
    "the wrong one, or remove it from the inbox.",
    "fewer_games": f"The results have fewer games than those that they would replace. {_CONFIRM}",
    "other_pairings": "The results share under half of their pairings with those that they would "
    f"replace. {_CONFIRM}",
    "dated_outside": f"Most results are dated outside the announced dates. {_CONFIRM}",
    "withdrawn": "A withdraw decision has taken these results back. Revoke it if they are right.",
    "results_refused": "Its results file was refused. Have the organiser mend it.",
    "awaiting_results": "No results have come (Art. 5.3). Ask for them.",
    "before_opening": "It ended before the first period that is rated here.",
    "series_ended": "It comes after the series' last list.",
    "excluded": "An exclude decision rejects it.",
    "announced_late": f"It was not announced in time (Art. 5.1, 6.4). {_ACCEPT}",
    "not_fide_rules": f"It is not played by FIDE's rules (Art. 5.2). {_ACCEPT}",
    "time_control_too_short": f"Its time control is too short (Art. 5.2). {_ACCEPT}",
    "software_not_recognised": "It is a Swiss system, and names no recognised pairing program "
    f"(Art. 5.2). {_ACCEPT}",
    "too_few_rated": "Too few participants have a recognised rating (Art. 5.2). "
    f"If hardly anyone is rated, an estimate decision makes the games count. {_ACCEPT}",
}

_UNDER_FIDES_RULES = {
    "time_control_differs": "The announced time control and the one in the results file are not of "
    "the same series (1.1). Correct the wrong one or, if the announcement is right, file a confirm "
    "decision.",
    "awaiting_results": "No results have come (9.1). Ask for them.",
    "other_rate_of_play": "Its time control is not one of this series (1.1).",
    "first_control_too_short": "Its first time control has too few moves (1.2).",
    "match_with_unrated": "It is a match, and a player is unrated (6.1).",
    "not_fide_rules": f"It is not played by FIDE's laws. {_ACCEPT}",
    "announced_late": f"It was not registered in time (0.2). {_ACCEPT}",
    "reported_too_late": f"Its results came too late for FIDE to rate them (9.1). {_ACCEPT}",
}


def advice_for(reason: str, series: Series) -> str:
    return (ADVICE | _UNDER_FIDES_RULES if series.regulation == "fide" else ADVICE)[reason]
