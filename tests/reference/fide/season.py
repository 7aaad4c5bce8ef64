"""A club's ordinary play, drawn at random: opens at every speed, leagues and long events."""

from datetime import timedelta

from tests.reference.fide.authority import SERIES
from tests.reference.fide.months import day_of, month_of, shift
from tests.reference.fide.paperwork import BLITZ, RAPID, SLOW

# Each player's minutes for 60 moves are on, and just beside, the limits of article 1.
CLOCKS = {
    "fide": (SLOW, SLOW, SLOW, "90+30", "90+30", "89+30", "60+30", "59+30", "30+30"),
    "fide_rapid": (RAPID, RAPID, "29+30", "10+1"),
    "fide_blitz": (BLITZ, BLITZ, "5+5", "3+1"),
}


class Season:
    def __init__(self, rng, paperwork):
        self.rng, self.paperwork = rng, paperwork
        self.members = [self.draw_member(number) for number in range(34)]
        self.guests = [
            paperwork.guest(rng.randint(1400, 2750), str(4600001 + number)) for number in range(10)
        ]
        self.guests += [paperwork.guest(rating) for rating in (None, None, 1799, 1800, 2399, 2400)]

    def draw_member(self, number):
        """Every fifth starts unrated. The others are spread from the floor to the top."""
        rng = self.rng
        born = rng.choice((1950, 1975, 1990, 2005, 2006, 2007, 2008, 2012))
        member = self.paperwork.member(str(101 + number), born, rng.choice("mmf"), number % 7 != 3)
        for series in SERIES:
            if number % 5 == 0 or (series != "fide" and rng.random() < 0.35):
                continue
            rating = 1400 + number**2 + 6 * number + rng.randrange(60)
            pasts = [{}, {"games": rng.randint(5, 35)}, {"peak": rating + rng.randrange(250)}]
            if rating >= 2400:
                pasts.append({"k": 10})
            else:
                pasts += [{"k": 20}, {"k": 40, "games": 12 if born > 2005 else None}]
            self.paperwork.open_with(member, rating, series, **rng.choice(pasts))
        return member

    def field(self):
        """Stated ratings are at times missing for guests, and wrong for members."""
        rng = self.rng
        members = rng.sample(self.members, 8)
        members[0] = members[0] | {"fide_rating": rng.randint(1400, 2000)}
        guests = [
            guest | {"fide_rating": None} if rng.random() < 0.3 else guest
            for guest in rng.sample(self.guests, 2)
        ]
        return members + guests

    def play_rounds(self, tournament_id, days):
        rng, players = self.rng, self.field()
        for number, day in enumerate(days, start=1):
            rng.shuffle(players)
            for white, black in zip(players[::2], players[1::2], strict=True):
                results = ("1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-")
                (result,) = rng.choices(results, (36, 26, 34, 2, 1, 1))
                self.paperwork.game(tournament_id, number, white, black, result, day)

    def play_month(self, month):
        rng = self.rng
        for number, series in enumerate(("fide", *SERIES), start=1):
            tournament_id = f"open-{month}-{number}"
            start = day_of(month) + timedelta(rng.choice((0, 6, 13, 20, 25, 26, 27)))
            end = start + timedelta(rng.choice((2, 3, 4, 8, 29) if series == "fide" else (1, 2, 3)))
            columns = {"time_control": rng.choice(CLOCKS[series])}
            if rng.random() < 0.25:
                late = day_of(shift(month_of(end), rng.randint(1, 3)), rng.choice((1, 15, 28)))
                columns["reported_on"] = rng.choice((end, late, late))
            notice = rng.choice((60, 60, 60, 60, 60, 60, 30, 30, 29, 3, 2))
            self.paperwork.announce(tournament_id, start, end, notice, **columns)
            self.play_rounds(tournament_id, [None] * 4)

    def play_long(self, tournament_id, start, length, rounds, **columns):
        days = sorted(start + timedelta(n) for n in self.rng.sample(range(length), rounds))
        self.paperwork.announce(tournament_id, start, start + timedelta(length - 1), **columns)
        self.play_rounds(tournament_id, days)
