"""Zoë Quäker is a junior, and is written in every way that a file can name a person."""

import io
import os
from zipfile import ZipFile

import duckdb
import polars as pl
import pytest

from ratingcore.api import Office
from ratingcore.erasure import erase, person
from ratingcore.ingestion.receipts import Receipt
from ratingcore.publish import erasure
from ratingcore.warehouse import journal
from tests.intake.report_files import player_line, trf
from tests.intake.table_files import workbook

TRACES = ("quäker", "quaeker", "quaker", "qäker", "vormals", "2008-04-17", "17.04.2008", "1377777")
MARCH = {"start_date": "2024-03-16", "end_date": "2024-03-17"}
REGISTER = ["member_code", "last_name", "first_name", "birth_date", "fide_id", "phone"]


def guest(name, **more):
    return {"black_code": "", "black_name": name, **{f"black_{k}": v for k, v in more.items()}}


def with_zoe(office):
    inbox = office.home.inbox
    office.open_with(A=1800, B=1800, C=1700)
    office.register("Z", last_name="Vormals", first_name="Zoë", birth_date="2008-04-17")
    office.load()
    rows = [REGISTER, ["Z", "Quäker", "Zoë", "17.04.2008", 1377777, "079"]]
    rounds = [
        ["tournament_id", "round", "white_code", "black_code", "result"],
        ["T0", 1, "B", "C", "1-0"],
    ]
    (inbox / "register.xlsx").write_bytes(workbook(members=rows, games=rounds))
    office.announce("T0")
    player = (
        "<player><fideid>1377777</fideid><name>Quaeker, Zoe</name><rating>1600</rating></player>"
    )
    (inbox / "standard_jan24frl.xml").write_text(f"<playerslist>{player}</playerslist>")
    office.play(
        "A Z 0-1",
        ("B - 1-0", guest("ZOE QUAEKER", birth_year=2008)),
        ("C - 1-0", guest("Qäker, Zoë", fide_id=1377777)),
        ("A - 1-0", guest("Quäker Z.")),
        arbiter="Zoë Quäker",
    )
    office.publish("2024-03")
    office.decide(
        "D1",
        "link",
        tournament_id="T1",
        member_code="Z",
        value="Quäker Z.",
        reason="Zoë Quäker (17.04.2008) wrote",
    )
    office.announce("T2", **MARCH)
    players = (
        player_line(1, "Vormals, Zoë", "2 w 1", birth="2008/04/17"),
        player_line(2, "LastA, FirstA", "1 b 0"),
    )
    with ZipFile(inbox / "march.zip", "w") as package:
        package.writestr("T2.trf", trf(*players, header=["012 Open"]).encode("cp1252"))
    office.decide("D2", "link", tournament_id="T2", member_code="A", value="LastA, FirstA")
    (inbox / "Zoe Quaeker.txt").write_text("Dear office, I am Zoë Quäker.")
    receipt = Receipt(
        "000001-a",
        "olga",
        "2024-04-01T09:00:00+02:00",
        "sanction",
        "T2",
        {"opponent": "Quäker, Zoë"},
    )
    Office(office.home).hand_in(receipt, {})
    office.publish("2024-05")


def texts_of(path):
    if path.suffix == ".duckdb":
        with duckdb.connect(path, read_only=True) as connection:
            tables = connection.sql(
                "select schema_name, table_name from duckdb_tables()"
            ).fetchall()
            yield from (str(connection.sql(f'from {s}."{t}"').fetchall()) for s, t in tables)
    contents = [path.read_bytes()]
    if contents[0].startswith(b"PK"):
        with ZipFile(path) as package:
            contents += map(package.read, package.namelist())
    for content in contents:
        if content.startswith(b"PAR1"):
            content = (
                pl.read_parquet(io.BytesIO(content))
                .select(pl.exclude(pl.List(pl.Date)))
                .write_csv()
                .encode()
            )
        yield from (content.decode(encoding, "replace") for encoding in ("utf-8", "cp1252"))


def naming(home):
    paths = [
        path
        for path in home.root.rglob("*")
        if path.is_file() and home.published not in path.parents
    ]
    return {
        path.relative_to(home.root)
        for path in paths
        if any(trace in text for text in map(str.lower, texts_of(path)) for trace in TRACES)
    }


def ratings(office):
    ledger = "select list_id, member_code, kind, points, k from rating_ledger order by all"
    return office.rows("from rating_history order by all"), office.rows(ledger)


def test_a_person_is_erased_and_every_rating_stays(prepared):
    office = prepared(with_zoe)
    before = ratings(office)
    assert office.rows("select distinct k_reason from rating_history where member_code = 'Z'") == [
        ("junior",)
    ]
    assert {path.parts[0] for path in naming(office.home)} >= {"archive", "releases", "reports"}
    refused = office.command("erase", "zoe quaeker")
    assert (refused.code, "Quäker, Zoë (2008), member Z" in refused.out) == (1, True)

    done = office.command("erase", "zoe quaeker", "--yes")
    assert done.code == 0, done.err
    left = naming(office.home)
    assert {path.parts[0] for path in left} == {"inbox"}
    assert [path for path in left if str(path) not in done.out] == []
    assert ratings(office) == before
    assert office.rows("select count(*) from games where black_member_code = 'Z'") == [(4,)]
    assert journal.latest(office.home, "erased")["members"] == ["Z"]

    # The office takes out what was named, and goes on.
    for path in left:
        (office.home.root / path).unlink()
    office.publish("2024-07")
    assert office.ratings("2024-07") == office.ratings("2024-05")
    assert office.command("verify").code == 0
    office.home.warehouse.unlink()
    assert office.command("rebuild").code == 0


def test_an_erasure_that_is_cut_off_is_finished_by_the_next_writer(prepared, monkeypatch):
    office = prepared(with_zoe)
    before, finish = ratings(office), erasure.finish
    with monkeypatch.context() as patch:
        patch.setattr(
            erasure, "finish", lambda home: erasure.staged(home).root.exists() and _interrupt()
        )
        with pytest.raises(KeyboardInterrupt):
            erase.erase(office.home, "Z")

    # Each further try gets one step on.
    for _ in range(1000):
        left = iter(range(1))
        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                real = getattr(os, name)
                patch.setattr(
                    os,
                    name,
                    lambda *a, real=real, left=left: (
                        _interrupt() if next(left, None) is None else real(*a)
                    ),
                )
            try:
                finish(office.home)
                break
            except KeyboardInterrupt:
                continue
    (office.home.inbox / "Zoe Quaeker.txt").unlink()
    office.load()
    assert ratings(office) == before
    assert [path for path in naming(office.home) if path.parts[0] != "inbox"] == []
    assert office.command("verify").code == 0


def _interrupt():
    raise KeyboardInterrupt


def test_nothing_is_erased_if_a_rating_would_change(prepared, monkeypatch):
    office = prepared(with_zoe)
    published = office.published_bytes()
    monkeypatch.setattr(person, "_least_telling_birth_date", lambda *given: person._LONG_AGO)
    assert "list 2024-03 would come out otherwise" in office.command("erase", "Z", "--yes").err
    assert office.published_bytes() == published
    assert not erasure.staged(office.home).root.exists()
    assert not journal.latest(office.home, "erased")
