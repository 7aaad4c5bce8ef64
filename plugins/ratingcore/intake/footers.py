"""Tells the totals, dates and credits around a list of entries from its players."""

import re

_PLAYERS = r"players|entries|participants|spieler(?:innen)?|teilnehmer(?:innen)?|anmeldungen"
_PLAYERS += r"|teilnehmende|joueurs|inscrits|giocatori|partecipanti|iscritti"
_LABELS = (
    r"totale?|summe?|somm[ea]|gesamt|anzahl|nombre|number|numero|average|\w*schnitt|moyenne?|medi[ao]"
    r"|stand|[eé]tat|stato|datum|dat[ea]|updated?|aktualisier\w+|mise à jour|aggiorna\w+|printed"
    r"|gedruckt|imprimé|stampato|erstellt|created|generated|seite|page|pagina"
)
_SMALL_WORDS = r"elo|rating|of|on|as|am|vom|per|der|des?|du|le|au|di|il|al|last|letzte|derni[eè]re"
_WORD = rf"(?:{_LABELS}|{_PLAYERS}|{_SMALL_WORDS})\b\W*"
_NO_PLAYER = re.compile(
    # Page is a surname too, so a label needs a number after it that is no birth year.
    rf"^\W*(?:{_WORD})*(?:{_LABELS}|{_PLAYERS})\b\W*(?:{_WORD})*(?!(?:19\d\d|20[0-2]\d)$)\d"
    rf"|^\W*(?:elo\W*)?(?:\w*schnitt|average|moyenne)\W*(?:{_WORD})*\d"
    rf"|^\W*(?:\d+ (?:{_PLAYERS})(?: (?:an)?gemeldet| inscrits| total)?|total|totale|summe)\W*$"
    r"|^\W*\d\d?[./]\d\d?[./]\d{2,4}[\d\W]*$",
    re.IGNORECASE,
)
# Only in the first cell, as a player's row may have a remark or a link further on.
_NO_NAME = re.compile(
    r"^[^\d:]*[^\W\d] ?:|https?://|www\.|©|swiss-?(?:manager|chess)|chess-results"
    r"|^(?:[^\s,]+ ){4,}[^\W\d]{4,}[.!]$",
    re.IGNORECASE,
)


def is_footer(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(_NO_PLAYER.search(" ".join(filled)) or _NO_NAME.search(filled[0]))
