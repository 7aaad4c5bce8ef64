"""A run keeps the last run's placed games only where placing them again would give the same."""

from dataclasses import replace

import pytest

from ratingcore.placement import placing
from ratingcore.stages import access, clean
from ratingcore.warehouse import models

GAMES = (("A B 1-0", {"date": "2024-01-13"}), "B A 1-0")
CHANGES = {
    "a later start": lambda office: office.announce(start_date="2024-01-14"),
    "a later end": lambda office: office.announce(end_date="2024-03-03"),
    "rated by round": lambda office: office.announce(rated_by="round"),
    "other results": lambda office: office.report("A B 0-1", "B A 1-0"),
    "fewer games": lambda office: office.report("A B 0-1"),
}


def prepare(office):
    office.open_with(A=1800, B=1800)
    office.play(*GAMES)
    office.play("A B 1/2-1/2", tournament_id="quiet")
    office.play("A B 0-1", tournament_id="league", rated_by="round")
    office.play("B A 0-1", tournament_id="next", start_date="2024-03-02", end_date="2024-03-03")
    office.publish("2024-03")


def placed(office):
    """The tournaments whose games a run keeps, and all that it places."""
    office.load()
    clean.clean(office.home)
    with access.warehouse(office.home) as connection:
        kept = connection.sql("from working.games semi join working.kept_reports using (report_id)")
        return {each for (each,) in kept.select("tournament_id").fetchall()}, [
            connection.sql(f"from working.{table} order by all").fetchall()
            for table in ("games", "tournaments")
        ]


def placed_afresh(office):
    with access.warehouse(office.home) as connection:
        placing.forget_placed_games(connection)
    kept, rows = placed(office)
    assert kept == set()
    return rows


def test_only_what_was_published_whole_is_kept(prepared):
    office = prepared(prepare)
    assert placed(office) == ({"T1", "quiet"}, placed_afresh(office))


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_tournament_is_placed_again(prepared, change):
    office = prepared(prepare)
    CHANGES[change](office)
    assert placed(office) == ({"quiet"}, placed_afresh(office))


def test_nothing_is_kept_from_other_models(prepared):
    office = prepared(prepare)
    with access.warehouse(office.home) as connection:
        first, *others = models.recall(connection)
        models.remember(connection, [replace(first, sql="select 1"), *others])
        models.mark_outdated(connection)
    assert placed(office)[0] == set()


def test_a_view_that_has_gone_is_built_again(office):
    office.open_with(A=1800, B=1800)
    office.draft("2024-03")
    with access.warehouse(office.home) as connection:
        connection.execute("drop view placement.placed_games")
    office.play("A B 1-0")
    office.publish("2024-03")
    assert office.ratings("2024-03")["A"] == 1812
