"""Whole federations, against tables that other programs computed."""

import pytest

from tests.pipeline.expected import differences, expected_files, published_tables
from tests.reference.calculate import expected_tables
from tests.reference.federation import write_federation
from tests.shared_files import SHARED, needs_shared

pytestmark = pytest.mark.as_in_production


@needs_shared
@pytest.mark.parametrize(
    ("folder", "through"), [("example", "2021-09"), ("samples/league", "2025-05")]
)
def test_a_worked_example_is_published_with_no_acknowledgement(office, folder, through):
    office.today = "2026-01-01"
    done = office.command("run", SHARED / folder / "inbox", "--through", through)
    assert done.code == 0, done.err
    assert not differences(published_tables(office), expected_files(SHARED / folder / "expected"))


@pytest.mark.parametrize("seed", range(4))
def test_a_federation_on_the_boundaries_equals_the_reference_calculation(office, seed):
    through = write_federation(office.home.inbox, seed)
    office.publish(through)
    assert not differences(published_tables(office), expected_tables(office.home.inbox, through))
