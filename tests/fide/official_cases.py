"""One inbox that has each of FIDE's own cases as a member, whose code is the case's name."""

from collections import defaultdict
from datetime import date, timedelta

from tests.reference.fide.arithmetic import official_table
from tests.reference.fide.months import day_of, month_of, shift
from tests.reference.fide.paperwork import CLOCKS, Paperwork

RULEBOOK = 'series = ["fide", "fide_rapid"]\n'
SERIES = {"standard": "fide", "rapid": "fide_rapid"}
OPENING_LIST, LAST_LIST = "2024-03", "2026-10"
PERIODS = official_table("periods")
LIST_TO_LIST = official_table("list_to_list")
FIRST_RATINGS = official_table("first_ratings")


def events_of(case):
    """The case's games by tournament id, in the order of their rounds."""
    events = defaultdict(list)
    for game in official_table("games"):
        if game["case"] == case:
            events[f"case-{case}-{game['event']}"].append(game)
    return events


def write_cases(inbox):
    paperwork = Paperwork(OPENING_LIST)
    for period in PERIODS:
        add_period(paperwork, period)

    paperwork.announce("round-6", date(2025, 1, 26), system="team")
    for row in LIST_TO_LIST:
        member = paperwork.member(row["case"])
        paperwork.open_with(member, row["rating_before"], k=row["k"])
        paperwork.against_guests("round-6", member, [(row["opponent_rating"], row["score"])])

    for row in FIRST_RATINGS:
        games = zip(row["opponent_ratings"].split(), row["scores"].split(), strict=True)
        paperwork.announce(f"case-{row['case']}", day_of(shift(row["list"], -1), 15))
        paperwork.against_guests(f"case-{row['case']}", paperwork.member(row["case"]), games)
    paperwork.write(inbox)


def add_period(paperwork, period):
    """Where FIDE gives no rating before the period, the last event's own rating stands."""
    series, month = SERIES[period["series"]], shift(period["list"], -1)
    member = paperwork.member(period["case"])
    ratings = {}
    for tournament_id, games in events_of(period["case"]).items():
        start = date.fromisoformat(games[0]["event_start"])
        end = start + timedelta(len(games) - 1)  # a game a day, where FIDE gives no end
        if games[0]["event_end"]:
            end = date.fromisoformat(games[0]["event_end"])
        # An event that was in time for an earlier list must have been reported late.
        reported_on = day_of(month, 2) if end + timedelta(3) <= day_of(month) else None
        columns = {"time_control": CLOCKS[series], "reported_on": reported_on}
        paperwork.announce(tournament_id, start, end, **columns)
        paperwork.against_guests(tournament_id, member, [(opponent(g), g["score"]) for g in games])
        ratings[month_of(start)] = games[0]["own_rating"]
    if period["rating_before"]:
        assert ratings.setdefault(month, period["rating_before"]) == period["rating_before"]
    paperwork.open_with(member, ratings[min(ratings)], series, k=period["list_k"] or period["k"])
    for each, rating in ratings.items():
        paperwork.official(member, each, rating, series)


def opponent(game):
    """FIDE shows a capped opponent 400 away. Ours is 500 away, so that the cap has work to do."""
    own, shown = int(game["own_rating"]), int(game["opponent_rating"])
    if game["is_capped"] == "true" and abs(shown - own) == 400:
        return own + (500 if shown > own else -500)
    return shown
