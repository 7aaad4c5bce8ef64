"""What people call the fixed words of the tables."""

from ratingcore.explanation import words as explained
from ratingcore.series import SERIES
from ratingcore.web.models import MEMBER, OFFICE, ORGANISER
from ratingcore.web.words import _, language

ROLES = {ORGANISER: _("Organiser"), MEMBER: _("Member"), OFFICE: _("Office")}

SERIES_NAMES = {
    "fse": _("Swiss list"),
    "fide": _("FIDE standard"),
    "fide_rapid": _("FIDE rapid"),
    "fide_blitz": _("FIDE blitz"),
}

SYSTEMS = {
    "swiss": _("Swiss system"),
    "round_robin": _("Round robin"),
    "team": _("Teams"),
    "match": _("Match"),
    "other": _("Other"),
}

KINDS = {"open": _("Open"), "federation": _("Of the federation"), "foreign": _("Abroad")}

STATES = {
    "announced": _("Announced"),
    "awaiting_results": _("Results awaited"),
    "overdue": _("Results overdue"),
    "received": _("Results received"),
    "held": _("Held"),
    "accepted": _("Counts"),
    "rejected": _("Does not count"),
    "cancelled": _("Cancelled"),
}

# Those that no explanation of a rating has words for
_REASONS = {
    "not_announced": _("The tournament is not announced"),
    "time_control_unreadable": _("The time control cannot be read"),
    "time_control_differs": _("The file's time control is not the announced one"),
    "conflicting_results": _("Two files disagree on the same games"),
    "fewer_games": _("There are fewer games than before, which the office must confirm"),
    "other_pairings": _("Most pairings differ from those before, which the office must confirm"),
    "dated_outside": _("Most games are outside the announced dates, which the office must confirm"),
    "withdrawn": _("The office has withdrawn these results"),
    "results_refused": _("The results file was refused"),
    "awaiting_results": _("No results have come"),
    "before_opening": _("It ended before the first period that is rated here"),
    "series_ended": _("This list has come to an end"),
}

MATCHED_BY = {
    "code": _("by member code"),
    "fide_id": _("by FIDE id"),
    "name_and_birth_year": _("by name and birth year"),
    "code_in_id": _("by member code"),
    "link": _("by the office"),
    "announcement": _("by the announcement"),
}

# Each action's name, and what it does.
ACTIONS = {
    "link": (_("Link a player"), _("A name in the results is this member.")),
    "accept": (_("Accept a tournament"), _("It counts, though it fails a test.")),
    "exclude": (_("Exclude a tournament"), _("It does not count.")),
    "confirm": (_("Confirm results"), _("Results or a time control that were held are right.")),
    "move": (_("Move a tournament"), _("It goes to another unpublished list.")),
    "waive": (_("Waive a deduction"), _("Missing results from abroad cost no points.")),
    "introduce": (_("Introduce a member"), _("They enter the list with a rating.")),
    "reinstate": (_("Reinstate a member"), _("A struck member returns with a rating.")),
    "adjust": (_("Adjust a rating"), _("Points are added or taken off.")),
    "deduct": (_("Deduct points"), _("A sanction (Art. 8.1).")),
    "remove": (_("Remove a member"), _("They were entered on the list by mistake.")),
    "estimate": (
        _("Give an estimate"),
        _("Unrated players count as this strong in one tournament."),
    ),
    "fine": (_("Impose a fine"), _("For late or wrong results (Art. 5.4).")),
    "merge": (_("Merge two codes"), _("One person is registered twice.")),
    "suppress": (_("Withhold a name"), _("The member is not named in public.")),
    "withdraw": (_("Withdraw"), _("A file, a row or results should never have been loaded.")),
    "revoke": (_("Revoke a decision"), _("Its effect is booked back.")),
    "dismiss": (_("Dismiss"), _("A review item needs nothing done.")),
}

APPEAL_STATES = {
    "open": _("Waiting for a decision"),
    "upheld": _("Upheld"),
    "rejected": _("Rejected"),
    "withdrawn": _("Withdrawn"),
    "escalated": _("With the central president"),
}

# The kinds of receipt, and the other lines of the log
OVERTAKEN = _("Something else came in meanwhile. Read this page again.")

EVENTS = {
    "announcement": _("Announcement"),
    "cancellation": _("Cancellation"),
    "assignment": _("Tournament handed over"),
    "results": _("Results"),
    "sanction": _("Request for a sanction"),
    "declined": _("Request declined"),
    "appeal": _("Appeal"),
    "decisions": _("Decision"),
    "table": _("Table uploaded"),
    "invited": _("Account invited"),
    "edited": _("Account edited"),
    "reset": _("Password reset"),
    "password": _("Password set"),
    "disabled": _("Account disabled"),
    "enabled": _("Account enabled"),
    "refresh": _("Loading and previewing"),
    "draft": _("Making a draft"),
    "publish": _("Publishing a draft"),
    "discard": _("Discarding a draft"),
    "download": _("Download"),
}

COLUMNS = {
    "list_id": _("List"),
    "member_code": _("Code"),
    "name": _("Name"),
    "players": _("Players"),
    "games_counted": _("Games that count"),
    "games_not_counted": _("Other games"),
    "entries": _("Entries"),
    "strikes": _("Strikes"),
    "corrections": _("Corrections"),
    "previous_rating": _("Before"),
    "rating": _("Rating"),
    "last_rating": _("Last rating"),
    "change": _("Change"),
    "article": _("Article"),
    "kind": _("Kind"),
    "points": _("Points"),
    "decision_id": _("Decision"),
    "field": _("Field"),
    "old_value": _("Before"),
    "new_value": _("After"),
    "file": _("File"),
}

# The values of the columns `kind` and `field`, and of yes and no
VALUES = {
    "correction": _("Correction"),
    "deduction": _("Deduction"),
    "adjustment": _("Adjustment"),
    "official": _("From FIDE's list"),
    "struck": _("Struck"),
    "name": _("Name"),
    "birth date": _("Birth date"),
    "birth_date": _("Birth date"),
    "FIDE id": _("FIDE id"),
    "fide_id": _("FIDE id"),
    "sex": _("Sex"),
    "club": _("Club"),
    "licensed": _("Licensed"),
    "member_from": _("Member from"),
    "member_until": _("Member until"),
    "suppressed": _("Name withheld"),
    "true": _("yes"),
    "false": _("no"),
}

DRAFT_SECTIONS = {
    "Largest moves": _("Largest moves"),
    "Entries": _("Entries"),
    "Strikes": _("Strikes"),
    "Corrections, deductions and adjustments": _("Corrections, deductions and adjustments"),
    "Changes to the register": _("Changes to the register"),
}

# By the first words of what a run says that it is doing
_STEPS = {
    "Waiting": _("Waiting for another run"),
    "Archiving": _("Reading the files"),
    "Reading": _("Reading the files"),
    "Cleaning": _("Matching the players"),
    "Rating": _("Rating the games"),
    "Writing": _("Writing the tables"),
    "Auditing": _("Running the checks"),
    "Publishing": _("Publishing"),
}


def reason(name: str, series: str) -> str:
    if name in _REASONS:
        return str(_REASONS[name])
    return explained.wording(SERIES[series], language())(f"reason_{name}")


def step(doing: str) -> str:
    return str(_STEPS.get(doing.partition(" ")[0], _("Starting")))
