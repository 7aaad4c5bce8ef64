"""Steps 2, 3, 5 and 6: which ratings, tournaments and games count (Art. 5 and 6)."""

from collections import defaultdict

from tests.reference.arithmetic import Tally, performance
from tests.reference.events import last_decision
from tests.reference.inbox import minutes_to_move_60

RECOGNISED_PROGRAMS = {"Swiss-Manager", "SwissChess", "Vega"}


def loaded_ratings(inbox, member_code, fide_id, day):
    """The latest FIDE rating and the latest national one that are valid on the day."""
    valid = [
        row
        for row in inbox.foreign_ratings
        if (member_code and row["member_code"] == member_code)
        or (fide_id and row["fide_id"] == fide_id)
        if row["valid_from"] <= day
    ]
    fide = national = None
    for row in sorted(valid, key=lambda row: (row["valid_from"], row["rating"])):
        if row["source"] == "FIDE":
            fide = row["rating"]
        else:
            national = row["rating"]
    return fide, national


def recognised_ratings(inbox, players, event):
    """Step 2: each person's rating in this event, or None. Only guests have stated ones."""
    ratings = {}
    for person, known in event.particulars.items():
        player = players.get(person.member_code)
        if player and player.status == "listed":
            ratings[person] = player.rating
            continue
        fide, national = loaded_ratings(
            inbox, known.get("member_code"), known.get("fide_id"), event.announcement["start_date"]
        )
        ratings[person] = (
            fide or known.get("fide_rating") or national or known.get("national_rating")
        )
    return ratings


def rejection_reason(inbox, event, ratings):
    """Step 3: None for an accepted tournament."""
    decision = last_decision(inbox, event.id, "accept", "exclude")
    if decision:
        return "excluded" if decision["action"] == "exclude" else None

    announcement = event.announcement
    is_foreign = event.kind == "foreign"
    notice = announcement["start_date"] - announcement["announced_on"]
    if notice.days < (1 if is_foreign else 7):
        return "announced_late"
    if announcement["fide_rules"] == "false":
        return "not_fide_rules"
    minutes = announcement["minutes_to_move_60"] or minutes_to_move_60(announcement["time_control"])
    if minutes < 180:
        return "time_control_too_short"
    if is_foreign:
        return None

    is_swiss = (announcement["system"] or "swiss") == "swiss"
    if is_swiss and announcement["software"] not in RECOGNISED_PROGRAMS:
        return "software_not_recognised"
    participants = {side.person for side in event.played_sides}
    rated = [person for person in participants if ratings[person] is not None]
    if 2 * len(rated) < len(participants):
        return "too_few_rated"
    return None


def estimate_unrated(players, accepted_events, ratings_by_event):
    """Step 5: the estimates by person."""
    unrated = {
        person
        for event in accepted_events
        for person, rating in ratings_by_event[event.id].items()
        if rating is None
    }
    games = [
        (event, side)
        for event in accepted_events
        for side in event.played_sides
        if side.person in unrated and event.is_announced_for(side.person)
    ]
    estimates = {}
    for _ in range(50):
        tallies = defaultdict(Tally)
        for person in unrated:
            if person.member_code and players[person.member_code].status == "unlisted":
                tallies[person] = players[person.member_code].qualifying
        for event, side in games:
            opponent_rating = ratings_by_event[event.id][side.opponent]
            if opponent_rating is None and event.kind == "federation":
                opponent_rating = estimates.get(side.opponent)
            if opponent_rating is not None:
                tallies[side.person] = tallies[side.person].with_game(side.score, opponent_rating)
        previous = estimates
        estimates = {who: performance(tally) for who, tally in tallies.items() if tally.games >= 3}
        if estimates == previous:
            break
    return estimates


def judge_side(event, side, player, recognised, estimate):
    """Step 6 in an accepted tournament: the verdict and, if it counts, the opponent's rating."""
    if side.score is None:
        return "forfeit", None
    if not event.is_announced_for(side.person):
        return "not_announced_for_player", None
    if player.status == "listed":
        verdict, may_use_estimate = "rated", event.kind != "foreign"
    else:
        verdict, may_use_estimate = "qualifying", event.kind == "federation"
    if recognised is not None:
        return verdict, recognised
    if estimate is not None and may_use_estimate:
        return verdict, estimate
    return "opponent_unrated", None
