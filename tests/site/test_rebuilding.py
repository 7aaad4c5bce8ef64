"""A build takes pieces over from the one before, and has the same pages as one from nothing."""

import shutil

from ratingcore.site import histories, tournaments
from tests.site.sites import prepare_federation

MAY = {"start_date": "2024-05-18", "end_date": "2024-05-19"}


def build(office, out):
    assert office.command("site", "--out", out).code == 0
    files = (path for path in out.rglob("*") if path.is_file() and path.suffix != ".xlsx")
    return {path.relative_to(out): path.read_bytes() for path in files}


def assert_as_from_nothing(office, out):
    again = build(office, out)
    shutil.rmtree(office.home.cache / "site")
    assert again == build(office, out)
    return again


def test_only_the_new_list_is_rendered(prepared, tmp_path, monkeypatch):
    office = prepared(prepare_federation)
    build(office, tmp_path / "site")
    office.play("A1 7231 1-0", tournament_id="may", **MAY)
    office.publish("2024-07")
    rendered = set()

    def noting(function, name_of):
        return lambda writer, it, *more: rendered.add(name_of(it)) or function(writer, it, *more)

    with monkeypatch.context() as patch:
        patch.setattr(histories, "_told_anew", noting(histories._told_anew, lambda it: it.list_id))
        patch.setattr(
            tournaments, "_told", noting(tournaments._told, lambda it: it["tournament_id"])
        )
        build(office, tmp_path / "site")
    assert rendered == {"2024-07", "may"}
    assert_as_from_nothing(office, tmp_path / "site")


def test_whatever_changes_in_the_past_is_shown(prepared, tmp_path):
    office, out = prepared(prepare_federation), tmp_path / "site"
    build(office, out)
    office.decide("D2", "suppress", member_code="A1")
    office.send([{"member_code": "B3", "last_name": "Neu", "first_name": "Theo"}])
    office.announce("robin", name="Winter robin")
    office.publish("2024-05")
    pages = b"".join(assert_as_from_nothing(office, out).values()).decode(errors="replace")
    assert "Åberg" not in pages
    assert "Round robin" not in pages

    office.decide("D3", "exclude", tournament_id="match")
    office.decide("D4", "deduct", member_code="A3", value=5)
    office.register("7231", last_name="Rueegg", first_name="Urs", member_until="2024-12-31")
    office.publish("2024-07")
    assert_as_from_nothing(office, out)

    # With no new release
    office.today = "2025-01-01"
    assert b"Rueegg, Urs" not in b"".join(assert_as_from_nothing(office, out).values())


def test_a_damaged_cache_only_costs_time(prepared, tmp_path):
    office = prepared(prepare_federation)
    first = build(office, tmp_path / "site")
    (cached,) = (office.home.cache / "site").iterdir()
    cached.write_bytes(cached.read_bytes()[:500])
    assert build(office, tmp_path / "site") == first
