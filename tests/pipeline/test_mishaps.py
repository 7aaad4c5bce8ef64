"""Ten things that go wrong in organisers' files, one a tournament, with the right answers."""

import csv

from tests.shared_files import SHARED, needs_shared

FOLDER = SHARED / "samples" / "mishaps"


@needs_shared
def test_each_mishap_has_its_right_answer(office):
    office.publish("2025-05", FOLDER / "inbox")
    with (FOLDER / "expected.csv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file))
    assert len(cases) == 10
    found = {case["case"]: str(office.rows(case["query"])[0][0]).lower() for case in cases}
    assert found == {case["case"]: case["expected"] for case in cases}
    assert office.rows("select tournament_id, reason from tournaments where status = 'held'") == [
        ("fast_clock", "time_control_differs")
    ]
