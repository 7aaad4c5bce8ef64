"""The fixed words of a column, as written in English, German, French and Italian."""

import re
import unicodedata
from collections.abc import Mapping

# What people and programs put in a cell for "nothing".
PLACEHOLDERS = frozenset(
    ["-", "--", "–", "—", "?", "n/a", "n.a.", "na", "#n/a", "#nv", "null", "none", "nan", "nat"]
)


def folded(text: str) -> str:
    """Letters and digits alone, so that case, accents, spaces and signs do not matter."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return re.sub(r"(?<=[aou])e|[^a-z0-9]", "", plain)  # ü and ue both end as u


def vocabulary(spellings: Mapping[str, str]) -> dict[str, str]:
    """From each folded spelling to its word. Spellings are given with spaces between them."""
    return {
        folded(spelling): word
        for word, others in spellings.items()
        for spelling in (word, *others.split())
    }


YES_OR_NO = vocabulary(
    {
        "true": "t yes y 1 1.0 x ja j wahr oui o vrai si vero",
        "false": "f no n 0 0.0 nein falsch non faux falso",
    }
)
SEXES = vocabulary(
    {
        "m": "male man men männlich mann herr h homme masculin maschio maschile uomo",
        "f": "female woman women w weiblich frau femme féminin femmina femminile donna",
    }
)
STATUSES = vocabulary(
    {
        "listed": "active aktiv gelistet actif classé",
        "struck": "struck_off gestrichen radié rayé",
        "unlisted": "not_listed unrated ungelistet non_classé",
    }
)
TOURNAMENT_KINDS = vocabulary(
    {
        "open": "offen ouvert",
        "federation": "verband verbandsturnier",
        "foreign": "abroad ausland auslandturnier étranger estero",
    }
)
SYSTEMS = vocabulary(
    {
        "swiss": "swiss_system schweizer schweizer_system suisse système_suisse svizzero",
        "round_robin": "all_play_all rundenturnier vollrundig toutes_rondes fermé",
        "team": "teams mannschaft mannschaften équipe équipes par_équipes squadre",
        "match": "zweikampf wettkampf",
        "other": "andere anderes autre altro",
    }
)
_SPEEDS = {
    "fide": "standard std classical classic klassisch normal normalschach classique classico",
    "fide_rapid": "rapid rapidschach schnellschach schnell rapide rapido semilampo",
    "fide_blitz": "blitz blitzschach lampo",
}
# As in "FIDE rapid", "Rapid (FIDE)" and "FIDE-Elo Blitz".
FIDE_SERIES = vocabulary(
    {
        series: " ".join(
            f"{fide}_{speed} {speed}_{fide} fide_{speed}_elo fide_{speed}_rating"
            for fide in ("fide", "fide_elo", "elo_fide")
            for speed in speeds.split()
        )
        for series, speeds in _SPEEDS.items()
    }
) | vocabulary({"fide": "fide_elo elo_fide"})
SERIES_NAMES = (
    vocabulary(
        {
            "fse": "ssb fss sui ch swiss schweiz suisse svizzera national nazionale "
            "führungsliste ssb_fse fse_ssb"
        }
    )
    | vocabulary(_SPEEDS)
    | FIDE_SERIES
)
RATED_BY = vocabulary({"tournament": "turnier tournoi torneo", "round": "runde ronde turno"})
ACTIONS = vocabulary(
    {
        "introduce": "einführen introduire",
        "reinstate": "wiederaufnehmen réintégrer",
        "deduct": "abziehen abzug déduire",
        "adjust": "anpassen ajuster",
        "accept": "annehmen accepter",
        "exclude": "ausschliessen exclure",
        "waive": "erlassen renoncer",
        "confirm": "bestätigen confirmer",
        "move": "verschieben déplacer",
        "link": "zuordnen lier",
        "merge": "zusammenführen fusionner",
        "revoke": "widerrufen révoquer",
        "withdraw": "zurückziehen retirer",
        "dismiss": "verwerfen classer",
        "suppress": "unterdrücken masquer",
        "remove": "entfernen enlever",
        "estimate": "schätzen schätzung estimer estimation",
        "fine": "busse büssen amende",
    }
)
OUTCOMES = vocabulary(
    {
        "upheld": "accepted gutgeheissen angenommen admis accepté",
        "rejected": "abgewiesen abgelehnt rejeté",
        "withdrawn": "zurückgezogen retiré",
    }
)
