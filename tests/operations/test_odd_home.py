"""Every command works in a home with an odd path. The DAGs' own tests use one too."""

import pytest

from tests import compiled_dbt
from tests.operations.odd_home import ODD_NAME, move_to_odd_home


def test_every_command_works_and_writes_nothing_beside_the_home(real_office, monkeypatch):
    office = real_office
    move_to_odd_home(office)
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    root = office.home.root

    def succeeds(*command):
        done = office.command(*command)
        assert done.code == 0, (command, done.err)
        return done.out

    succeeds("run")
    # Its path, and the link by which dbt reaches it, are no reason to parse everything again.
    assert "Unable to do partial parsing" not in (office.home.cache / "dbt/dbt.log").read_text()
    compiled_dbt.reuse(monkeypatch)
    succeeds("status")
    succeeds("verify")
    office.home.warehouse.unlink()
    succeeds("rebuild")
    succeeds("simulate", "--rulebook", "amendment-2025")
    succeeds("check", office.home.inbox / "T1.csv")
    for name in ("list.csv", "list.parquet", "list.xlsx"):
        succeeds("export", "2024-03", "--out", root / name)
        assert (root / name).exists()
    succeeds("site", "--out", root / "site")
    assert (root / "site" / "index.html").exists()
    assert "1812" in succeeds("sql", "select max(rating) from rating_history")
    assert [path.name for path in root.parent.iterdir()] == [ODD_NAME]


@pytest.mark.parametrize(
    ("name", "command", "words"),
    [
        ("what?", "run", "the path has a ? in it"),
        ("a\\b", "run", "the path has a \\ in it"),
        ("what?", "up", "the path has a ? in it"),
        ("${PATH}", "up", "Airflow would read a variable"),
    ],
)
def test_a_path_that_a_tool_cannot_take_is_refused_before_anything_is_written(
    office, monkeypatch, name, command, words
):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # `up` would take over Ctrl-C
    move_to_odd_home(office, name)
    office.open_with(A=1800, B=1800)
    before = sorted(office.home.root.parent.rglob("*"))
    done = office.command(command)
    assert done.code == 1
    assert words in done.err
    assert sorted(office.home.root.parent.rglob("*")) == before
