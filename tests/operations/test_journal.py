import pytest

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import journal


@pytest.fixture
def home(tmp_path):
    """Of three publications, the first was cut short and the last is under way."""
    home = Home(tmp_path)
    journal.record(home, "load", changes=[{"path": "ü.csv", "sha256": "0"}])
    journal.record(home, "publishing")
    journal.record(home, "published", publishing=journal.record(home, "publishing")["number"])
    journal.record(home, "publishing")
    return home


def test_only_a_publication_that_took_effect_counts(home):
    assert [entry["number"] for entry in journal.entries(home)] == [1, 2, 3, 4, 5]
    assert journal.publications(home) == [journal.latest_publication(home)]
    assert journal.latest_publication(home)["number"] == 3
    assert journal.latest(home, "load")["changes"] == [{"path": "ü.csv", "sha256": "0"}]


def test_a_missing_entry_is_found_by_reading_only_the_last(home):
    (home.journal / "00000002.json").unlink()
    with pytest.raises(RefusalError, match="an entry before it is missing"):
        journal.latest(home)


def test_any_changed_byte_is_found(home):
    path = home.journal / "00000001.json"
    written = path.read_bytes()
    for place in range(len(written)):
        path.write_bytes(written[:place] + bytes([written[place] ^ 1]) + written[place + 1 :])
        with pytest.raises(RefusalError, match="has changed since it was written"):
            journal.entries(home)
