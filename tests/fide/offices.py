"""A club with FIDE's series, and FIDE's lists for it. Its opening list is 2024-01."""

import json

from tests.reference.fide.authority import HEADER, Figure
from tests.reference.fide.federation import line

IDS = {"A": 1300001, "B": 1300002, "C": 1300003, "D": 1300004, "N": 1300005}
FEBRUARY = {"start_date": "2024-02-10", "end_date": "2024-02-11"}
MARCH = {"start_date": "2024-03-09", "end_date": "2024-03-10"}


def keep(office, *series, more=""):
    office.home.rulebook.write_text(f"series = {json.dumps(series)}\n{more}")


def register(office):
    office.send(
        [
            {"member_code": code, "last_name": f"Last{code}", "first_name": f"First{code}"}
            | {"fide_id": fide_id, "birth_date": "1980-05-06", "sex": "m"}
            for code, fide_id in IDS.items()
        ],
        "members.csv",
    )


def open_with(office, series, **ratings):
    rows = [
        {"list_id": "2024-01", "series": series, "member_code": code, "rating": rating}
        for code, rating in ratings.items()
    ]
    office.send(rows, f"opening-{series}.csv")


def send_fide_list(office, month, name="players_list_{}.txt", **standard):
    """A rating, or a rating and K, of each player, by code or as in `id1300009`."""
    lines = [
        line(
            IDS.get(code) or code.removeprefix("id"),
            f"Fide{code}, Name",
            "m",
            [Figure(*figure) if isinstance(figure, tuple) else Figure(figure, 20)] + [Figure()] * 2,
            "1980",
        )
        for code, figure in standard.items()
    ]
    (office.home.inbox / name.format(month)).write_text("\n".join([HEADER, *lines, ""]))


def run(office, today, *options):
    office.today = today
    done = office.command("run", "--acknowledge", "a small test", *options)
    assert done.code == 0, done.out + done.err
    return done


def ratings(office, series, list_id):
    query = f"select member_code, rating from {series}.rating_history where list_id = $id"
    return dict(office.rows(query, id=list_id))


def booked(office, series, list_id):
    """All but the games and their rounding."""
    return office.rows(
        f"select member_code, kind, points::double, corrects_list_id from {series}.rating_ledger "
        "where list_id = $id and kind not in ('game', 'rounding') order by all",
        id=list_id,
    )


def three_series(office):
    """Published to 2024-03. In January A beat B in standard, and C beat A in rapid."""
    keep(office, "fse", "fide", "fide_rapid")
    register(office)
    open_with(office, "fse", A=1900, B=1900, C=1700, D=1399, N=1400)
    open_with(office, "fide", A=1800, B=1800, C=1600)
    open_with(office, "fide_rapid", A=1600)
    office.play("A B 1-0", arbiter="Muster, Anna", city="Bern")
    office.play("C A 1-0", tournament_id="R1", time_control="15+10")
    run(office, "2024-03-09")


def standard_only(office):
    """Published to 2024-02, on which A has 1810 and B 1790."""
    keep(office, "fide")
    register(office)
    open_with(office, "fide", A=1800, B=1800, C=1600, D=2395)
    office.play("A B 1-0")
    run(office, "2024-02-01")
