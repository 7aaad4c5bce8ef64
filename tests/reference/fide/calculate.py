"""Makes the lists of a home in which everything is loaded before the first run.

The steps are those of docs/fide-rules.md. Of the decisions it knows `introduce`, `accept`,
`exclude`, `move` and `waive`. It has no corrections, and no series but FIDE's.
"""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from tests.reference.fide.arithmetic import expected_score, performance, rounded
from tests.reference.fide.authority import SERIES, Figure, person_of, read_authorities
from tests.reference.fide.eligibility import obstacle, rejection
from tests.reference.fide.events import Event, Side, events_by_list
from tests.reference.fide.months import month_of, months_between, shift
from tests.reference.fide.players import Player
from tests.reference.inbox import read_inbox

_SIDE = ("list_id", "tournament_id", "round", "member_code")
# The tables have no rows of the opening list.
COLUMNS = {
    "tournaments": ("list_id", "tournament_id", "status", "reason"),
    "official_differences": ("list_id", "member_code", "kind", "corrects_list_id", "points"),
    "game_verdicts": (*_SIDE, "verdict"),
    "game_changes": (*_SIDE, "opponent_rating", "k", "expected", "points"),
    "rating_history": ("list_id", "member_code", "rating", "previous_rating", "k", "games"),
    "inactive_players": ("list_id", "member_code"),
}


class RatedGame(NamedTuple):
    event: Event
    side: Side
    own: Figure
    opponent_rating: int


def calculate(folder, through):
    """Each series by its name, run through that list."""
    inbox = read_inbox(folder)
    authorities = read_authorities(folder, inbox)
    done = {}
    for name in SERIES:
        done[name] = Series(name, inbox, authorities[name], standard=done.get("fide"))
        done[name].run(through)
    return done


class Series:
    """`tables` has the results, and `met` counts the special cases that came up on the way."""

    def __init__(self, name, inbox, authority, standard):
        self.name, self.inbox, self.authority, self.standard = name, inbox, authority, standard
        self.tables = {table: [] for table in COLUMNS}
        self.met = Counter()
        self.players = {code: self.unrated(code) for code in inbox.members}
        self.opening_list = inbox.opening[0]["list_id"]
        self.published = {}  # the figures of the latest list
        self.opened = {}  # by month: the figures after step 1

    def unrated(self, code):
        born = self.inbox.members[code]["birth_date"]
        return Player(born and born.year)

    def run(self, through):
        self.read_opening()
        events = events_by_list(self.inbox, self.name)
        for list_id in months_between(shift(self.opening_list, 1), through):
            present = self.open(list_id)
            rated = defaultdict(list)
            for event in events[list_id]:
                self.judge(event, present, rated)
            for code, games in rated.items():
                self.rate(list_id, code, games)
            self.close(list_id, rated)

    def read_opening(self):
        month = self.opening_list
        for row in self.inbox.opening:
            if (row["series"] or "fide") != self.name or not row["rating"]:
                continue
            player = self.players[row["member_code"]]
            k = int(row["k"]) if row["k"] else None
            games = player.presumed_games(k, month) if row["games"] is None else row["games"]
            last_active = shift(month_of(row["last_game"]), 1) if row["last_game"] else month
            player.peak = row["peak"] or 0
            player.enter(row["rating"], games, last_active)
            player.infer_from(k)
            shown = k or player.k_and_reason(month)[0]
            self.published[row["member_code"]] = Figure(row["rating"], shown)

    def open(self, list_id):
        """Step 1. Returns the figures of the members who are listed now."""
        month = shift(list_id, -1)
        present = dict(self.published)
        for code, member in self.inbox.members.items():
            official = self.authority.figure(person_of(member), month)
            if official is None:
                continue
            self.follow(official, code, list_id)
            if official.rating:
                ours = present[code].k if code in present else None
                k = official.k or ours or self.players[code].k_and_reason(month)[0]
                present[code] = Figure(official.rating, k)
            else:
                present.pop(code, None)
        for decision in self.inbox.decisions:
            code = decision["member_code"]
            is_due = month_of(decision["decided_on"] - timedelta(1)) == month
            is_ours = (decision["series"] or "fide") == self.name
            if decision["action"] == "introduce" and is_due and is_ours and code not in present:
                player = self.players[code]
                player.enter(int(decision["value"]), 0, list_id)
                present[code] = Figure(player.rating, player.k_and_reason(month)[0])
                self.met["introduced"] += 1
        self.opened[month] = present
        return present

    def follow(self, official, code, list_id):
        month, player = shift(list_id, -1), self.players[code]
        if official.rating != player.rating:
            kind = "struck" if not official.rating else "official" if player.rating else "entry"
            points = (official.rating or 0) - (player.rating or 0)
            self.tables["official_differences"].append((list_id, code, kind, month, points))
            if kind == "struck":
                self.players[code] = self.unrated(code)
            elif kind == "entry":
                player.enter(official.rating, player.presumed_games(official.k, month), month)
            else:
                player.set_rating(official.rating)
        player.infer_from(official.k)
        # The made-up lists flag nobody as inactive, and their flag is that of standard play.
        is_shown_active = official.rating and month in self.authority.whole_months
        if is_shown_active and self.name == "fide" and player.last_active <= shift(month, -12):
            player.last_active = month

    def figure_at_start(self, person, month, stated, present):
        """Step 2, in this series alone."""
        if person.code is None:
            official = person.fide_id and self.authority.figure(person.fide_id, month)
            if official:
                self.met["guest by FIDE's list"] += 1
                return official
            if stated or not person.fide_id:
                return Figure(stated)
            earlier = self.authority.latest_rating(person.fide_id, month)
            self.met["guest by an earlier list"] += bool(earlier)
            return Figure(earlier)
        if month >= self.opening_list:
            return self.opened[month].get(person.code, Figure())
        self.met["start before the opening"] += 1
        now = present.get(person.code, Figure())
        official = self.authority.figure(person_of(self.inbox.members[person.code]), month)
        if official:
            return Figure(official.rating, official.k or now.k)
        return Figure(stated or now.rating, now.k) if now.rating else now

    def figures_at_start(self, event, present):
        """Also returns the people who play from their standard rating."""
        month, figures, borrowers = month_of(event.start), {}, set()
        for person, stated in event.stated.items():
            figures[person] = self.figure_at_start(person, month, stated, present)
            if self.standard and not figures[person].rating:
                listed = self.standard.opened[shift(event.list_id, -1)]
                rating = self.standard.figure_at_start(person, month, None, listed).rating
                if rating:
                    figures[person] = Figure(rating, 40)
                    borrowers.add(person)
        return figures, borrowers

    def judge(self, event, present, rated):
        """Steps 3 and 4. Adds to `rated` and to the members' pools."""
        at_start, borrowers = self.figures_at_start(event, present)
        reason = rejection(self.inbox, self.name, event, at_start)
        status = "rejected" if reason else "accepted"
        self.tables["tournaments"].append((event.list_id, event.id, status, reason))
        self.met[f"placed by {event.placed_by}"] += not reason
        self.met["across a month's end"] += not reason and event.start.month != event.end.month

        unrated_sides = defaultdict(list)
        for side in event.sides:
            code = side.person.code
            if code is None:
                continue
            then = at_start[side.person]
            own = then if then.rating else present.get(code, Figure())
            if reason:
                self.record(event, side, "tournament_not_accepted")
            elif verdict := obstacle(self.inbox, self.name, event, side, at_start, own.rating):
                self.record(event, side, verdict)
            elif code in present or side.person in borrowers:
                self.record(event, side, "rated")
                rated[code].append(RatedGame(event, side, own, at_start[side.opponent].rating))
                self.met["listed since the start"] += not then.rating
            else:
                unrated_sides[code].append(side)
                self.met["unrated since the start"] += bool(then.rating)

        for code, sides in unrated_sides.items():
            player = self.players[code]
            is_dropped = not player.has_had_first_event and not any(s.score for s in sides)
            player.has_had_first_event = True
            for side in sides:
                if is_dropped:
                    self.record(event, side, "first_event_without_points")
                else:
                    self.record(event, side, "qualifying")
                    player.pool.append((event.list_id, at_start[side.opponent].rating, side.score))

    def record(self, event, side, verdict):
        row = (event.list_id, event.id, side.round, side.person.code, verdict)
        self.tables["game_verdicts"].append(row)

    def rate(self, list_id, code, games):
        """Step 5."""
        player, total = self.players[code], 0
        for event, side, own, opponent_rating in games:
            difference = own.rating - opponent_rating
            if abs(difference) > 400:
                if self.name == "fide" and own.rating >= 2650 and event.start >= date(2025, 10, 1):
                    self.met["no cap"] += 1
                else:
                    self.met["cap from 2650" if own.rating >= 2650 else "cap"] += 1
                    difference = 400 if difference > 0 else -400
            k = own.k
            if k * len(games) > 700:
                self.met["700 limit"] += 1
                k = 700 // len(games)
            expected = expected_score(difference)
            points = k * (side.score - expected)
            total += points
            row = (list_id, event.id, side.round, code, opponent_rating, k, expected, points)
            self.tables["game_changes"].append(row)
        self.met["a total of minus a half"] += total < 0 and total * 2 % 2 == -1
        if player.rating is None:
            self.met["entry by a standard rating"] += 1
            player.enter(games[0].own.rating, 0, list_id)
        self.met["active again"] += player.last_active <= shift(list_id, -13)
        player.set_rating(player.rating + int(rounded(total)))
        player.games += len(games)
        player.last_active = list_id

    def close(self, list_id, rated):
        """Step 6."""
        before, self.published = self.published, {}
        for code, player in self.players.items():
            games = len(rated.get(code, ()))
            if player.rating is None:
                games = sum(on == list_id for on, _, _ in player.pool)
                self.try_first_rating(list_id, player)
            elif player.rating < 1400:
                self.met["below the floor"] += 1
                self.players[code] = self.unrated(code)
            if self.players[code].rating is None:
                continue
            k, reason = player.k_and_reason(list_id)
            self.met[f"K {k}: {reason}"] += 1
            self.published[code] = Figure(player.rating, k)
            previous = before.get(code, Figure()).rating
            self.tables["rating_history"].append((list_id, code, player.rating, previous, k, games))
            if player.last_active <= shift(list_id, -12):
                self.tables["inactive_players"].append((list_id, code))

    def try_first_rating(self, list_id, player):
        pool = [game for game in player.pool if game[0] > shift(list_id, -26)]
        self.met["games too old for a first rating"] += len(pool) < 5 <= len(player.pool)
        if len(pool) < 5:
            return
        rating = performance([(opponent, score) for _, opponent, score in pool])
        if rating < 1400:
            self.met["first rating too low"] += 1
            return
        self.met["first rating capped"] += rating > 2200
        self.met["first rating pooled"] += pool[0][0] != pool[-1][0]
        self.met["first rating with no new game"] += pool[-1][0] != list_id
        player.enter(min(rating, 2200), len(pool), list_id)
