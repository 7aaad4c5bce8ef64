import pytest

from ratingcore.demo.home import prepare_demo_home
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList

THROUGH = RatingList(2024, 3)


def test_the_demo_can_be_made_twice_until_a_real_file_is_in_its_home(office, tmp_path):
    office.home = Home(tmp_path / "demo")
    prepare_demo_home(office.home, THROUGH)
    office.publish(THROUGH.id, acknowledge=None)
    prepare_demo_home(office.home, THROUGH)
    assert not office.home.published.exists()
    office.register("real")
    with pytest.raises(RefusalError, match="did not make"):
        prepare_demo_home(office.home, THROUGH)


def test_the_demo_leaves_a_real_home_alone(office):
    office.register("real")
    done = office.command("demo")
    assert (done.code, [path.name for path in office.home.root.rglob("*")]) == (
        1,
        ["inbox", "001.csv"],
    )
