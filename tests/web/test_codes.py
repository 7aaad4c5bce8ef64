"""The web office takes the same ids for one as a run does."""

from ratingcore.web.templating import url
from tests.web.visitors import JUNE, clerk


def test_only_a_number_is_the_same_id_without_its_leading_zeros(club):
    office = clerk()
    for tournament_id in ("0A1", "A1", "007"):
        office.announce(tournament_id=tournament_id, name=f"Open {tournament_id}")
    for tournament_id, known in (("a1", "A1"), ("7", "007")):
        refused = office.fill(url("announce"), **JUNE | {"tournament_id": tournament_id})
        assert f"announced already, as {known}." in refused.text
