import pytest

from ratingcore.errors import RefusalError
from ratingcore.privacy import parse_privacy

# What matching suggests for Rüegg, Josef Karl, born in 1970
ALIKE = ("Rueegg, Josef Karl", "Ruegg Josef", "FM Rüegg, J. K.", "Rüeg, Josef Karl", "Rüegg, Sepp")


def test_every_spelling_is_hidden_and_a_new_home_leaves_the_row_out(office):
    office.open_with(A=1800, R=1700)
    office.register("R", last_name="Rüegg", first_name="Josef Karl", birth_date="1970")
    guests = [
        {"black_code": "", "black_name": name, "black_birth_year": 1970 * ("Sepp" in name) or ""}
        for name in (*ALIKE, "Gast, Gerd")
    ]
    office.play(*(("A - 1-0", guest) for guest in guests))
    office.decide("D1", "suppress", member_code="R")
    office.publish("2024-03")
    assert office.rows("select black_name from games where black_name is not null") == [
        ("Gast, Gerd",)
    ]
    assert ",R," not in (office.home.published / "lists/2024-03/list.csv").read_text()

    office.home.rulebook.write_text("[public]\nomit_suppressed = false")
    office.publish("2024-05")
    assert "2024-05,R,,,,,,,1700" in (office.home.published / "lists/2024-05/list.csv").read_text()
    office.home.rulebook.unlink()
    office.publish("2024-07")
    assert ",R," in (office.home.published / "lists/2024-07/list.csv").read_text()
    assert office.command("verify").code == 0


@pytest.mark.parametrize("text", ["omit = true", 'show_unlisted = "yes"'])
def test_a_wrong_setting_is_named(text):
    with pytest.raises(RefusalError, match="Set omit_suppressed or show_unlisted to true or false"):
        parse_privacy(f"[public]\n{text}")
