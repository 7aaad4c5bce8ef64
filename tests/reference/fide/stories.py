"""What chance would seldom bring. Each story has members of its own, so it always comes true."""

from datetime import date

from tests.reference.fide.paperwork import BLITZ, RAPID

day = date.fromisoformat


def tell_all(paperwork):
    for story in (first_ratings, late_reports, limits, idlers, rejections, matches, rulings):
        story(paperwork)


def rated(paperwork, code, rating, born=1980, sex="m", **columns):
    member = paperwork.member(code, born, sex, has_id=False)
    paperwork.open_with(member, rating, **columns)
    return member


def play(paperwork, member, start, games, **columns):
    tournament_id = f"{member['code']}-{start}"
    paperwork.announce(tournament_id, day(start), **columns)
    paperwork.against_guests(tournament_id, member, games)
    return tournament_id


def first_ratings(paperwork):
    pooled = paperwork.member("pooled")
    play(paperwork, pooled, "2024-04-06", [(1700, 0), (1650, 0), (None, 1)])
    play(paperwork, pooled, "2024-05-04", [(1600, 0), (1610, 0)])
    play(paperwork, pooled, "2024-07-06", [(1555, 1), (1720, 0.5), (1490, 1)])
    play(paperwork, pooled, "2024-08-03", [(1600, 0.5)] * 12)
    play(paperwork, pooled, "2024-10-05", [(1650, 0.5)] * 12)
    play(paperwork, pooled, "2024-12-07", [(1650, 1)])  # the 30th game

    play(paperwork, paperwork.member("capped"), "2024-06-08", [(2350, 1)] * 5 + [(2390, 0.5)])

    # The first games are in list 2024-04, and 2026-05 is the last list that pools them.
    for code, start in (("in-time", "2026-04-11"), ("expired", "2026-05-09")):
        member = paperwork.member(code)
        play(paperwork, member, "2024-03-09", [(1700, 1), (1750, 0), (1600, 0.5)])
        play(paperwork, member, start, [(1680, 1), (1710, 0)])

    # Too low, until the bad start is too old.
    low = paperwork.member("low")
    play(paperwork, low, "2024-03-16", [(1400, 0.5)] + [(1400, 0)] * 8)
    play(paperwork, low, "2025-05-17", [(1450, 1), (1450, 0.5)] + [(1450, 0)] * 3)

    introduced = paperwork.member("introduced", has_id=False)
    for series, value in ((None, 1900), ("fide_blitz", 1750)):
        columns = {"member_code": "introduced", "value": value, "series": series}
        paperwork.decide("introduce", day("2025-01-20"), **columns)
    for start, clock in (("2025-01-11", "90+30"), ("2025-01-12", RAPID), ("2025-01-13", BLITZ)):
        play(paperwork, introduced, start, [(1850, 1), (2000, 0)], time_control=clock)


def late_reports(paperwork):
    """Two members meet in an event that is rated after one has entered and the other has left."""
    rising = paperwork.member("rising")
    falling = rated(paperwork, "falling", 1405, k=20)
    play(paperwork, rising, "2025-05-03", [(1700, 0.5)] * 5)
    play(paperwork, falling, "2025-05-03", [(1400, 0)] * 2)
    paperwork.announce("late", day("2025-05-10"), reported_on=day("2025-06-01"))
    paperwork.game("late", 1, rising, falling, "1-0")
    paperwork.game("late", 2, falling, paperwork.guest(1500), "1-0")
    play(paperwork, falling, "2025-09-06", [(1550, 0.5)] * 4)

    # Rated in the first period, from the ratings of the month before the opening list.
    stated, silent, loaded = (rated(paperwork, code, 1900) for code in ("stated", "silent", "old"))
    paperwork.official(loaded, "2024-02", 1960)
    paperwork.announce("leap", day("2024-02-27"), day("2024-03-03"))
    paperwork.game("leap", 1, stated | {"fide_rating": 1830}, silent, "1-0")
    paperwork.game("leap", 2, silent, loaded, "1/2-1/2")


def limits(paperwork):
    star = rated(paperwork, "star", 2720, k=10)
    paperwork.open_with(star, 2680, "fide_rapid", k=10)
    games = [(2100, 1), (1900, 1), (2650, 0.5)]
    play(paperwork, star, "2025-09-30", games, end=day("2025-10-04"))
    play(paperwork, star, "2025-10-01", games)
    games = [(2081, 1), (2080, 1), (1700, 1)]
    play(paperwork, star, "2024-11-30", games, end=day("2024-12-01"), time_control=RAPID)
    play(paperwork, star, "2024-12-01", games, time_control=RAPID)
    play(paperwork, star, "2025-12-06", [(2200, 1)], time_control=RAPID)
    play(paperwork, star, "2025-02-08", [(2600, 0.5)], notice=29)
    play(paperwork, star, "2025-02-15", [(2600, 0.5)], notice=30)

    woman = rated(paperwork, "woman", 2501, sex="f", k=10)
    play(paperwork, woman, "2024-05-11", [(2300, 1)], notice=29)
    play(paperwork, woman, "2024-05-18", [(2701, 0)])  # takes her below 2500
    play(paperwork, woman, "2024-06-15", [(2300, 1)], notice=3)

    play(paperwork, rated(paperwork, "half", 2400), "2024-04-06", [(2205, 0.5)])  # -2.50

    prodigy = rated(paperwork, "prodigy", 2280, born=2011, k=40, games=80)
    play(paperwork, prodigy, "2024-06-01", [(2280, 0.5)] * 17, end=day("2024-06-20"))
    play(paperwork, prodigy, "2024-07-01", [(2280, 0.5)] * 17 + [(2280, 1)], end=day("2024-07-20"))
    play(paperwork, prodigy, "2024-08-03", [(2299, 1)])
    play(paperwork, prodigy, "2024-10-05", [(2200, 0)] * 3)


def idlers(paperwork):
    idle = rated(paperwork, "idle", 2000, last_game=day("2023-08-12"))
    play(paperwork, idle, "2024-11-09", [(None, 1)])
    play(paperwork, idle, "2025-02-08", [(1950, 0)])


def rejections(paperwork):
    member = rated(paperwork, "unlucky", 1700)
    games = [(1750, 1), (1650, 0.5)]
    play(paperwork, member, "2024-04-06", games, time_control="29/90+30, 30+30")
    play(paperwork, member, "2024-04-13", games, time_control="30/90+30, 30+30")
    play(paperwork, member, "2024-05-04", games, time_control="2+1")
    play(paperwork, member, "2024-06-01", games, fide_rules="false")
    play(paperwork, member, "2024-07-06", games, notice=2)
    play(paperwork, member, "2025-03-08", games, reported_on=day("2025-05-31"))
    play(paperwork, member, "2025-03-15", games, reported_on=day("2025-06-01"))
    play(paperwork, member, "2025-07-29", games)
    play(paperwork, member, "2025-07-30", games)

    abroad = {"kind": "foreign", "member_code": "unlucky", "notice": 1}
    trip = play(paperwork, member, "2025-11-08", games, **abroad)
    paperwork.game(trip, 3, rated(paperwork, "companion", 1720), member, "1-0")


def matches(paperwork):
    champion, challenger = rated(paperwork, "champion", 2100), rated(paperwork, "challenger", 2050)
    for tournament_id, start, opponent, rounds in (
        ("match-won", "2024-09-07", challenger, None),
        ("match-of-six", "2024-10-05", challenger, 6),
        ("match-waived", "2025-04-05", challenger, 5),
        ("match-unrated", "2025-06-07", paperwork.guest(), None),
    ):
        paperwork.announce(tournament_id, day(start), system="match", rounds=rounds)
        for number, result in enumerate(("1-0", "1-0", "1-0", "1/2-1/2", "0-1"), start=1):
            paperwork.game(tournament_id, number, champion, opponent, result)
    paperwork.decide("waive", day("2025-04-01"), tournament_id="match-waived")


def rulings(paperwork):
    member = rated(paperwork, "petitioner", 1650)
    for start, columns, action, details in (
        ("2024-04-20", {}, "exclude", {}),
        ("2024-05-18", {"time_control": RAPID}, "exclude", {"series": "fide_blitz"}),
        ("2024-06-15", {"notice": 0, "fide_rules": "false"}, "accept", {}),
        ("2024-07-13", {"notice": 0, "time_control": BLITZ}, "accept", {}),
        ("2024-08-10", {"notice": 0, "time_control": RAPID}, "accept", {"series": "fide"}),
        ("2024-09-14", {"reported_on": day("2025-01-10")}, "accept", {}),
        ("2024-10-12", {"time_control": "20/60+30, 30+30"}, "accept", {}),
        ("2025-03-31", {}, "move", {"value": "2025-04"}),
    ):
        tournament_id = play(paperwork, member, start, [(1700, 1), (1600, 0)], **columns)
        paperwork.decide(action, day(start), tournament_id=tournament_id, **details)
