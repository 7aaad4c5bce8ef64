"""The demo's federation with all four series."""

import pytest

from ratingcore.demo.home import prepare_demo_home
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.intake.read import read_file
from ratingcore.lists import RatingList

THROUGH = RatingList(2025, 3)
ALL = ("fse", "fide", "fide_rapid", "fide_blitz")


def test_its_first_months_pass_the_gate_with_games_in_every_series(office, tmp_path):
    office.home = Home(tmp_path / "demo")
    prepare_demo_home(office.home, THROUGH, all_series=True)
    for path in office.home.inbox.rglob("*.*"):
        assert read_file(path, series=ALL).problems == ()
    office.publish("2024-05", acknowledge=None)

    for series in ALL:
        query = f"select distinct list_id from {series}.rating_ledger where kind = 'game'"
        months = {"2024-05"} if series == "fse" else {"2024-04", "2024-05"}
        assert {list_id for (list_id,) in office.rows(query)} == months
    assert office.rows("from fide.rating_ledger where kind = 'official'")


def test_its_rulebook_is_replaced_unless_the_user_has_changed_it(tmp_path):
    home = Home(tmp_path / "demo")
    prepare_demo_home(home, THROUGH, all_series=True)
    rulebook = home.rulebook.read_text()
    home.rulebook.write_text(f"{rulebook}k_standard = 48\n")
    with pytest.raises(RefusalError, match="did not make"):
        prepare_demo_home(home, THROUGH)
    home.rulebook.write_text(rulebook)
    prepare_demo_home(home, THROUGH)
    assert not home.rulebook.exists()
