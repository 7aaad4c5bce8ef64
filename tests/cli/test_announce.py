import csv
import io
from datetime import date

import pytest
import typer
from typer.testing import CliRunner

from ratingcore.cli.announce import announce
from ratingcore.intake.read import read_file
from tests.intake.report_files import HEADER, one_game_trf, pgn_game


@pytest.fixture
def run_announce(tmp_path):
    app = typer.Typer()
    app.command()(announce)

    def run(files):
        for name, content in files.items():
            (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        paths = [str(tmp_path / name) for name in files]
        done = CliRunner().invoke(app, paths, catch_exceptions=False)
        return done, list(csv.DictReader(io.StringIO(done.stdout)))

    return run


def load_once_announced(rows, folder):
    with (folder / "drafted.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows({**row, "announced_on": "2025-01-15"} for row in rows)
    read = read_file(folder / "drafted.csv")
    assert (read.kind, read.is_refused) == ("tournaments", False), read.problems
    return read.rows.to_dicts()


def test_a_draft_loads_once_it_is_filled_in(run_announce, tmp_path):
    header = (*HEADER, "092 Swiss", "122 40/90+30, 30+30", "182 Vega")
    done, rows = run_announce({"olten.trf": one_game_trf(header=header)})
    assert done.exit_code == 0
    assert done.stderr == "olten: Fill in announced_on, director (who is billed).\n"
    (loaded,) = load_once_announced(rows, tmp_path)
    expected = {
        "tournament_id": "olten",
        "name": "Olten Open",
        "start_date": date(2025, 3, 1),
        "end_date": date(2025, 3, 2),
        "minutes_to_move_60": 300,
        "system": "swiss",
        "software": "Vega",
        "results_file": "olten.trf",
    }
    assert expected.items() <= loaded.items()


def test_what_the_file_does_not_say_is_left_to_fill(run_announce):
    done, (row,) = run_announce({"olten.trf": one_game_trf(header=["122 Standard"])})
    assert (row["name"], row["start_date"], row["minutes_to_move_60"]) == ("", "", "")
    for column in ("name", "start_date", "end_date", "minutes_to_move_60", "software"):
        assert column in done.stderr.splitlines()[-1]


def test_minutes_are_written_where_the_text_alone_would_not_give_them(run_announce):
    _, (row,) = run_announce({"blitz.pgn": pgn_game(TimeControl="180+2")})
    assert row["minutes_to_move_60"] == "10"


def test_a_clock_that_may_be_minutes_or_seconds_is_left_to_fill(run_announce):
    done, (row,) = run_announce({"bullet.pgn": pgn_game(TimeControl="120+1")})
    assert (row["time_control"], row["minutes_to_move_60"]) == ("", "")
    assert "time_control" in done.stderr.splitlines()[-1]


def test_a_team_swiss_is_drafted_as_swiss_and_asked_for_its_program(run_announce):
    done, (row,) = run_announce({"cup.trf": one_game_trf(header=["092 Team Swiss System"])})
    assert row["system"] == "swiss"
    assert "software" in done.stderr


def test_a_formula_stays_text(run_announce):
    _, (row,) = run_announce({"olten.pgn": pgn_game(Event="=1+1")})
    assert row["name"] == "'=1+1"


def test_guarded_text_loads_as_it_was(run_announce, tmp_path):
    _, rows = run_announce({"-a.pgn": pgn_game(Event="=1+1", TimeControl="5400+30")})
    (loaded,) = load_once_announced(rows, tmp_path)
    assert (loaded["name"], loaded["results_file"]) == ("=1+1", "-a.pgn")


def test_files_with_one_stem_get_their_own_ids(run_announce):
    _, rows = run_announce({"olten.trf": one_game_trf(), "olten.pgn": pgn_game()})
    assert [row["tournament_id"] for row in rows] == ["olten", "olten-2"]


def test_a_table_gives_a_row_for_each_of_its_tournaments(run_announce):
    table = (
        "tournament_id,round,date,white_code,black_code,result\n"
        "A,1,2025-03-01,11,12,1-0\nA,2,2025-03-02,12,11,1-0\nB,1,2025-04-05,11,12,0-1\n"
    )
    _, rows = run_announce({"spring.csv": table})
    assert [(row["tournament_id"], row["start_date"], row["end_date"]) for row in rows] == [
        ("A", "2025-03-01", "2025-03-02"),
        ("B", "2025-04-05", "2025-04-05"),
    ]


def test_files_that_give_no_row_exit_1_and_hold_up_no_other(run_announce):
    done, rows = run_announce(
        {
            "bad.trf": one_game_trf("2 w 1", "1 b 1"),
            "members.csv": "member_code,last_name,first_name\n11,Alpha,Anna\n",
            "good.pgn": pgn_game(),
        }
    )
    assert done.exit_code == 1
    assert [row["results_file"] for row in rows] == ["good.pgn"]
    assert "bad.trf, line 4: " in done.stderr
    assert "members.csv: No row" in done.stderr
