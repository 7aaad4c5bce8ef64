"""A club whose FIDE history has a case of all that an explanation must tell."""

from tests.fide.offices import FEBRUARY, keep, open_with, run

MARKUP_NAME = "<img src=x>"


def prepare_fide_club(office):
    """Published to 2024-03, with the Swiss series first. Everyone's K is 20, but for T's 10.

    By table 8.1.2, P is 0.50 at a difference of 0, 0.25 at 197 below, and 0.08 at 400 below.
    """
    keep(office, "fse", "fide", "fide_rapid")
    office.register(*"ABCDEFGHILNTU", birth_date="1980-05-06")
    office.register("X", last_name=MARKUP_NAME)
    open_with(office, "fse", A=1900, B=1900)
    open_with(office, "fide_rapid", A=1600)
    ratings = {"A": 1800, "B": 1800, "C": 1600, "D": 2395, "L": 1403, "T": 2450, "X": 1700}
    open_with(office, "fide", **ratings, E=2000, F=2000, G=1500, H=1500)
    idle = {"member_code": "I", "rating": 2500, "last_game": "2020-01-01"}
    office.send([{"list_id": "2024-01", "series": "fide", **idle}])

    newcomer = ("N A 1/2-1/2", "N B 1-0", "N C 1-0", "C N 1/2-1/2", "B N 1-0")
    office.play("A B 1-0", "A D 1/2-1/2", "A X +/-", *newcomer, "L C 0-1", "U B 1/2-1/2")
    office.play("E F 1-0", tournament_id="T2")
    office.play(*["G H 1-0", "G H 0-1"] * 20, tournament_id="T3")
    office.play("C A 1-0", tournament_id="R1", name="Rapid Open", time_control="15+10")
    run(office, "2024-02-01")

    official = {"member_code": "A", "source": "FIDE", "rating": 1821, "valid_from": "2024-02-01"}
    office.send([official])
    office.report("E F 1/2-1/2", tournament_id="T2")
    office.decide("D1", "adjust", member_code="F", value=7, series="fide")
    office.play("A X 1-0", tournament_id="T4", **FEBRUARY)
    run(office, "2024-03-09")
