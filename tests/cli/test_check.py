import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from ratingcore.cli.check import check
from ratingcore.intake import isolation
from tests.intake import faulty_readers
from tests.intake.report_files import HEADER, one_game_trf, pgn_game
from tests.shared_files import SHARED, needs_shared


@pytest.fixture
def run_check(tmp_path):
    app = typer.Typer()
    app.command()(check)

    def run(content, *options):
        file = tmp_path / "sent.txt"
        file.write_text(content, encoding="utf-8", newline="")
        return CliRunner().invoke(app, [str(file), *options], catch_exceptions=False)

    return run


def test_json_has_the_facts_of_a_results_file(run_check):
    done = run_check(one_game_trf(header=(*HEADER, "122 90+30")), "--format", "json")
    expected = {
        "outcome": "read",
        "kind": "results",
        "format": "trf",
        "players": 2,
        "games": 1,
        "forfeits": 0,
        "start_date": "2025-03-01",
        "end_date": "2025-03-02",
        "minutes_to_move_60": 240,
        "problems": [],
    }
    assert done.exit_code == 0
    assert expected.items() <= json.loads(done.stdout).items()


def test_a_refused_file_exits_1_with_every_problem(run_check):
    text = pgn_game("1. e4 e5 0-1", WhiteElo="high")
    done = run_check(text, "--format", "json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["outcome"], report["games"]) == (1, "refused", None)
    assert [(one["severity"], one["line"]) for one in report["problems"]] == [
        ("error", 6),
        ("warning", 7),
    ]
    shown = run_check(text)
    assert shown.exit_code == 1
    assert "error, line 6: " in shown.stdout
    assert all(
        one[part] in shown.stdout for one in report["problems"] for part in ("cause", "remedy")
    )


def test_a_warning_refuses_nothing(run_check):
    done = run_check(pgn_game() * 2)
    assert done.exit_code == 0
    assert "warning, line 10: " in done.stdout


def test_a_results_table_is_counted(run_check):
    table = "round,white_code,black_code,result\n1,11,12,1-0\n2,13,11,+/-\n"
    report = json.loads(run_check(table, "--format", "json").stdout)
    assert (report["players"], report["games"], report["forfeits"]) == (3, 1, 1)
    assert report["start_date"] is None


def test_any_other_table_is_checked_too(run_check):
    table = "member_code,last_name,first_name\n11,Alpha,Anna\n"
    report = json.loads(run_check(table, "--format", "json").stdout)
    assert (report["kind"], report["rows"], report["games"]) == ("members", 1, None)


def test_a_file_of_no_known_kind_is_refused(run_check):
    done = run_check("%PDF-1.7")
    assert done.exit_code == 1
    assert "PDF" in done.stdout


def test_the_files_text_is_shown_and_never_obeyed(run_check):
    assert "[/red] [bold]Open" in run_check(pgn_game(Event="[/red] [bold]Open")).stdout
    shown = run_check(pgn_game(Event="Open\x1b]0;title\x07\u202e")).stdout
    assert "]0;title \\u202e" in shown
    assert shown.replace("\n", "").isprintable()


def test_check_loads_none_of_the_slow_libraries_and_writes_nothing(tmp_path):
    (tmp_path / "open.trf").write_text(one_game_trf())
    script = (
        "import sys, pathlib; from ratingcore.cli.check import check;"
        "check(pathlib.Path('open.trf')); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "polars" in loaded
    assert not loaded & {"dbt", "great_expectations", "airflow", "pandas"}
    assert [path.name for path in tmp_path.iterdir()] == ["open.trf"]


@needs_shared
@pytest.mark.parametrize(
    "command", [["check"], ["announce"], ["start-list", "--first-round", "2025-03-01"]]
)
def test_every_command_refuses_a_workbook_that_would_fill_the_memory(command, tmp_path):
    file = SHARED / "samples/faults/far_cell.xlsx"
    main = [sys.executable, "-c", "from ratingcore.cli import main; main()"]
    done = subprocess.run(
        [*main, *command, file], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert "30,000,000 cells" in done.stdout + done.stderr


def test_a_file_that_stops_its_reader_is_reported_as_refused(run_check, monkeypatch):
    monkeypatch.setattr(isolation, "read_file", faulty_readers.abort)
    done = run_check(one_game_trf())
    assert done.exit_code == 1
    assert "The reader crashed on this file" in done.stdout
