"""The tournaments and decisions of a generated federation."""

from datetime import date

from tests.reference.cast import DAY
from tests.reference.periods import first_day, last_day, publication_date, shift

FORFEITS = ("+/-", "-/+", "-/-")
SOUND_TIME_CONTROLS = ("90+30", "60+30", "90+0", "40/90+30, 30+30")
# Each changes a sound announcement. The notice is handled apart, as it depends on the kind.
VARIATIONS = (
    {"fide_rules": "false"},
    {"time_control": "59+30"},
    {"time_control": "89+0"},
    {"time_control": "15+10", "minutes_to_move_60": 180},
    {"minutes_to_move_60": 179},
    {"software": "Spreadsheet"},
    {"software": None},
    {"software": "Spreadsheet", "system": "round_robin"},
)


class Season:
    def __init__(self, rng, cast, list_ids):
        self.rng = rng
        self.cast = cast
        self.roles = cast.roles
        self.list_ids = list_ids
        self.announcements = []
        self.results = {}
        self.decisions = []

    def play(self, has_opening):
        for list_id in self.list_ids:
            self.ordinary_tournament(list_id)
            for _ in range(4):
                self.doubtful_tournament(list_id)
            self.half_rated_tournament(list_id)
            self.estimate_chain(list_id)
            self.games_that_wake_nobody(list_id)
            for _ in range(3):
                self.foreign_tournament(list_id)
            self.unreported_tournament(list_id)
            self.player_decisions(list_id)
        self.qualifying_runs()
        self.foreign_tournaments_at_fee_change()
        self.league(self.list_ids[0], self.list_ids[3])
        self.league(self.list_ids[4], shift(self.list_ids[-1], 1))
        self.ordinary_tournament(shift(self.list_ids[-1], 1))
        if has_opening:
            opening_list = shift(self.list_ids[0], -1)
            self.ordinary_tournament(opening_list)
            self.league(opening_list, self.list_ids[1])

    def announce(self, list_id, kind="open", days_short=0, dates=None, **changes):
        """A sound announcement but for the changes, often at the very edge of the period."""
        rng = self.rng
        inside = first_day(list_id) + rng.randrange(58) * DAY
        end = rng.choice([first_day(list_id), last_day(list_id), inside, inside])
        start, end = dates or (end - rng.randrange(2, 9) * DAY, end)
        notice = (1 if kind == "foreign" else 7) - days_short
        number = len(self.announcements) + 1
        announcement = {
            "tournament_id": f"T{number}",
            "name": f"Tournament {number}",
            "kind": kind,
            "system": "swiss",
            "software": rng.choice(["Swiss-Manager", "SwissChess", "Vega"]),
            "time_control": rng.choice(SOUND_TIME_CONTROLS),
            "fide_rules": "true",
            "start_date": start,
            "end_date": end,
            "announced_on": start - notice * DAY,
            "reported_on": end + rng.choice([0, 7, 8]) * DAY,
            "director": None if kind == "foreign" else f"Director {number % 5}",
            "rated_by": "tournament",
            **changes,
        }
        self.announcements.append(announcement)
        return announcement

    def decide(self, action, decided_on, person=None, tournament=None, value=None):
        self.decisions.append(
            {
                "decision_id": f"D{len(self.decisions) + 1:03}",
                "decided_on": decided_on,
                "action": action,
                "member_code": person and person.code,
                "tournament_id": tournament and tournament["tournament_id"],
                "value": value,
            }
        )

    def game(self, tournament, round_number, white, black, result=None, day=None):
        row = {"tournament_id": tournament["tournament_id"], "round": round_number, "date": day}
        is_coded = int(tournament["tournament_id"][1:]) % 4 != 0  # else FIDE ids must do
        for colour, person in (("white", white), ("black", black)):
            row[f"{colour}_code"] = person.code if is_coded or not person.fide_id else None
            row[f"{colour}_name"] = f"{person.last_name}, {person.first_name}"
            row[f"{colour}_fide_id"] = person.fide_id
            row[f"{colour}_fide_rating"] = person.stated_fide
            row[f"{colour}_national_rating"] = person.stated_national
        row["result"] = result or self.played_result(white, black)
        self.results.setdefault(tournament["tournament_id"], []).append(row)

    def played_result(self, white, black):
        lead = self.rng.gauss(white.strength - black.strength, 350)
        return "1/2-1/2" if abs(lead) < 90 else "1-0" if lead > 0 else "0-1"

    def play_round(self, tournament, round_number, people, day=None, forfeit_share=0.06):
        order = self.rng.sample(people, len(people))
        for white, black in zip(order[::2], order[1::2], strict=False):
            forfeit = self.rng.choice(FORFEITS) if self.rng.random() < forfeit_share else None
            self.game(tournament, round_number, white, black, forfeit, day)

    def active(self, list_id, people):
        return [person for person in people if person.plays_from <= first_day(list_id)]

    def field(self, list_id, members, guests):
        entrants = self.rng.sample(self.active(list_id, self.cast.members), members)
        return entrants + self.rng.sample(self.cast.guests, guests)

    def ordinary_tournament(self, list_id, **changes):
        rng = self.rng
        tournament = self.announce(list_id, rng.choice(["open", "open", "federation"]), **changes)
        people = self.field(list_id, rng.randrange(7, 14), rng.randrange(2, 6))
        for round_number in range(1, rng.randrange(4, 7)):
            day = rng.choice([None, tournament["start_date"], tournament["end_date"]])
            self.play_round(tournament, round_number, people, day)
        return tournament

    def flaws(self):
        """Often several at once, as only the first that fails is the reason."""
        changes = {"days_short": int(self.rng.random() < 0.15)}
        for variation in self.rng.sample(VARIATIONS, self.rng.choice([0, 0, 1, 1, 2])):
            changes |= variation
        return changes

    def doubtful_tournament(self, list_id):
        tournament = self.ordinary_tournament(list_id, **self.flaws())
        rulings = (["accept"], ["exclude"], ["accept", "exclude"], ["exclude", "accept"], ["move"])
        if self.rng.random() < 0.3:
            self.rule_on(tournament, list_id, self.rng.choice(rulings))

    def rule_on(self, tournament, list_id, actions):
        """Some rulings are dated long after the list, and must apply all the same."""
        day = tournament["end_date"] + self.rng.choice([1, 150]) * DAY
        # The later ruling gets the lower id, so that only the dates give the order.
        for position, action in reversed(list(enumerate(actions))):
            value = shift(list_id, self.rng.choice([1, 2])) if action == "move" else None
            self.decide(action, day + position * DAY, tournament=tournament, value=value)

    def half_rated_tournament(self, list_id):
        """Exactly half are rated, or one too few. Whoever only forfeits would tip the scale."""
        rng = self.rng
        tournament = self.announce(list_id)
        rated = rng.sample(self.roles["regular"], 3) + rng.sample(self.roles["rated_guest"], 2)
        unrated = rng.sample(self.roles["unrated_guest"], 5)
        case = rng.choice(["half", "one short", "struck"])
        absent = unrated.pop() if case == "half" else rated.pop()
        people = rated[:4] + unrated
        if case == "struck":
            # Unless already back, this one is unrated for the test, though then reinstated.
            people[0] = rng.choice(self.active(list_id, self.roles["struck"]) or people[:1])
            people.pop()
        for round_number in range(1, 5):
            self.play_round(tournament, round_number, people, forfeit_share=0)
        self.game(tournament, 5, people[1], absent, "+/-")

    def estimate_chain(self, list_id):
        """Each unrated player has fewer rated opponents than the last, and needs their estimate."""
        rng = self.rng
        tournament = self.announce(list_id, rng.choice(["federation", "federation", "open"]))
        rated = rng.sample(self.roles["regular"], 6)
        starters = [p for p in self.roles["newcomer"] if p.plays_from == first_day(list_id)][:2]
        chain = starters + rng.sample(self.roles["unrated_guest"], 5 - len(starters))
        rng.shuffle(chain)
        pairs = []
        for position, person in enumerate(chain):
            opponents = rng.sample(rated, max(3 - position, rng.randrange(2)))
            opponents += chain[max(0, position - rng.choice([2, 3, 3])) : position]
            pairs += [(person, opponent) for opponent in opponents]
        pairs += zip(rated[::2], rated[1::2], strict=True)
        for round_number, (white, black) in enumerate(pairs, start=1):
            self.game(tournament, round_number, white, black)

    def games_that_wake_nobody(self, list_id):
        """A forfeit or a rejected game neither delays a strike, reinstates nor qualifies."""
        idle = self.rng.sample(self.roles["sleeper"] + self.roles["struck"], 3)
        idle.append(self.rng.choice(self.roles["qualifier"]))
        accepted, rejected = self.announce(list_id), self.announce(list_id, days_short=1)
        regulars = self.rng.sample(self.roles["regular"], len(idle))
        for person, regular in zip(idle, regulars, strict=True):
            self.game(accepted, 1, person, regular, self.rng.choice(FORFEITS))
            self.game(rejected, 1, regular, person)
        self.play_round(accepted, 2, regulars)

    def traveller(self, list_id):
        """Mostly anyone active, but not one who may not have joined yet."""
        people = self.active(list_id, self.cast.members) + self.roles["struck"][:1]
        return self.rng.choice([p for p in people if p not in self.roles["joiner"]])

    def foreign_tournament(self, list_id):
        rng = self.rng
        traveller = self.traveller(list_id)
        tournament = self.announce(list_id, "foreign", member_code=traveller.code, **self.flaws())
        compatriots = [
            rng.choice(self.roles["struck"] + self.roles["sleeper"]),
            rng.choice(self.roles["regular"] + self.roles["newcomer"]),
        ]
        opponents = rng.sample(self.cast.guests, rng.randrange(1, 5))
        opponents += [p for p in compatriots if p is not traveller and rng.random() < 0.5]
        for round_number, opponent in enumerate(opponents, start=1):
            forfeit = rng.choice(FORFEITS) if rng.random() < 0.15 else None
            self.game(tournament, round_number, traveller, opponent, forfeit)

    def foreign_tournaments_at_fee_change(self):
        """Art. 7.2, for one licensed and one unlicensed player."""
        for start in (date(2015, 12, 31), date(2016, 1, 1)):
            for traveller in self.roles["regular"][2:4]:
                dates = (start, date(2016, 1, 4))
                tournament = self.announce(
                    "2016-03", "foreign", 0, dates, member_code=traveller.code
                )
                for number, guest in enumerate(self.rng.sample(self.roles["rated_guest"], 3), 1):
                    self.game(tournament, number, guest, traveller)

    def unreported_tournament(self, list_id):
        """Art. 8.2."""
        code = self.traveller(list_id).code
        tournament = self.announce(
            list_id, "foreign", member_code=code, reported_on=None, **self.flaws()
        )
        rulings = ([], [], [], ["waive"], ["exclude"], ["exclude", "accept"], ["move"])
        self.rule_on(tournament, list_id, self.rng.choice(rulings))
        if self.rng.random() < 0.3:
            self.announce(list_id, reported_on=None)

    def qualifying_runs(self):
        """Six games and later the seventh, or seven at once, at the ends of the scale (Art. 3)."""
        results = self.rng.sample(["1-0", "0-1", "1/2-1/2", None], 4)
        runs = ([7], [6, 1], [6, 1], [6])
        for person, result, run in zip(self.roles["qualifier"], results, runs, strict=True):
            for list_id, games in zip(sorted(self.rng.sample(self.list_ids, 2)), run, strict=False):
                tournament = self.announce(list_id, system="other")
                for number, opponent in enumerate(self.rng.sample(self.roles["regular"], games), 1):
                    self.game(tournament, number, person, opponent, result)

    def league(self, first_list, last_list):
        rng = self.rng
        start, end = first_day(first_list) + 10 * DAY, last_day(last_list) - 10 * DAY
        tournament = self.announce(
            last_list, "federation", dates=(start, end), system="team", rated_by="round"
        )
        days = [start, last_day(first_list), last_day(first_list) + DAY, end]
        days += [start + rng.randrange((end - start).days) * DAY for _ in range(5)]
        people = self.field(last_list, 16, 5)
        for round_number, day in enumerate(sorted(days), start=1):
            self.play_round(tournament, round_number, people, day)
        odd_dates = [None, None, None, None, start - DAY, end + DAY, start - 365 * DAY]
        rows = rng.sample(self.results[tournament["tournament_id"]], len(odd_dates))
        for row, day in zip(rows, odd_dates, strict=True):
            row["date"] = day

    def player_decisions(self, list_id):
        """On and just after the publication date. Many do not fit their player, and lapse."""
        rng = self.rng
        inactive = self.roles["struck"] + self.roles["sleeper"][:2]
        entrants = self.roles["newcomer"] + self.roles["joiner"]
        choices = [
            ("introduce", entrants + inactive, [1100, 1200, 1850, 1851, 2201]),
            ("reinstate", inactive + entrants[:2], [1050, 1700, 2201]),
            ("deduct", self.cast.members, [10, 25]),
            ("adjust", self.cast.members, [-7, 12, 0.5, -7.5]),
        ]
        for action, people, values in rng.sample(choices, 3):
            day = publication_date(list_id) + rng.choice([-20, 0, 1]) * DAY
            self.decide(action, day, rng.choice(people), value=rng.choice(values))
