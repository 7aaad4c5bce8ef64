from datetime import date
from xml.etree import ElementTree

import pytest

from ratingcore.errors import RefusalError
from ratingcore.intake import fide_list
from ratingcore.intake.fide_players import PLAYERS, read_fide_players
from ratingcore.intake.submission import Kind
from tests.intake.table_files import ALL_SERIES, SWISS, accepted, assert_problems, read, zipped
from tests.shared_files import SHARED, needs_shared

FIDE_SERIES = ("fide", "fide_rapid", "fide_blitz")
PERSON = ("fide_id", "name", "federation", "sex", "birth_year", "title", "is_inactive")
NONE = ("", "", "")


def figures(*series):
    return [f"{one}_{figure}" for one in series for figure in ("rating", "games", "k")]


def line(fide_id, name, *ratings, fed="SUI", sex="M", titles=NONE, born="1970", flag=""):
    """Each of `ratings` is a rating, its games and its K."""
    numbers = "".join(f"{rating:<6}{games:<4}{k:<3}" for rating, games, k in ratings)
    title, womens, others = titles
    person = f"{fide_id:<15}{name:<61}{fed:<4}{sex:<4}{title:<5}{womens:<5}{others:<19}"
    return f"{person}{numbers}{born:<6}{flag:<4}\r\n"


def text_list(headings, *lines):
    titles = ("Tit", "WTit", "OTit")
    words = {"fed": "Fed", "sex": "Sex", "titles": titles, "born": "B-day", "flag": "Flag"}
    return line("ID Number", "Name", *headings, **words) + "".join(lines)


def combined(*lines):
    headings = [("SRtng", "SGm", "SK"), ("RRtng", "RGm", "Rk"), ("BRtng", "BGm", "BK")]
    return text_list(headings, *lines)


def xml(*players):
    rows = ("".join(f"<{tag}>{text}</{tag}>" for tag, text in one.items()) for one in players)
    return (
        "<playerslist>\n" + "".join(f"<player>{row}</player>\n" for row in rows) + "</playerslist>"
    )


SINGLE = text_list([("MAR25", "Gms", "K")], line(11, "Alpha, Anna", (1946, 7, 20)))
SINGLE_XML = xml({"fideid": 11, "name": "Alpha, Anna", "rating": 1946, "games": 7, "k": 20})
ANNA = {"sex": "F", "titles": ("", "WFM", ""), "born": "1990", "flag": "wi"}
COMBINED = combined(
    line(11, "Alpha, Anna", (1946, 7, 20), NONE, (2001, 112, 40), **ANNA),
    line(12, "Beta", NONE, (1500, 0, 40), NONE, fed="GER", born="0000"),
)
COMBINED_XML = xml(
    {"fideid": 11, "name": "Alpha,\xa0Anna", "country": "SUI", "sex": "F", "w_title": "WFM"}
    | {"rating": 1946, "games": 7, "k": 20, "rapid_rating": 0, "rapid_games": 0, "rapid_k": 0}
    | {"blitz_rating": 2001, "blitz_games": 112, "blitz_k": 40, "birthday": 1990, "flag": "wi"},
    {"fideid": 12, "name": "Beta", "country": "GER", "sex": "M", "rating": ""}
    | {"rapid_rating": 1500, "rapid_games": 0, "rapid_k": 40, "birthday": ""},
)


@pytest.fixture
def read_list(tmp_path):
    def read_list(content, name="players_list_2025-03"):
        path = tmp_path / "archived"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        listed = read_fide_players(path, name)
        assert listed.players.schema == PLAYERS
        return listed

    return read_list


@pytest.mark.parametrize(
    "content",
    [
        COMBINED,
        "\ufeff" + COMBINED.replace("\r\n", "\n"),
        "\n".join(map(str.rstrip, COMBINED.splitlines())),
        COMBINED_XML,
        zipped({"players_list_foa.txt": COMBINED}),
        zipped({"players_list_xml_foa.xml": COMBINED_XML}),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("block_size", [400, 10_000])
def test_the_combined_list_feeds_three_series(read_list, monkeypatch, block_size, content):
    monkeypatch.setattr(fide_list, "BLOCK_SIZE", block_size)
    listed = read_list(content)
    assert (listed.series, listed.month) == (FIDE_SERIES, date(2025, 3, 1))
    assert listed.players.select(PERSON).rows() == [
        (11, "Alpha, Anna", "SUI", "f", 1990, "WFM", True),
        (12, "Beta", "GER", "m", None, None, False),
    ]
    assert listed.players.select(figures(*FIDE_SERIES)).rows() == [
        (1946, 7, 20, None, None, None, 2001, 112, 40),
        (None, None, None, 1500, 0, 40, None, None, None),
    ]


@pytest.mark.parametrize("content", [SINGLE, SINGLE_XML], ids=["text", "xml"])
@pytest.mark.parametrize(
    ("name", "series"),
    [
        ("standard_mar25frl.txt", "fide"),
        ("RapidMar25.txt", "fide_rapid"),
        ("blitz 2025-03 (1)", "fide_blitz"),
    ],
)
def test_a_single_list_feeds_the_series_that_it_names(read_list, content, name, series):
    listed = read_list(content, name)
    assert (listed.series, listed.month) == ((series,), date(2025, 3, 1))
    assert listed.players.select(figures(series)).rows() == [(1946, 7, 20)]
    others = figures(*(one for one in FIDE_SERIES if one != series))
    assert listed.players.select(others).rows() == [(None,) * 6]
    standard = [1946] if series == "fide" else []
    assert accepted(content, "rating", name=name, series=ALL_SERIES) == standard


@pytest.mark.parametrize("content", [SINGLE, SINGLE_XML], ids=["text", "xml"])
@pytest.mark.parametrize(
    ("name", "words"), [("2025-03", "Neither"), ("standard or rapid 2025-03", "only one kind")]
)
def test_the_kind_of_a_single_list_is_not_guessed(read_list, content, name, words):
    submission = read(content, name, series=("fse", "fide"))
    assert submission.kind == Kind.FOREIGN_RATINGS
    assert_problems(submission, ("error", None, words))
    listed = read_list(content, name)
    assert listed.series == ()
    assert listed.players.select(figures(*FIDE_SERIES)).rows() == [(None,) * 9]


@pytest.mark.parametrize(("format_version", "series"), [(2, SWISS), (1, ALL_SERIES)])
def test_without_a_fide_series_a_single_list_is_standard(format_version, series):
    home = {"format_version": format_version, "series": series}
    assert accepted(SINGLE, "rating", name="list.txt", **home) == [1946]
    assert_problems(read(SINGLE, "rapid.txt", **home), ("error", None, "only standard ratings"))


def test_a_list_of_a_series_that_the_home_lacks_is_refused():
    submission = read(SINGLE, "blitz_mar25frl.txt", series=("fide", "fide_rapid"))
    assert_problems(submission, ("error", None, "no series fide_blitz"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Müller-Zürcher, Zoé", "Ééé Üüü, Ààà", "N" * 65, "Plain"])
@pytest.mark.parametrize("others", ["", "LSI,FI,SI,SLI,DI,NA,IO"])
def test_long_names_and_titles_shift_no_figure(read_list, encoding, name, others):
    titles = ("IM", "WGM", others)
    content = combined(
        line(1, name, (2401, 1, 10), (2302, 2, 20), (2203, 3, 40), titles=titles, flag="i"),
        line(2, name, NONE, (2302, 2, 20), NONE, titles=titles),
        line(3, name, NONE, NONE, NONE, titles=titles),
    )
    players = read_list(content.encode(encoding)).players
    assert players.select(PERSON).rows() == [
        (fide_id, name, "SUI", "m", 1970, "IM", fide_id == 1) for fide_id in (1, 2, 3)
    ]
    assert players.select(figures(*FIDE_SERIES)).rows() == [
        (2401, 1, 10, 2302, 2, 20, 2203, 3, 40),
        (None, None, None, 2302, 2, 20, None, None, None),
        (None,) * 9,
    ]


def test_the_last_row_of_an_id_counts(read_list):
    listed = read_list(SINGLE + line(11, "Alpha, Anna", (1950, 8, 20)), "standard")
    assert listed.players.select("fide_id", "fide_rating").rows() == [(11, 1950)]


@pytest.mark.parametrize(
    "content",
    ["", "a,b\n1,2\n", COMBINED_XML[:-9], zipped({"a.txt": "b"}), zipped({"a": COMBINED})[:-30]],
    ids=range(5),
)
def test_what_is_no_whole_list_is_refused(read_list, content):
    with pytest.raises(RefusalError, match=r"(?s)^list\.zip: .*damaged.*Download"):
        read_list(content, "list.zip")


@needs_shared
@pytest.mark.parametrize(
    ("name", "columns"),
    [
        (
            "fide_players_xdurana.txt",
            dict(zip(FIDE_SERIES, ("SRtng", "RRtng", "BRtng"), strict=True)),
        ),
        ("fide_rapid_mar2014_extract.txt", {"fide_rapid": "mar14"}),
    ],
)
def test_real_text_lists_agree_with_their_columns(name, columns):
    path = SHARED / "samples/fide-lists" / name
    header, *lines = path.read_text(encoding="utf-8").splitlines()

    def cut(row, heading, width, offset=0):
        return row[header.index(heading) + offset :][:width].strip()

    def numbers(row, heading):
        cells = cut(row, heading, 5), cut(row, heading, 3, 6), cut(row, heading, 2, 10)
        return map(int, cells) if cells[0].strip("0") else (None,) * 3

    listed = read_fide_players(path, name)
    assert listed.series == tuple(columns)
    facts = "fide_id", "federation", "birth_year", "is_inactive"
    assert listed.players.select(*facts, *figures(*columns)).rows() == [
        (
            int(row[:15]),
            cut(row, "Fed", 3),
            int(cut(row, "B-day", 4) or 0) or None,
            "i" in cut(row, "Flag", 2),
            *(number for heading in columns.values() for number in numbers(row, heading)),
        )
        for row in lines
    ]


@needs_shared
def test_a_real_xml_list_agrees_with_another_parser():
    path = SHARED / "samples/fide-lists/fide_players_list_small.xml"
    listed = read_fide_players(path, path.name)
    assert (listed.series, listed.month) == (FIDE_SERIES, None)
    tags = "fideid", "rating", "rapid_rating", "blitz_rating"
    ratings = listed.players.select("fide_id", *(f"{one}_rating" for one in FIDE_SERIES))
    assert ratings.rows() == [
        tuple(int(player.findtext(tag) or 0) or None for tag in tags)
        for player in ElementTree.parse(path).getroot()
    ]
    assert listed.players["name"][2] == "Orr, Mark J L"
