from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratingcore.intake import fide_list
from ratingcore.intake.read import read_file
from ratingcore.intake.submission import SCHEMAS, Kind
from tests.intake.table_files import accepted, assert_problems, read, zipped
from tests.shared_files import SHARED, needs_shared


def line(fide_id, name, titles, rating, federation="SUI M", rest="0   20 1999  0   20 1970"):
    return f"{fide_id:<15}{name:<61}{federation:<18}{titles:<19}{rating:<6}{rest}\r\n"


def text_list(heading, *lines):
    header = line("ID Number", "Name", "OTit", heading, "Fed Sex Tit  WTit", "Gms K  B-day Flag")
    return header + "".join(lines)


PLAYERS = [line(11, "Alpha, Anna", "", 1946), line(12, "Beta", "", ""), line(13, "", "IA", 0)]
XML = (
    '<?xml version="1.0"?>\n<playerslist>\n'
    "<player><fideid>11</fideid><name>A &amp; B</name><rating>1946</rating></player>\n"
    "<player><fideid>12</fideid><rating/><rapid_rating>1999</rapid_rating></player>\n"
    "</playerslist>"
)
COLUMNS = ("fide_id", "source", "rating", "valid_from")
ANNA = [(11, "FIDE", 1946, date(2025, 3, 1))]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (text_list("MAR25", *PLAYERS), "downloaded_2025-04.txt"),
        (text_list("SRtng", *PLAYERS), "players_list_2025-03.txt"),
        (text_list("SRtng", *PLAYERS), "standard rapid blitz März 2025"),
        (XML, "standard_mar25frl_xml.xml"),
        (zipped({"standard_mar25frl_xml.xml": XML}), "download.zip"),
        (zipped({"players_list_foa.txt": text_list("SRtng", *PLAYERS)}), "202503.zip"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("block_size", [200, 10_000])
def test_only_standard_ratings_are_read(monkeypatch, block_size, content, name):
    monkeypatch.setattr(fide_list, "BLOCK_SIZE", block_size)
    assert accepted(content, *COLUMNS, name=name) == ANNA


def test_overflowing_names_and_titles_do_not_shift_the_rating():
    content = text_list(
        "MAR25",
        line(1, "Long", "LSI,FI,SI,SLI,DI,NA,IO", 1901),
        line(2, "Long", "LSI,FI,SI,SLI,DI,NA,IO", ""),
        line(3, "Müller-Zürcher, Zoé", "", 1903),
        line(4, "N" * 65, "", 1904),
        line(5, "Müller-Zürcher, Zoé", "", ""),
    )
    assert accepted(content, "line", "rating") == [(2, 1901), (4, 1903), (5, 1904)]


@pytest.mark.parametrize(
    ("content", "name", "at", "words"),
    [
        (text_list("MAR25", *PLAYERS), "blitz_mar25frl.txt", None, "blitz list"),
        (zipped({"rapid_mar25frl.txt": text_list("MAR25", *PLAYERS)}), "a", None, "rapid list"),
        (text_list("MAR14", *PLAYERS), "renamed.txt", None, "rapid or blitz"),
        (text_list("MAR25", *PLAYERS)[:-30], "a", 4, "cut off"),
        (text_list("MAR25", line("1x", "A", "", 1500), *PLAYERS), "a", 2, "not a FIDE id"),
        (text_list("MAR25"), "a", None, "no player"),
        (XML[:-5], "2025-03", 5, "damaged"),
        (
            XML.replace("<playerslist>", '<!DOCTYPE p [<!ENTITY e "1">]><playerslist>'),
            "2025-03",
            None,
            "entities",
        ),
    ],
    ids=range(8),
)
def test_refusals(content, name, at, words):
    submission = read(content, name)
    assert submission.kind == Kind.FOREIGN_RATINGS
    assert_problems(submission, ("error", at, words))


@settings(max_examples=80)
@given(
    st.sampled_from([XML.encode(), text_list("MAR25", *PLAYERS).encode(), zipped({"a": XML})]),
    st.floats(0, 1),
    st.binary(max_size=3),
)
def test_a_damaged_list_is_read_or_refused(content, share, filling):
    at = int(share * len(content))
    submission = read(content[:at] + filling + content[at + 2 :], "2025-03")
    assert submission.is_refused or submission.rows.schema == SCHEMAS[submission.kind]


@needs_shared
def test_real_lists():
    def ratings(name):
        rows = read_file(SHARED / "samples" / name, "2025-03").rows
        return dict(rows.select("fide_id", "rating").rows())

    combined = SHARED / "samples/fide-lists/fide_players_xdurana.txt"
    lines = combined.read_text(encoding="utf-8").splitlines()[1:]
    by_column = {int(row[:15]): int(row[113:118]) for row in lines if row[113:118].strip(" 0")}
    assert ratings(combined) == by_column
    assert ratings("fide-lists/fide_players_list_small.xml")[13401319] == 2729
    assert ratings("faults/fide_list_overflow.txt") == {9900001: 1946, 9900002: 1946}
    rapid = read_file(SHARED / "samples/fide-lists/fide_rapid_mar2014_extract.txt")
    assert_problems(rapid, ("error", None, "only standard ratings count"))


def test_a_list_that_names_no_month_holds_from_the_month_of_its_loading(office):
    content = text_list("SRtng", line(1300001, "Muster, Anna", "", 1901))
    assert_problems(read(content, "players_list.txt"), ("warning", None, "month of its loading"))
    office.open_with(A=1800)
    office.register("N", fide_id=1300001)
    (office.home.inbox / "players_list.txt").write_text(content)
    office.publish("2024-03")
    office.publish("2024-05")
    assert (office.points("2024-03", "entry"), office.points("2024-05", "entry")) == (
        {},
        {"N": 1901},
    )


@pytest.mark.parametrize(
    ("content", "players"),
    [
        (text_list("MAR25", *PLAYERS), [(3, 12), (4, 13)]),
        (XML, [(4, 12)]),
        (text_list("MAR25", PLAYERS[0]), []),
        # Rated elsewhere in the list, shown twice, and with no id that can be read.
        (
            text_list("MAR25", *PLAYERS, *(line(one, "A", "", "") for one in (11, 13, "1x", 0))),
            [(3, 12), (6, 13)],
        ),
    ],
    ids=range(4),
)
def test_unrated_players_are_told_apart_from_the_rated(content, players):
    submission = read(content, "standard_mar25frl")
    assert (submission.rows.select(COLUMNS).rows(), submission.problems) == (ANNA, ())
    assert submission.unrated.schema == SCHEMAS[Kind.FOREIGN_RATINGS]
    assert submission.unrated.rows() == [
        (at, None, fide_id, "FIDE", None, date(2025, 3, 1)) for at, fide_id in players
    ]
    assert read(content, "standard_mar25frl", format_version=1).unrated.is_empty()
