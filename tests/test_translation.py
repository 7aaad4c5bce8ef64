"""The catalogues against the messages in the source, and against those that real files give."""

import ast
import re
import time
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratingcore.administration.advice import _UNDER_FIDES_RULES, ADVICE
from ratingcore.intake.read import read_file
from ratingcore.intake.tables.decisions import VALUES
from ratingcore.intake.tables.layouts import LAYOUTS
from ratingcore.lists import RatingList
from ratingcore.translation import translate, untranslated
from ratingcore.translation.catalogue import LANGUAGES, SHAPES, entries, groups
from ratingcore.translation.matching import Match, Matcher
from ratingcore.translation.messages import parts
from tests.shared_files import SHARED, needs_shared

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "plugins" / "ratingcore"
MODELS = ROOT / "dbt_project" / "models"
ENTRIES = list(entries())

# Every sentence in a string of these files is taken for a message.
PYTHON = (
    *(f"{folder}/**/*.py" for folder in ("intake", "ingestion", "periods")),
    *(f"{folder}/*.py" for folder in ("stages", "publish", "warehouse", "quality")),
    *(f"administration/{name}.py" for name in ("advice", "candidates", "fide_*", "review")),
    *(f"rating/{name}.py" for name in ("corrections", "decisions", "entries")),
    *("administration/sending.py", "web/background.py", "web/trials.py"),
    *("home.py", "rulebook.py", "through.py", "explanation/search.py"),
)
SQL = ("marts/review/*.sql", "reconciliation/*.sql", "matching/doubts.sql")

GAME = 'the game of player 1 (A) and "B"'
SIDES = 'In round 1, player 1 on line 2 has "2 w 1" and player 2 (B) on line 3 has "1 w 1"'
# What a place of an f-string may hold, by a pattern for its expression. Any other holds a number.
SAMPLES = {
    r"quoted\(.*|cell|header": '"x"',
    r".*\.label": "player 7 (Muster, A.)",
    r"label|game": GAME,
    r"both_sides\(\)": SIDES,
    r"evidence": "By its name this is FIDE's rapid list",
    r"speed": "blitz",
    r"cap": "1,000 MB of memory",
    r"subject": "Unpacked, the ZIP",
    r"(last|complaint)\.cause": "round is empty.",
    r"twins": "'a' and 'b' and 'c'",
    r"form\.what": "a rating",
    r"unit": "a whole number",
    r"wanted": "the member code to keep",
    r"colour": "white",
    r"layout\.title": "opening list",
    r"kinds": "opening list: list_id, rating; member register: member_code",
    r"fault": "player 2 on line 3 has no opponent",
    r"row|scope|old|used|.* if .* else ''|'' if .*": "",
}
# Sentences that are put together, by how they begin in the source, with what they come to.
COMPOSED = {
    "rapid or blitz.": [
        "Neither the content nor the name of this FIDE list says whether it is standard, "
        "rapid or blitz."
    ],
    ", but it holds only": [
        "By its name this FIDE list is rapid and blitz, but it holds only one kind of rating."
    ],
    "has a score that": [
        f"{game} has a score that cannot be rated, such as ½-0, and is left out."
        for game in ("The game", f"T{GAME[1:]}", f"In round 1, {GAME}")
    ],
    "The ⟦kind⟧ ⟦value⟧": [
        f"The {kind} 7 is given to both player 1 and player 2." for kind in ("id", "member code")
    ],
    "The points of": [
        f"The points of player 1 are 1 {how} than the games give." for how in ("more", "less")
    ],
    "The file is ⟦what⟧": ["The file is a PDF, which cannot be read."],
    "The ⟦'workbook'": [
        f"The {what} is damaged, cut off or locked." for what in ("workbook", "ZIP file")
    ],
    "⟦name⟧ is '{cell}', and": [
        "day is '1/2/24', and the file puts the day first in some dates and the month in others."
    ],
    "Write the list's": ["Write the list's year and month, as in 2025-02."],
    "list_id is a date": [
        "list_id is a date, which is read as the list 2025-03 and not as the label 3/25."
    ],
    "The sheet '": [
        f"The sheet 'x' {why}, and is not read."
        for why in ("is hidden", "holds no table of a known kind")
    ],
    "⟦name⟧ cannot be written": ["Open cannot be written as a TRF: it has no players."],
    "⟦home.archive⟧ is older": [
        "archive is older than the rest of the home: its journal lacks release 7."
    ],
    "The replay gives another": ["The replay gives another games of 2025-03 than was published."],
    "The correction of list": [
        "The correction of list 2025-03 is not booked for member 7: "
        "they entered in a later list, which stands."
    ],
    "{} has the {} {}": [
        f"{what} 2030-01-01, and counts for no list before that."
        for what in (
            "Tournament a has the end_date",
            "Decision a has the decided_on",
            "Member 7 has the member_from",
            "A rating in a.csv has the valid_from",
        )
    ],
    "Decision {} ({})": ["Decision D1 (revoke) has no effect: there is no decision D0."],
    "{} may be the results": [
        "a.trf may be the results that b awaits, going by the name and dates and players."
    ],
    "By the present register": [
        "By the present register a participant of a is member 7, but list 2025-03 took them "
        "for a guest."
    ],
    "{} {}, and counts as": [
        f"{who} has a code that is not in the register, and counts as a guest. Likely members: "
        "7, 8. A link decision with the name as written settles it."
        for who in ("A participant", '"Muster, A."')
    ],
    " is on both sides": ["A guest is on both sides of a game in round 1, which is left out."],
    " has {} games": ["Member 7 has 2 games in round 1."],
    "or a game is entered": [
        "If two people share an entry, or a game is entered twice, have the results corrected."
    ],
    "{} {}, so the results": [
        f"a.trf {state}, so the results of a still count as they were before, in a file that "
        "has gone."
        for state in ("is refused", "waits (fewer_games)")
    ],
    "{} To take the earlier": ['Have it mended. To take the earlier ones back: withdraw "a".'],
    "{} gives {:,} of": [
        f"a.csv gives 7 of the 1,200 members another code, name, birth date or FIDE id{more}."
        for more in ("", ", and makes another person of member 7")
    ],
    " To take it back": ['To take it back: withdraw "members:7" and revoke "D1".'],
}

# What the source can also come to, beside the one rendering that SAMPLES gives.
VARIANTS = (
    "The tournament cannot be written as a TRF: it has no players.",
    "a FIDE id for A; B and 3 more",
    "a birth year for A",
    "linked once before",
    "linked 2 times before",
    "The file is an ODS or XLSB table.",
    "The file is a workbook in the old XLS format, or locked with a password.",
    "The game has no White and no Black tag.",
    'The file holds 3 events ("a", "b" and more), and all its games count as one tournament.',
    'In round 1, player 1 has "9 w 1", but the file has no player 9.',
    "The time control gives 120 minutes to move 60 in 222, which is used, but 90 in 122.",
    "archive is older than the rest of the home: its journal lacks the warehouse's last load.",
    "Nothing to publish: no opening list or announced tournament is loaded up to list 2025-03.",
    "a is damaged: its name or its files are not those of its receipt.",
    "The journal is damaged at a: an entry before it is missing.",
    "The journal is damaged at a: it has changed since it was written.",
    "day is '1/2/24', and nothing in the file tells whether the day or the month comes first.",
    "list_id is 2025-03, unlike in the first row of its series.",
    "An opening is one list: give every row of a series the same list_id.",
    "List 2025-03 is not due for another 1 days.",
)


def python_texts(node):
    """Each string but docstrings and programmers' errors, with an f-string's places marked."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(
            part.value if isinstance(part, ast.Constant) else f"⟦{ast.unparse(part.value)}⟧"
            for part in node.values
        )
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)) and not (
        isinstance(node, ast.Call) and getattr(node.func, "id", "") == "ValueError"
    ):
        for child in ast.iter_child_nodes(node):
            yield from python_texts(child)


def sql_texts(path):
    """Each string, joined to the next where only || parts them."""
    code = re.sub(r"--.*|\{#.*?#\}", "", path.read_text(encoding="utf-8"))
    code = re.sub(r"'\s+\|\| '", "", code)
    return [text.replace("''", "'") for text in re.findall(r"'((?:[^']|'')*)'", code)]


@cache
def texts(patterns):
    if patterns is SQL:
        return [text for each in SQL for path in MODELS.glob(each) for text in sql_texts(path)]
    paths = [path for pattern in patterns for path in PACKAGE.glob(pattern)]
    found = [text for path in paths for text in python_texts(ast.parse(path.read_bytes()))]
    return [text for text in found if not text.startswith("\n    ")]  # which is a query


def sentences(patterns):
    for text in texts(patterns):
        for sentence in re.split(r"(?<!Art\.)(?<=\.) (?=[A-Z⟦{])|\n", text):
            if sentence.rstrip().endswith(".") and re.search(r"[a-z] |[ ⟧][a-z]", sentence):
                yield sentence.rstrip()


def renderings(sentence):
    for start, examples in COMPOSED.items():
        if sentence.startswith(start):
            return examples

    def sample(place):
        fitting = (value for key, value in SAMPLES.items() if re.fullmatch(key, place[1] or ""))
        return next(fitting, "7")

    rendered = re.sub(r"\{[^{} ]*\}|⟦(.*?)⟧", sample, sentence)
    return ["7" + rendered if re.match(r" [a-z]", rendered) else rendered]


def lacking(messages):
    return sorted({sentence for message in messages for sentence in untranslated(message)})


def lacking_phrases(phrases, *group_names):
    return [
        phrase
        for phrase in phrases
        if not any(Matcher().phrase(name, re.sub("⟦.*?⟧", "7", phrase)) for name in group_names)
    ]


def problems_of(path):
    return [problem.describe(path.name) for problem in read_file(path).problems]


def descriptions():
    text = "".join(path.read_text("utf-8") for path in (ROOT / "expectations").glob("*.json"))
    return re.findall(r'"description": "(.*)"', text)


def test_each_translation_has_exactly_its_templates_places():
    for _, template in ENTRIES:
        names = sorted(place.name for place in template.places)
        assert len(template.translations) == len(LANGUAGES), template.key
        assert len(set(names)) == len(names), template.key
        assert {place.kind for place in template.places} <= {"", *SHAPES, *groups()}, template.key
        for translation in template.translations:
            fields = [each[1:3] for each in Formatter().parse(translation) if each[1] is not None]
            assert sorted(fields) == [(name, "") for name in names], translation
            assert "ß" not in translation


def test_no_template_is_in_two_catalogues():
    keys = [(group, template.key) for group, template in ENTRIES]
    assert len(set(keys)) == len(keys)


def test_each_catalogue_says_who_translated_it():
    for path in (PACKAGE / "translation").glob("*.toml"):
        assert "translations are a model's" in path.read_text("utf-8").splitlines()[0]


@pytest.mark.parametrize("patterns", [PYTHON, SQL], ids=["python", "sql"])
def test_every_sentence_in_the_source_is_in_a_catalogue(patterns):
    """For a new one, add it there. If it has places for our own words, add to SAMPLES too."""
    found = set(sentences(patterns))
    assert len(found) > 50
    assert sorted(sentence for sentence in found if lacking(renderings(sentence))) == []


def test_the_variants_are_translated():
    assert lacking(VARIANTS) == []


def test_all_advice_is_translated_also_after_its_reason():
    advice = [*ADVICE.items(), *_UNDER_FIDES_RULES.items()]
    assert lacking(text for each in advice for text in (each[1], ": ".join(each))) == []


def test_every_plausibility_check_is_translated_also_where_it_blocks():
    blocks = [f"a_check: expected that {text[0].lower()}{text[1:]}" for text in descriptions()]
    assert blocks
    assert lacking([*descriptions(), *blocks]) == []


def test_the_phrases_of_tables_are_translated():
    forms = [column.form for layout in LAYOUTS.values() for column in layout.columns]
    assert lacking_phrases({form.what for form in forms if hasattr(form, "what")}, "form") == []
    assert lacking_phrases([layout.title for layout in LAYOUTS.values()], "layout") == []
    values = [value.format(named_by=RatingList.NAMED_BY) for value in VALUES.values()]
    assert lacking_phrases(values, "value") == []


def test_the_phrases_of_doubts_lapses_and_evidence_are_translated():
    def phrases(found):
        return [text for text in found if re.fullmatch(r"[a-z1⟦][^\n{]* [^\n{]*[a-z]", text)]

    doubts = phrases(sql_texts(MODELS / "matching/doubts.sql"))
    lapses = phrases(sql_texts(MODELS / "marts/review/review_decisions.sql"))
    lapses += phrases(texts(("rating/decisions.py",)))
    evidence = phrases(texts(("administration/candidates.py",)))
    evidence = [re.sub("linked ⟦.*⟧", "linked once", text) for text in evidence]
    assert min(len(doubts), len(lapses), len(evidence)) > 5
    assert lacking(re.sub("⟦.*?⟧", "7", text) for text in doubts + lapses + evidence) == []


def test_no_entry_is_dead():
    """Each is a rendering's template, or has its longest run of words in the source."""

    def used(found):
        for match in found:
            if isinstance(match, Match):
                yield match.template.key
                yield from used(match.values.values())

    rendered = [
        text for each in (PYTHON, SQL) for one in sentences(each) for text in renderings(one)
    ]
    alive = {key for text in (*rendered, *VARIANTS) for key in used(parts(text))}
    source = "\n".join([*texts(PYTHON), *texts(SQL), *texts(("lists.py",)), *descriptions()])
    dead = [
        template.key
        for _, template in ENTRIES
        if template.key not in alive and template.longest.strip(" .,:\"'()") not in source
    ]
    assert dead == []


@needs_shared
def test_the_problems_of_real_files_are_translated():
    paths = [path for path in (SHARED / "samples").rglob("*") if path.is_file()]
    paths = [path for path in paths if path.parent.name != "expected"]  # which nobody sends
    messages = [message for path in paths for message in problems_of(path)]
    assert len(messages) > 50
    assert lacking(messages) == []


DAMAGED = {
    "empty.csv": b"",
    "scan.pdf": b"%PDF-1.4",
    "cut.xlsx": b"PK\x03\x04 and no more",
    "unknown.csv": b"a,b,c\n1,2,3\n",
    "twins.csv": b"member_code,code,last_name,hobby\n1,1,Muster,chess\n",
    "members.csv": b"member_code,last_name,birth_date,sex\n" + b",Muster,never,{0}\n" * 40,
    "games.csv": b"tournament_id,white_code,black_code,result\na,1,1,1-0\na,,2,2-0\na,3,4,1\n",
    "decisions.csv": b"decision_id,decided_on,action,value\nD1,2025-01-01,move,soon\n",
    "open.pgn": b'[White "A"]\n[Black "A"]\n[Result "2-0"]\n[Round "x"]\n\n1. e4 {never closed',
    "many.pgn": b'[White "A"]\n[Black "B"]\n[Result "1-0"]\n[WhiteElo "x"]\n\n1. e4 e5 0-1\n\n'
    * 40,
    "short.trf": b"012 Open\n042 never\n122 slowly\n001 one\n",
}


@pytest.mark.parametrize("name", DAMAGED)
def test_the_problems_of_damaged_files_are_translated(name, tmp_path):
    (tmp_path / name).write_bytes(DAMAGED[name])
    messages = problems_of(tmp_path / name)
    assert messages
    assert lacking(messages) == []


@pytest.mark.parametrize(
    ("message", "language", "expected"),
    [
        ("The file is empty.", "en", "The file is empty."),
        (
            "St. Gallen.csv, line 3: rating is 'x', which is not a rating. It is left out.",
            "de",
            "St. Gallen.csv, Zeile 3: In rating steht «x», und das ist keine Wertung. "
            "Das wird weggelassen.",
        ),
        (
            "player 3 (de Weck, A.) is paired with themselves. Not shown: 3 more like this.",
            "it",
            "Il giocatore 3 (de Weck, A.) figura su entrambi i lati della scacchiera. "
            "Non mostrato: ancora 3 dello stesso tipo.",
        ),
        (
            "There is no result for the game of player 1 and player 2 (B), which is left out.",
            "fr",
            "Il n’y a pas de résultat pour la partie entre le joueur 1 et le joueur 2 (B), "
            "qui est ignorée.",
        ),
        (
            "Decision D1 (adjust) has no effect: the member is not listed.",
            "de",
            "Der Entscheid D1 (adjust) bleibt ohne Wirkung: "
            "das Mitglied steht nicht auf der Liste.",
        ),
        ("a FIDE id for A; B and 3 more", "fr", "un identifiant FIDE pour A; B et 3 de plus"),
        ("2 letters apart", "de", "2 Buchstaben Unterschied"),
    ],
)
def test_a_translation(message, language, expected):
    assert translate(message, language) == expected


def test_what_is_unknown_stays_english_sentence_by_sentence():
    message = "The file is empty. This is news.  a.trf is not empty.\nSo is this. Fill it in."
    assert untranslated(message) == ["This is news.", "So is this."]
    assert translate(message, "de") == (
        "Die Datei ist leer. This is news.  a.trf ist nicht leer.\n"
        "So is this. Füllen Sie das Feld aus."
    )


@pytest.mark.parametrize(
    "text",
    [
        "{0} {cell} }{ %s \\1",
        "l'été \"so\" 'said'",
        "The file is empty. Fill it in. And",
        "a.csv, line 3: x is empty. y",
        "the game of player 1 and player 2",
        "white",
    ],
)
def test_a_users_text_stays_as_it_is(text):
    messages = (
        f"a.csv, line 2: club is '{text}', which is not a rating. Fill it in.",
        f"a.csv, line 2: '{text}' stands alone in its row, and is passed over as a remark.",
        f"'{text}' does not show its surname, and is kept whole.",
        f'a.pgn: The tag "{text}" cannot be read.',
        f"There is neither a name nor an id for player 1 ({text}).",
        f'"{text}" is paired with themselves.',
    )
    for message in messages:
        assert untranslated(message) == []
        for language in LANGUAGES:
            assert text in translate(message, language)


@pytest.mark.parametrize(
    "message",
    [
        "a. " * 100_000,
        "The file is empty. " * 10_000,
        "In round 1, " + 'player 1 has "x", but player 1 on line 1 has ' * 5000,
        "The result of " + "the game of player 1 (a) and " * 60 + "x cannot be read.",
        "This opening list has no column " + "a or " * 380 + "b.",
        "a: " * 50_000,
    ],
    ids=range(6),
)
def test_long_or_odd_text_is_given_up_on(message):
    start = time.process_time()
    assert translate(message, "de")
    assert time.process_time() - start < 0.5


PIECES = sorted({run for _, each in ENTRIES for run in (each.start, each.longest)})


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join))
def test_no_text_raises(message):
    assert translate(message, "en") == message
    translated = [translate(message, language) for language in LANGUAGES]
    if not any(isinstance(part, Match) for part in parts(message)):
        assert translated == [message] * 3
