"""Which tournaments and which games count."""

import re
from collections import Counter
from datetime import date
from decimal import Decimal

from tests.reference.fide.events import last_decision
from tests.reference.fide.months import month_of, shift
from tests.reference.inbox import minutes_to_move_60


def minutes_each(event):
    announcement = event.announcement
    both = announcement["minutes_to_move_60"] or minutes_to_move_60(announcement["time_control"])
    return both / 2


def fits(series, minutes):
    return {
        "fide": minutes >= 60,
        "fide_rapid": 10 < minutes < 60,
        "fide_blitz": 3 < minutes <= 10,
    }[series]


def notice_days(inbox, series, at_start):
    for person, figure in at_start.items():
        is_woman = person.code and inbox.members[person.code]["sex"] == "f"
        if series == "fide" and (figure.rating or 0) > (2500 if is_woman else 2700):
            return 30
    return 3


def rejection(inbox, series, event, at_start):
    """The first test that the event fails, or None."""
    announcement = event.announcement
    decision = last_decision(inbox, series, event.id, "accept", "exclude")
    ruling = decision and decision["action"]
    first_control = re.match(r"(\d+)/", announcement["time_control"])
    notice = (event.start - announcement["announced_on"]).days
    if ruling == "exclude":
        return "excluded"
    if not fits(series, minutes_each(event)):
        return "other_rate_of_play"
    if series == "fide" and first_control and int(first_control[1]) < 30:
        return "first_control_too_short"
    if announcement["system"] == "match" and not all(f.rating for f in at_start.values()):
        return "match_with_unrated"
    if ruling == "accept":
        return None
    if announcement["fide_rules"] == "false":
        return "not_fide_rules"
    if announcement["kind"] != "foreign" and notice < notice_days(inbox, series, at_start):
        return "announced_late"
    if event.list_id > shift(month_of(event.end), 3):
        return "reported_too_late"
    return None


def is_match_won(inbox, series, event, before_round):
    if event.announcement["system"] != "match" or last_decision(inbox, series, event.id, "waive"):
        return False
    length = int(event.announcement["rounds"] or len(event.sides) // 2)
    points = Counter()
    for side in event.sides:
        if side.round < before_round:
            points[side.person] += side.score or 0
    return any(total > Decimal(length) / 2 for total in points.values())


def obstacle(inbox, series, event, side, at_start, own_rating):
    """Why a member's side of a game in an accepted event does not count, or None."""
    announcement = event.announcement
    opponent = at_start[side.opponent].rating
    highest = max(at_start[side.person].rating or 0, opponent or 0)
    needed_minutes = 120 if highest >= 2400 else 90 if highest >= 1800 else 60
    if side.score is None:
        return "forfeit"
    if announcement["kind"] == "foreign" and announcement["member_code"] != side.person.code:
        return "not_announced_for_player"
    if is_match_won(inbox, series, event, side.round):
        return "match_already_won"
    if series == "fide" and minutes_each(event) < needed_minutes:
        return "too_fast_for_rating"
    if opponent is None:
        return "opponent_unrated"
    has_gap_rule = series != "fide" and event.start >= date(2024, 12, 1) and own_rating
    if has_gap_rule and abs(own_rating - opponent) >= 600 and max(own_rating, opponent) > 2600:
        return "gap_too_wide"
    return None
