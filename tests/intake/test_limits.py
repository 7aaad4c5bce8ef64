"""Files past a limit are refused, by a process with too little memory and time to read them."""

import json
import os
import struct
import subprocess
import sys

import pytest

from ratingcore.intake import limits
from ratingcore.intake.submission import Kind
from tests.intake.table_files import assert_problems, read, workbook, zipped

GAMES = b"tournament_id,round,white,black,result\nT1,1,A,B,1-0\n"
CAPPED_READER = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from ratingcore.intake.read import read_file
found = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    submission = read_file(path, "2025-03")
    errors = [problem.cause for problem in submission.problems if problem.severity == "error"]
    found[path.name] = [submission.kind, errors, submission.header.tournament_ids]
print(json.dumps(found))
"""


def declaring(package, size):
    """The ZIP of one file, with another unpacked size in its directory."""
    at = package.rindex(b"PK\x01\x02") + 24
    return package[:at] + struct.pack("<I", size) + package[at + 4 :]


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oversized")
    players = "<playerslist>" + "<player><fideid>1</fideid><rating>1500</rating></player>" * 100
    files = {
        "size": GAMES + b"T1,1,A,B,1-0\n" * 30_000 + "T1,1,É,B,1-0\n".encode(),
        "rows": GAMES + b"\n" * limits.MAX_ROWS,
        "line": GAMES + b"x" * 10 * limits.MB,
        "columns": b"member_code,last_name,first_name" + b",x" * limits.MAX_COLUMNS,
        "report": b'[Event "A"]\n[White "B"]\n' + b"\n" * 70_000,
        "packed list": declaring(zipped({"a.xml": players}), limits.MAX_UNPACKED_BYTES + 1),
        "packed workbook": declaring(zipped({"xl/workbook.xml": ""}), limits.MAX_FILE_BYTES),
        "far cell": workbook(a={0: ["round"], 1_000_000: [None] * 16_000 + ["x"]}),
        "nesting": b"<playerslist>" + b"<a>" * 2 * limits.MB,
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    os.truncate(folder / "size", limits.MAX_FILE_BYTES + 1)
    os.truncate(folder / "report", limits.MAX_REPORT_BYTES + 1)
    reader = subprocess.run(
        [sys.executable, "-c", CAPPED_READER, folder],
        env={**os.environ, "POLARS_MAX_THREADS": "2"},
        capture_output=True,
        timeout=300,
        check=False,
    )
    for path in folder.iterdir():
        path.unlink()
    assert reader.returncode == 0, reader.stderr.decode()
    return json.loads(reader.stdout)


@pytest.mark.parametrize(
    ("name", "kind", "words", "tournament_ids"),
    [
        ("size", Kind.RESULTS, "limit is 4,000 MB", ["T1"]),
        ("rows", Kind.RESULTS, "more than 20,000,000 rows", ["T1"]),
        ("line", Kind.RESULTS, "longer than 100,000 bytes", ["T1"]),
        ("columns", Kind.MEMBERS, "more than 250 columns", []),
        ("report", Kind.RESULTS, "limit is 200 MB", []),
        ("packed list", Kind.FOREIGN_RATINGS, "limit is 2,000 MB", []),
        ("packed workbook", Kind.UNKNOWN_TABLE, "limit is 1,000 MB", []),
        ("far cell", Kind.UNKNOWN_TABLE, "more than 30,000,000 cells", []),
        ("nesting", Kind.FOREIGN_RATINGS, "nested too deeply", []),
    ],
)
def test_past_a_limit(refusals, name, kind, words, tournament_ids):
    found_kind, errors, found_ids = refusals[name]
    assert (found_kind, found_ids) == (kind, tournament_ids)
    assert len(errors) == 1, errors
    assert words in errors[0]


def test_a_line_may_be_just_as_long_as_the_limit():
    def with_line_of(length):
        return read(GAMES + b"T1,2,A," + b"B" * (length - 11) + b",1-0\n")

    assert with_line_of(limits.MAX_LINE_BYTES).rows.height == 2
    assert_problems(with_line_of(limits.MAX_LINE_BYTES + 1), ("error", 3, "longer"))


def test_a_table_may_have_just_as_many_rows_as_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    assert read(GAMES + b"T1,2,A,B,1-0\n").rows.height == 2
    assert_problems(read(GAMES + b"T1,2,A,B,1-0\nT1,3,A,B,1-0\n"), ("error", None, "2 rows"))
