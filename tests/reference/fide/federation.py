"""Small seeded federations that sit on the boundaries of FIDE's rules."""

import random

from tests.reference.fide import stories
from tests.reference.fide.authority import HEADER, SERIES, Figure
from tests.reference.fide.calculate import calculate
from tests.reference.fide.months import day_of, months_between, shift
from tests.reference.fide.paperwork import Paperwork
from tests.reference.fide.season import Season

RULEBOOK = 'series = ["fide", "fide_rapid", "fide_blitz"]\n'
OPENING_LIST, LAST_LIST = "2024-03", "2026-09"
FIDE_LISTS = ("2024-09", "2025-11")


def write_federation(inbox, rulebook, seed):
    rng = random.Random(seed)
    paperwork = Paperwork(OPENING_LIST)
    season = Season(rng, paperwork)
    # Nothing is left for a list after the last.
    for month in months_between(OPENING_LIST, shift(LAST_LIST, -6)):
        season.play_month(month)
    season.play_long("league-24", day_of("2024-09", 14), 200, 9, rated_by="round", system="team")
    season.play_long("league-25", day_of("2025-09", 6), 350, 14, rated_by="round", system="team")
    season.play_long("winter", day_of("2024-11", 20), 32, 6, time_control="15+10")
    season.play_long("autumn", day_of("2025-09", 10), 75, 7)
    stories.tell_all(paperwork)

    for month in ("2024-06", "2025-04", "2026-01"):
        for series in SERIES:
            for player in (*rng.sample(season.members[5:15], 2), rng.choice(season.guests[:10])):
                paperwork.official(player, month, rng.randint(1500, 2000), series)

    newcomer = paperwork.member("newcomer")
    stories.play(paperwork, newcomer, f"{FIDE_LISTS[0]}-14", [(1800, 1), (1900, 0)])
    for code in ("missing", "blank"):
        paperwork.open_with(paperwork.member(code), 1600, k=20)
    paperwork.open_with(paperwork.member("veteran"), 1750, k=40)

    paperwork.write(inbox)
    rulebook.write_text(RULEBOOK, encoding="utf-8")
    for month in FIDE_LISTS:
        lines = fide_list(rng, paperwork, season, calculate(inbox, month))
        text = "".join(f"{line}\r\n" for line in (HEADER, *lines))
        (inbox / f"players_list_{month}.txt").write_bytes(text.encode())


def fide_list(rng, paperwork, season, ours):
    """FIDE's list has our figures, but for a few."""
    differences = {"newcomer": Figure(1850, 40), "blank": Figure(), "veteran": Figure(1750, 20)}
    for member in paperwork.tables["members"]:
        code = member["member_code"]
        if not member["fide_id"] or code == "missing":
            continue
        figures = [ours[series].published.get(code, Figure()) for series in SERIES]
        if {"code": code} in season.members:
            figures = [revised(rng, figure) for figure in figures]
        figures[0] = differences.get(code, figures[0])
        name = f"{member['last_name']}, {member['first_name']}"
        yield line(member["fide_id"], name, member["sex"], figures, member["birth_date"][:4])
    for guest in season.guests[:8]:
        figures = [
            Figure(max(1400, guest["fide_rating"] + rng.randint(-80, 80)), 20)
            if rng.random() < 0.7
            else Figure()
            for _ in SERIES
        ]
        yield line(guest["fide_id"], guest["name"], "m", figures, "1985")


def revised(rng, figure):
    if figure.rating and rng.random() < 0.2:
        return Figure(max(1400, figure.rating + rng.randint(-15, 15)), figure.k)
    return figure


def line(fide_id, name, sex, figures, birth_year):
    person = f"{fide_id:<15}{name:<61}SUI {sex.upper()}".ljust(HEADER.index("SRtng"))
    ratings = "".join(f"{rating:<6}0   {k:<3}" if rating else " " * 13 for rating, k in figures)
    return f"{person}{ratings}{birth_year:<10}"
