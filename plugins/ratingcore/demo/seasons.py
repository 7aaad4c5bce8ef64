"""The demo's two years: a regular calendar, and the mishaps that keep a commission busy."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from ratingcore.demo import events
from ratingcore.demo.events import Tournament
from ratingcore.demo.people import CLUBS, Person, Population
from ratingcore.lists import MonthlyList, RatingList

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Decision:
    decided_on: date
    action: str
    reason: str
    member: Person | None = None
    tournament: Tournament | None = None
    value: int | None = None


@dataclass(frozen=True)
class Appeal:
    member: Person
    against: RatingList
    filed_on: date
    decided_on: date
    outcome: str


@dataclass(frozen=True)
class Seasons:
    tournaments: list[Tournament]
    decisions: list[Decision]
    appeals: list[Appeal]


def play_seasons(rng: Random, people: Population, lists: list[RatingList]) -> Seasons:
    """The mishaps are spread over twelve lists."""
    tournaments = _calendar(rng, people, lists)
    mishaps, decisions = _mishaps(rng, people, lists)
    member_decisions, appeals = _members_cases(rng, people, lists)
    return Seasons(
        sorted(tournaments + mishaps, key=lambda tournament: tournament.start_date),
        sorted(decisions + member_decisions, key=lambda decision: decision.decided_on),
        appeals,
    )


def play_all_speeds(rng: Random, people: Population, lists: list[RatingList]) -> Seasons:
    """The regular calendar, with two rapid and two blitz events a month, and no mishaps."""
    tournaments = _calendar(rng, people, lists)
    first, last = (MonthlyList.holding(d) for d in (lists[0].period_start, lists[-1].period_end))
    for month in first.through(last):
        # Early enough to be in that month's list (7.1.3).
        saturdays = events.saturdays(month.period_start, month.period_end - 4 * DAY)
        for speed in (events.RAPID, events.BLITZ):
            for day in rng.sample(saturdays, 2):
                tournaments.append(events.one_day_open(rng, people, rng.choice(CLUBS), day, speed))
    return Seasons(sorted(tournaments, key=lambda tournament: tournament.start_date), [], [])


def _calendar(rng: Random, people: Population, lists: list[RatingList]) -> list[Tournament]:
    tournaments = []
    for position, rating_list in enumerate(lists):
        tournaments += _regular_tournaments(rng, people, rating_list, position % 2 == 1)
    for year in range(lists[0].period_start.year, lists[-1].period_end.year + 1):
        tournaments.append(events.league_season(rng, people, year, lists[-1].period_end))
    return tournaments


def _weekends(rating_list: RatingList) -> list[date]:
    """At least seven Saturdays whose Friday and Sunday are in the period too."""
    return events.saturdays(rating_list.period_start + DAY, rating_list.period_end - DAY)


def _regular_tournaments(
    rng: Random, people: Population, rating_list: RatingList, has_trf: bool
) -> list[Tournament]:
    # The first weekend is left to the mishaps.
    junior_weekend, *open_weekends = rng.sample(_weekends(rating_list)[1:], 5)
    tournaments = [events.weekend_open(rng, people, rng.choice(CLUBS), d) for d in open_weekends]
    tournaments[0] = replace(tournaments[0], is_reported_as_trf=has_trf)
    tournaments.append(events.junior_championship(rng, people, rng.choice(CLUBS), junior_weekend))
    for club in rng.sample(CLUBS, 5):
        club_night = _weekends(rating_list)[-1] - rng.randrange(1, 5) * DAY
        tournaments.append(events.club_championship(rng, people, club, club_night))
    for saturday in rng.sample(_weekends(rating_list)[1:], 3):
        tournaments.append(events.foreign_open(rng, people, saturday + DAY))
    return tournaments


def _mishaps(
    rng: Random, people: Population, lists: list[RatingList]
) -> tuple[list[Tournament], list[Decision]]:
    def weekend_open(position: int, *invited: Person) -> Tournament:
        saturday = _weekends(lists[position])[0]
        return events.weekend_open(rng, people, rng.choice(CLUBS), saturday, invited)

    def renamed(tournament: Tournament, title: str) -> Tournament:
        return replace(tournament, name=tournament.name.replace("Open", title))

    forgiven = replace(weekend_open(3), notice_days=5)
    excluded = weekend_open(5)
    tournaments = [
        replace(weekend_open(1), notice_days=3),
        replace(renamed(weekend_open(2), "Rapid"), time_control="15+10"),
        forgiven,
        replace(renamed(weekend_open(4), "Handicap Open"), is_by_fide_rules=False),
        excluded,
        weekend_open(7, people.returner),
        replace(weekend_open(8), software="Spreadsheet"),
        events.beginners_open(rng, people, rng.choice(CLUBS), _weekends(lists[9])[0]),
        # Never reported, which costs the traveller three times their K (Art. 8.2).
        replace(events.foreign_open(rng, people, _weekends(lists[10])[0] + DAY), games=[]),
        replace(weekend_open(11), time_control="45+30"),
    ]
    decisions = [
        Decision(
            forgiven.end_date + 9 * DAY,
            "accept",
            "The announcement form was out of order that week",
            tournament=forgiven,
        ),
        Decision(
            excluded.end_date + 12 * DAY,
            "exclude",
            "No arbiter was present",
            tournament=excluded,
        ),
    ]
    return tournaments, decisions


def _members_cases(
    rng: Random, people: Population, lists: list[RatingList]
) -> tuple[list[Decision], list[Appeal]]:
    offender, upheld, rejected = rng.sample(people.established, 3)
    appeals = [
        Appeal(member, on, on.publication_date + 11 * DAY, on.publication_date + 25 * DAY, outcome)
        for member, on, outcome in ((upheld, lists[4], "upheld"), (rejected, lists[9], "rejected"))
    ]
    decisions = [
        Decision(
            lists[6].period_end,
            "deduct",
            "Left a tournament without notice",
            member=offender,
            value=20,
        ),
        Decision(appeals[0].decided_on, "adjust", "Appeal upheld", member=upheld, value=9),
    ]
    # Decided as they join, so that no games can have listed them before.
    for newcomer in people.newcomers[:2]:
        joined_on = newcomer.member_from or lists[0].period_start
        decided_on = RatingList.holding(joined_on).period_end
        rating = round(newcomer.strength, -1)
        reason = "Strength attested by the club"
        decisions.append(Decision(decided_on, "introduce", reason, member=newcomer, value=rating))
    return decisions, appeals
