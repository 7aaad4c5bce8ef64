"""The headings and captions of printed tables, in the languages that programs print."""

import re
from functools import lru_cache

from anyascii import anyascii

from ratingcore.intake.tables.words import folded

_HEADINGS = {
    "name": "name names player player_name teilnehmer spieler spielername name_vorname nom "
    "nom_prénom joueur nome giocatore cognome_nome nombre jugador naam namn navn nazwisko "
    "nazwisko_imię jméno meno nimi név isim ime имя ім'я nachname last_name surname cognome",
    "first_name": "first_name vorname prénom",
    "white": "white weiss weiß blancs blanc bianco blancas brancas wit vit hvit hvid białe bílý "
    "beyaz белые",
    "black": "black schwarz noirs noir nero negras pretas zwart svart sort czarne černý siyah "
    "чёрные черные",
    "opponent": "opponent opponents_name gegner gegnerin adversaire avversario rival oponente",
    "team": "team mannschaft équipe squadra equipo equipa команда",
    "number": "no nr n sno snr tnr startnr start_no num numero ном idw idb",
    "board": "bo br brett board tisch ti ech échiquier table sc scacchiera tav mesa tab стол",
    "round": "rd rnd r round runde ronde turno ronda тур",
    "date": "date datum data",
    "result": "res result results erg ergebnis resultat résultat ris risultato resultado uitslag "
    "wynik výsledek результат рез",
    "colour": "colour color col farbe couleur coul colore",
    "points": "pts pt points total score scr pkt pkte punkte punti ptos puntos pontos punten "
    "poäng очки",
    "fide_rating": "rtg_i rtg_int irtg elo_i elo_int fide_elo elo_fide fide_rating fide_rtg "
    "rtg_fide fide",
    # A rating that does not say that it is FIDE's is not taken for it.
    "national_rating": "rtg rat rating elo twz dwz nwz wertung fz führungszahl classement "
    "рейт рейтинг rtg_n rtg_nat nrtg elo_n elo_nat elo_ch national_rating",
    "fide_id": "fide_id id_fide fide_no fide_nr fide_ident intl_id code_fide",
    "code": "id loc_id identnr ident id_no code member_code ssb_code code_fse",
    "birth": "born birth birth_year year b_day geb geburt geburtsjahr jahrgang jg né nais anno",
}
_ROUND = r"(?:round|runde|ronde|turno|ronda|rodada|runda|rond|kolo|tur|tour)"
_ROUND_NAMED = re.compile(
    rf"\b{_ROUND}[\W_]*(\d\d?)(?![\d/])|(?<![\d/.])(\d\d?)(?:\W*|e )"
    rf"{_ROUND}\b"
)
_SHEET_OF_ROUND = re.compile(r"rd?\W*(\d\d?)")
_AFTER = re.compile(r"\b(after|at|nach|apres|dopo|despues|posle)\b")


def _key(text: str) -> str:
    """Cyrillic stays apart, since the Russian for No. would become the French for a name."""
    is_cyrillic = re.search("[\u0400-\u04ff]", text)
    return re.sub(r"[\W_]", "", text.lower()) if is_cyrillic else folded(anyascii(text))


_ROLES = {_key(word): role for role, words in _HEADINGS.items() for word in words.split()}


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    return _ROLES.get(_key(heading))


def round_named(caption: str) -> int | None:
    """As in "Round 3 on 2026/08/08" and "Paarungsliste der 3. Runde", or a sheet's "R3"."""
    plain = anyascii(caption).lower()
    if short := _SHEET_OF_ROUND.fullmatch(plain):
        return int(short[1])
    found = {int(before or after) for before, after in _ROUND_NAMED.findall(plain)}
    return found.pop() if len(found) == 1 else None


def rounds_played(caption: str) -> int | None:
    """As in "Ranking after round 7"."""
    return round_named(caption) if _AFTER.search(anyascii(caption).lower()) else None
