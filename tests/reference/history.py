"""List after list from facts that change in between: corrections, reversals and peaks.

It knows only what the office's stories need: games between listed members, time controls,
deductions, trips that nobody reports, birth dates and entries by a foreign rating.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from tests.reference.arithmetic import game_hundredths
from tests.reference.inbox import minutes_to_move_60
from tests.reference.periods import list_holding
from tests.reference.players import Player, k_factor

SCORES = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}


@dataclass
class Period:
    opening: dict  # each listed member's rating and K
    tournaments: set
    booked: Counter = field(default_factory=Counter)  # for its games so far, in hundredths
    corrected_by: Counter = field(default_factory=Counter)  # what its list has proved to lack
    ratings: dict = field(default_factory=dict)


class History:
    """`facts` has each table's rows by their key. Those of `results` are lists of games."""

    def __init__(self, ratings):
        self.first_ratings = dict(ratings)
        self.ratings = dict(ratings)
        self.periods = {}
        self.taken = set()
        self.entries = {}

    def publish(self, list_id, facts):
        """Each listed member's rating, K and peak."""
        self._enter_by_foreign_rating(facts)
        changes = self._corrections(facts)
        peaks = {code: self._peak(code) for code in self.ratings}
        k = {code: self._k(code, peaks[code], list_id, facts) for code in self.ratings}

        rated = {each for period in self.periods.values() for each in period.tournaments}
        due = {
            key: row
            for key, row in facts["tournaments"].items()
            if list_holding(date.fromisoformat(row["end_date"])) <= list_id
        }
        opening = {code: (rating, k[code]) for code, rating in self.ratings.items()}
        period = self.periods[list_id] = Period(opening, (due.keys() & facts["results"]) - rated)
        period.booked = _points_of(period, facts)
        changes.update(period.booked)

        for key, row in due.items():
            if row["kind"] == "foreign" and key not in self.taken:  # Art. 8.2
                changes[row["member_code"]] -= 300 * k[row["member_code"]]
                self.taken.add(key)
        for key, row in facts["decisions"].items():
            if key not in self.taken:  # Art. 8.1
                changes[row["member_code"]] -= 100 * row["value"]
                self.taken.add(key)

        self.ratings = {c: rating + _whole(changes[c]) for c, rating in self.ratings.items()}
        period.ratings = dict(self.ratings)
        return {c: (rating, k[c], max(rating, peaks[c])) for c, rating in self.ratings.items()}

    def _enter_by_foreign_rating(self, facts):
        """Art. 3.4. An entry at another rating than the office now gives is made anew."""
        for code, row in facts["foreign_ratings"].items():
            if self.entries.get(code) != row["rating"]:
                self.entries[code] = self.ratings[code] = self.first_ratings[code] = row["rating"]
                for period in self.periods.values():
                    period.ratings.pop(code, None)

    def _corrections(self, facts):
        """Art. 2.4: each period again, from its opening as published."""
        changes = Counter()
        for period in self.periods.values():
            difference = _points_of(period, facts)
            difference.subtract(period.booked)
            period.booked.update(difference)
            changes.update(difference)
            period.corrected_by.update(changes)
        return changes

    def _peak(self, code):
        """The highest rating that a list would have had, with the corrections known by now."""
        true_ratings = (
            period.ratings[code] + _whole(period.corrected_by[code])
            for period in self.periods.values()
            if code in period.ratings
        )
        return max([self.first_ratings[code], *true_ratings])

    @staticmethod
    def _k(code, peak, list_id, facts):
        born = facts["members"].get(code, {}).get("birth_date")
        return k_factor(Player(born and date.fromisoformat(born), peak=peak), list_id)


def _points_of(period, facts):
    points = Counter()
    for key in period.tournaments:
        if minutes_to_move_60(facts["tournaments"][key]["time_control"]) < 180:  # Art. 5.2
            continue
        for white, black, result in facts["results"][key]:
            for code, other, score in (
                (white, black, SCORES[result]),
                (black, white, 1 - SCORES[result]),
            ):
                rating, k = period.opening[code]
                points[code] += game_hundredths(k, rating, period.opening[other][0], score)
    return points


def _whole(hundredths):
    return (hundredths + 50) // 100
