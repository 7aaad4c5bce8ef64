"""A run matches and places only what is new, and has the same rows as if it had done all."""

from itertools import count
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.lists import RatingList
from ratingcore.placement import placing
from ratingcore.publish import release
from ratingcore.stages import access, clean, pipeline
from ratingcore.warehouse import kept, models
from tests.history.changing_office import MARCH
from tests.machine import IS_THOROUGH
from tests.office import Office

SEASON = {"rated_by": "round", "end_date": "2024-12-15"}
PLACED = ("report_verdicts", "replaced_games", "current_reports", "games", "tournaments", "pending")
EVERY_RIVAL = "select report_id from deliveries where has_rivals"
_numbers = count(1)


def named(name, **columns):
    """Black, as a table with no codes writes a player."""
    return {"black_code": "", "black_name": name} | {f"black_{k}": v for k, v in columns.items()}


def member(office, code, last_name, first_name, **columns):
    office.send(
        [{"member_code": code, "last_name": last_name, "first_name": first_name, **columns}]
    )


def decide(office, action, **columns):
    office.decide(f"D{next(_numbers)}", action, **columns)


def league_round(office, number, day, *games, **columns):
    rows = ((game, {"round": number, "date": day, **columns}) for game in games)
    office.report(*rows, tournament_id="league", name=f"league-{next(_numbers)}.csv")


def prepare(office):
    office.open_with(A=1800, B=1800, C=1800, D=1800)
    member(office, "M", "Muster", "Anna", birth_date="1990-04-17")
    office.play(("A B 1-0", {"date": "2024-01-13"}), "B A 1-0")
    office.play("C D 1/2-1/2", tournament_id="quiet")
    strangers = (
        ("A - 1-0", named("Muster, Anna", birth_year=1990)),
        ("B - 1-0", named("Keler, Beat")),
        ("C - 1-0", named("Rossi, Gina", fide_id=1300001, birth_year=2001)),
        "D N 1-0",
    )
    office.play(*strangers, tournament_id="strangers")
    office.announce("league", **SEASON)
    league_round(office, 1, "2024-01-20", "A B 0-1", "C D 0-1")
    office.play("B A 0-1", tournament_id="next", **MARCH)
    office.publish("2024-03")


def publish_the_next_list(office):
    office.publish(RatingList.parse(release.published(office.home).last_list).shifted(1).id)


def preview(office):
    office.load()
    pipeline.make_draft(office.home, None)


# Each changes one thing that a stamp has to tell of.
STEPS = {
    "a code is registered": lambda o: member(o, "N", "Neu", "Nora"),
    "a likely member joins": lambda o: member(o, "K", "Keller", "Beat"),
    "he is renamed": lambda o: member(o, "K", "Zaugg", "Urs", birth_date="1950-01-01"),
    "a FIDE id is registered": lambda o: member(o, "R", "Rossi", "Gina", fide_id=1300001),
    "it was another": lambda o: member(o, "R", "Rossi", "Gina", fide_id=1300002),
    "a birth date is mended": lambda o: member(o, "M", "Muster", "Anna", birth_date="1991-04-17"),
    "a namesake joins": lambda o: member(o, "M2", "Muster", "Anna", birth_date="1990-01-01"),
    "she is withdrawn": lambda o: decide(o, "withdraw", value="members:M2"),
    "a link everywhere": lambda o: decide(
        o, "link", tournament_id="*", member_code="M", value="Keler, Beat"
    ),
    "a link here": lambda o: decide(
        o, "link", tournament_id="strangers", member_code="B", value="Rossi, Gina"
    ),
    "a new name plays": lambda o: o.report(
        ("B - 0-1", named("Müster, Anna")), tournament_id="next"
    ),
    "a later start": lambda o: o.announce(start_date="2024-01-14"),
    "a later end": lambda o: o.announce(end_date="2024-03-03"),
    "other results": lambda o: o.report("A B 0-1", "B A 1-0"),
    "fewer games": lambda o: o.report("A B 0-1"),
    "they are confirmed": lambda o: decide(o, "confirm", tournament_id="T1"),
    "rated by round": lambda o: o.announce(end_date="2024-03-03", rated_by="round"),
    "a hold": lambda o: o.announce("next", time_control="slow", **MARCH),
    "it is lifted": lambda o: o.announce("next", time_control="100+30", **MARCH),
    "a move": lambda o: decide(o, "move", tournament_id="next", value="2024-09"),
    "a late round": lambda o: league_round(o, 2, "2024-02-17", "A C 1-0", "B D 1-0"),
    "one match": lambda o: league_round(o, 3, "2024-03-02", "A D 1-0", match="1"),
    "the other": lambda o: league_round(o, 3, "2024-03-02", "B C 1-0", match="2"),
    "a board is corrected": lambda o: league_round(o, 1, "2024-01-20", "A M 1-0"),
    "results are withdrawn": lambda o: decide(o, "withdraw", value="results:quiet"),
    "a list": publish_the_next_list,
    "a draft": preview,
}


def rows_of(connection):
    tables = [model.relation for model in models.recall(connection) if model.inputs]
    assert '"matching"."entrants"' in tables
    # A list that an aggregate makes has no order.
    query = """
        select columns(lambda name: name not like 'members_by_%'){} from {} order by all
    """
    lists = ", list_sort(columns('members_by_.*'))"
    return {
        table: connection.sql(query.format(lists * ("identities" in table), table)).fetchall()
        for table in (*tables, *(f"working.{name}" for name in PLACED))
    }


def clean_and_compare(office):
    office.load()
    clean.clean(office.home)
    with access.warehouse(office.home) as connection:
        found = rows_of(connection)
        connection.begin()
        kept.forget(connection)
        connection.execute("delete from working.tournaments; delete from working.pending")
        models.refresh(connection)
        with patch.object(placing, "_RIVALS", EVERY_RIVAL):
            placing.choose_current_reports(connection)
        placing.place_games(connection)
        assert found == rows_of(connection)
        connection.rollback()
    return found


def test_each_kind_of_change_gives_the_rows_of_cleaning_everything(prepared):
    office = prepared(prepare)
    before = clean_and_compare(office)
    for name, step in STEPS.items():
        step(office)
        after = clean_and_compare(office)
        assert after != before or name in ("a list", "a draft"), f"{name} tests nothing"
        before = after


def test_so_does_any_sequence_of_them(prepared, tmp_path_factory, monkeypatch):
    start = prepared(prepare)
    changes = st.lists(st.sampled_from(list(STEPS)), min_size=1, max_size=5)

    @settings(max_examples=40 if IS_THOROUGH else 4)
    @given(st.lists(changes, min_size=2, max_size=4))
    def follow(runs):
        office = Office(start.copy_to(tmp_path_factory.mktemp("kept") / "home"), monkeypatch)
        for steps in runs:
            for name in steps:
                STEPS[name](office)
            clean_and_compare(office)

    follow()


def made_again(office):
    """The tournaments whose entrants, and those whose games, the next run stores anew."""
    marked = {"matching.entrants": "as_written", "working.games": "game_id"}
    with access.warehouse(office.home) as connection:
        for table, column in marked.items():
            connection.execute(f"update {table} set {column} = 0")
    office.load()
    clean.clean(office.home)
    with access.warehouse(office.home) as connection:
        query = "select distinct tournament_id from {} where {} != 0 order by 1"
        return [connection.sql(query.format(*each)).pl()[:, 0].to_list() for each in marked.items()]


@pytest.mark.parametrize(
    ("step", "matched", "placed"),
    [
        (lambda office: member(office, "A", "LastA", "FirstA", club="Bern"), [], ["next"]),
        (STEPS["a code is registered"], ["strangers"], ["next", "strangers"]),
        (STEPS["other results"], ["T1"], ["T1", "next"]),
        (STEPS["a late round"], ["league"], ["league", "next"]),
    ],
)
def test_only_what_is_touched_or_unpublished_is_made_again(prepared, step, matched, placed):
    office = prepared(prepare)
    step(office)
    assert made_again(office) == [matched, placed]


def test_nothing_is_kept_from_other_models(prepared):
    office = prepared(prepare)
    with access.warehouse(office.home) as connection:
        models.mark_outdated(connection)
    assert made_again(office) == [["T1", "league", "next", "quiet", "strangers"]] * 2


@pytest.mark.parametrize("lost", ["view placement.placed_games", "table matching.entrants"])
def test_a_model_that_has_gone_is_built_again(prepared, lost):
    office = prepared(prepare)
    with access.warehouse(office.home) as connection:
        connection.execute(f"drop {lost}")
    clean_and_compare(office)
    assert made_again(office) == [[], ["next"]]
