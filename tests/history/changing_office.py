"""A club whose office changes its mind. Between equals, a win is worth 12 points."""

import re

from tests.office import ANNOUNCEMENT

CHECK = "files_say_what_is_held"
GUEST = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 1800}
MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}


def prepare(office):
    office.open_with(A=1800, B=1800, C=1800, D=1800)
    office.register("4", "5")
    office.play("C D 1/2-1/2", tournament_id="quiet")
    office.announce()
    office.publish("2024-01")


def named(office, list_id="2024-03"):
    """What the gate says of the office's files."""
    return _causes(office.draft(list_id))


def _causes(draft):
    found = (each for each in draft.findings if each["name"] == CHECK)
    return [row["cause"] for each in found for row in each["rows"]]


def follow_the_advice(office, list_id="2024-03"):
    ((action, value),) = set(
        re.findall(r'(withdraw|revoke) "(.*?)"', " ".join(named(office, list_id)))
    )
    office.decide("W9", action, value=value)
    draft = office.draft(list_id)
    assert _causes(draft) == []
    office.publish_draft(draft)


def foreign(code, rating=1900):
    return {"member_code": code, "source": "FIDE", "rating": rating, "valid_from": "2024-01-01"}


def trip(tournament_id, code="A", **more):
    abroad = {"name": "Wien", "kind": "foreign", "member_code": code}
    return {"tournament_id": tournament_id, **ANNOUNCEMENT, **abroad, **more}


def deduction(points, decision_id="D1", **more):
    row = {"decision_id": decision_id, "decided_on": "2024-03-01", "action": "deduct"}
    return row | {"member_code": "A", "value": points} | more


def game(tournament_id, text, number=1, **more):
    white, black, result = text.split()
    sides = {"white_code": white, "black_code": black, "result": result}
    return {"tournament_id": tournament_id, "round": number, **sides, **more}
