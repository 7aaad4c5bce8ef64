"""A register that has each member's whole name in one column."""

from itertools import groupby

import polars as pl

from ratingcore.intake.submission import Problem
from ratingcore.intake.tables.findings import Findings, clipped
from ratingcore.intake.tables.words import folded

_SURNAME_FIRST = (
    "name_vorname name_und_vorname nachname_vorname nom_prénom nom_et_prénom cognome_nome "
    "cognome_e_nome last_name_first_name surname_first_name"
)
_SURNAME_LAST = (
    "vorname_name vorname_und_name vorname_nachname prénom_nom prénom_et_nom nome_cognome "
    "nome_e_cognome first_name_last_name first_name_surname"
)
_EITHER = "name nom nome full_name player player_name spieler spielername joueur giocatore"
_TITLES = {f"{women}{title}M" for women in ("", "W") for title in "GIFC"}
# Each heading, with the surname's place among two words if it tells that
HEADINGS = {
    folded(heading): place
    for place, headings in ((0, _SURNAME_FIRST), (1, _SURNAME_LAST), (None, _EITHER))
    for heading in headings.split()
}


def split_names(rows: pl.DataFrame, heading: str, found: Findings) -> pl.DataFrame:
    """`last_name` holds the whole name, and keeps it where its parts cannot be told."""
    place = HEADINGS[folded(heading)]
    parts = [_split(name, place) if name else (None, None) for name in rows["last_name"]]
    schema = {"last_name": pl.String, "first_name": pl.String}
    rows = rows.with_columns(pl.DataFrame(parts, schema, orient="row").get_columns())
    whole = rows.filter(pl.col("first_name").is_null(), pl.col("last_name").str.contains(" "))
    if not whole.is_empty():
        others = f" So are {whole.height - 1:,} more." * (whole.height > 1)
        cause = f"'{clipped(whole['last_name'][0])}' does not show its surname, and is kept whole."
        remedy = "Matching works all the same. To have names parted, write them as in Muster, Anna."
        found.add(Problem("warning", whole["line"][0], cause + others, remedy))
    return rows


def _split(name: str, surname_place: int | None) -> tuple[str | None, str | None]:
    if "," in name:
        last, _, first = name.partition(",")
        return last.strip() or None, first.strip() or None
    words = name.split()
    runs = [(is_surname, " ".join(run)) for is_surname, run in groupby(words, _is_in_capitals)]
    if len(runs) == 2:
        return dict(runs)[True], dict(runs)[False]
    if len(words) == 2 and surname_place is not None:
        return words[surname_place], words[1 - surname_place]
    return name, None


def _is_in_capitals(word: str) -> bool:
    """Initials and titles are no surnames."""
    return word.isupper() and "." not in word and len(word) > 1 and word not in _TITLES
