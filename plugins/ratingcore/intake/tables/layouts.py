"""The columns of each kind of table, with the other headings that people give them."""

from dataclasses import dataclass
from enum import Enum, auto

from ratingcore.intake.behaviour import has_fide_series
from ratingcore.intake.submission import Kind
from ratingcore.intake.tables import forms, words
from ratingcore.intake.tables.forms import CODE, DAY, FIDE_ID, RATING, TEXT, YES_OR_NO, one_of


class Need(Enum):
    NOTHING = auto()
    COLUMN = auto()
    EVERY_CELL = auto()


@dataclass(frozen=True)
class Column:
    name: str
    form: forms.Form
    other_headings: str = ""  # with spaces between them
    need: Need = Need.NOTHING
    since_format: int = 1
    is_vital_to_fide: bool = False

    @property
    def is_forgiving(self) -> bool:
        """Whether a fault in it only warns: people had such headings before we read them."""
        return self.since_format > 1 and not (self.is_vital_to_fide and has_fide_series())


@dataclass(frozen=True)
class Layout:
    title: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    needs_one_of: tuple[tuple[str, ...], ...] = ()

    @property
    def needs(self) -> list[tuple[str, ...]]:
        """The header must have a column of each of these groups."""
        single = [(column.name,) for column in self.columns if column.need != Need.NOTHING]
        return [*single, *self.needs_one_of]


FILLED = Need.EVERY_CELL
COLOURS = {
    "white": "white weiss blancs blanc bianco",
    "black": "black schwarz noirs noir nero",
}

_CODE = (
    "code member member_id member_no member_number mitglied mitgliedsnummer mitgliedernummer "
    "mitglied_nr mitglieds_nr mitglieder_nr mitgliedscode mitgliedercode ssb_code ssb_nr code_fse "
    "membre code_membre code_de_membre no_membre no_de_membre n_membre n_de_membre numéro_membre "
    "numéro_de_membre matricule codice"
)
_FIDE_ID = "id_fide fide_nr fide_no fide_nummer fide_code code_fide no_fide n_fide numéro_fide"
_BIRTH = (
    "birth_year birthday born date_of_birth year_of_birth dob geburtsdatum geburtstag geburtsjahr "
    "jahrgang geboren date_de_naissance date_naissance année_de_naissance naissance data_di_nascita"
)
_RATING = "elo wertung wertungszahl führungszahl elo_zahl classement cote punteggio"
_TOURNAMENT_ID = (
    "tournament tournament_code turnier turnier_id turnier_nr turniernummer turniercode tournoi "
    "id_tournoi tournoi_id id_du_tournoi no_tournoi code_tournoi numéro_de_tournoi torneo"
)
_LIST_ID = "list liste listen_id liste_id id_liste führungsliste lista"
_DECIDED_ON = (
    "decision_date entschieden_am beschlossen_am entscheiddatum entscheidungsdatum beschlussdatum "
    "décidé_le date_de_décision date_décision"
)
_SERIES = Column(
    "series",
    forms.SERIES_NAME,
    "rating_series rating_type serie wertungsserie wertungsart type_de_classement",
    since_format=2,
    is_vital_to_fide=True,
)


def _side(colour: str) -> tuple[Column, ...]:
    def column(field: str, form: forms.Form, spellings: str, alone: str = "") -> Column:
        headings = [
            heading
            for word in COLOURS[colour].split()
            for spelling in (field, *spellings.split())
            for heading in (f"{word}_{spelling}", f"{spelling}_{word}", f"{spelling}_des_{word}")
        ]
        return Column(f"{colour}_{field}", form, " ".join([*headings, alone]))

    return (
        column("code", CODE, f"member_code {_CODE}"),
        column("name", TEXT, "player spieler spielername nom joueur nome", COLOURS[colour]),
        column("last_name", TEXT, "surname nachname familienname nom_de_famille cognome"),
        column("first_name", TEXT, "vorname prénom"),
        column("fide_id", FIDE_ID, _FIDE_ID),
        column("birth_year", forms.BIRTH, f"birth_date {_BIRTH}"),
        column("fide_rating", RATING, "fide_elo elo_fide fide_wertung classement_fide"),
        column(
            "national_rating",
            RATING,
            "national_elo nationale_elo elo_national nationale_wertung classement_national",
        ),
    )


# A header that fits two kinds equally well is taken for the earlier one.
LAYOUTS: dict[Kind, Layout] = {
    Kind.RESULTS: Layout(
        "results table",
        (
            Column("tournament_id", TEXT, _TOURNAMENT_ID),
            Column(
                "round", forms.ROUND, "rd rnd round_no round_number runde ronde turno", Need.COLUMN
            ),
            Column("match", TEXT, "begegnung wettkampf rencontre incontro"),
            Column("date", DAY, "played_on game_date datum spieldatum gespielt_am joué_le data"),
            Column("result", forms.RESULT, "res resultat ergebnis risultato", Need.COLUMN),
            *_side("white"),
            *_side("black"),
        ),
        needs_one_of=tuple(
            tuple(f"{colour}_{field}" for field in ("code", "name", "fide_id", "last_name"))
            for colour in COLOURS
        ),
    ),
    Kind.TOURNAMENTS: Layout(
        "table of tournaments",
        (
            Column("tournament_id", TEXT, f"id {_TOURNAMENT_ID}", FILLED),
            Column(
                "name",
                TEXT,
                "tournament_name turniername bezeichnung nom nom_du_tournoi nome",
                FILLED,
            ),
            Column(
                "start_date",
                DAY,
                "start beginn startdatum anfang von début date_de_début date_début inizio",
                FILLED,
            ),
            Column("end_date", DAY, "end ende enddatum bis fin date_de_fin date_fin fine", FILLED),
            Column(
                "announced_on",
                DAY,
                "announced angemeldet angemeldet_am anmeldedatum anmeldung angekündigt_am "
                "annoncé_le annonce date_d'annonce date_annonce",
                FILLED,
            ),
            Column("time_control", TEXT, "bedenkzeit zeitkontrolle cadence cadenza", Need.COLUMN),
            Column(
                "kind", one_of("a kind", words.TOURNAMENT_KINDS), "type art typ turnierart genre"
            ),
            Column("system", forms.SYSTEM, "modus système sistema"),
            Column("software", TEXT, "program programm paarungsprogramm logiciel programme"),
            Column("fide_rules", YES_OR_NO, "fide_regeln règles_fide"),
            Column("minutes_to_move_60", forms.MINUTES, "minuten_bis_zug_60 minutes_au_coup_60"),
            Column(
                "reported_on",
                DAY,
                "reported gemeldet_am meldedatum eingereicht_am rapporté_le transmis_le",
            ),
            Column(
                "director",
                TEXT,
                "organiser organizer turnierleiter leiter veranstalter directeur organisateur",
            ),
            Column("member_code", CODE, _CODE),
            Column(
                "rated_by", one_of("a way of rating", words.RATED_BY), "gewertet_nach compté_par"
            ),
            Column(
                "results_file", TEXT, "resultatdatei ergebnisdatei fichier_de_résultats fichier"
            ),
            Column(
                "rounds",
                forms.ROUND_COUNT,
                "number_of_rounds runden rundenzahl anzahl_runden rondes nombre_de_rondes turni",
                since_format=2,
            ),
            Column(
                "arbiter",
                TEXT,
                "chief_arbiter schiedsrichter hauptschiedsrichter arbitre arbitre_principal "
                "arbitro arbitro_principale",
                since_format=2,
            ),
            Column(
                "city",
                TEXT,
                "town place ort stadt spielort austragungsort ville lieu città luogo località",
                since_format=2,
            ),
        ),
        key=("tournament_id",),
    ),
    Kind.DECISIONS: Layout(
        "table of decisions",
        (
            Column(
                "decision_id",
                TEXT,
                "decision entscheid entscheid_id entscheid_nr entscheidung_id beschluss "
                "beschluss_id beschluss_nr id_décision no_décision",
                FILLED,
            ),
            Column("decided_on", DAY, f"date datum {_DECIDED_ON}", FILLED),
            Column("action", one_of("an action", words.ACTIONS), "aktion massnahme mesure", FILLED),
            Column("member_code", CODE, _CODE),
            Column("tournament_id", TEXT, _TOURNAMENT_ID),
            Column("value", TEXT, "wert valeur valore"),
            Column("reason", TEXT, "grund begründung motif raison motivo"),
            _SERIES,
        ),
        key=("decision_id",),
    ),
    Kind.APPEALS: Layout(
        "table of appeals",
        (
            Column(
                "appeal_id",
                TEXT,
                "appeal rekurs rekurs_id rekurs_nr einsprache einsprache_id recours id_recours "
                "no_recours",
                FILLED,
            ),
            Column("member_code", CODE, _CODE, FILLED),
            Column("list_id", forms.LIST_ID, _LIST_ID, FILLED),
            Column("filed_on", DAY, "filed eingereicht_am déposé_le date_de_dépôt", FILLED),
            Column("decided_on", DAY, _DECIDED_ON),
            Column(
                "outcome", one_of("an outcome", words.OUTCOMES), "ergebnis ausgang issue résultat"
            ),
            Column("escalated_on", DAY, "weitergezogen_am transmis_le"),
            Column(
                "final_outcome", one_of("an outcome", words.OUTCOMES), "endergebnis issue_finale"
            ),
            _SERIES,
        ),
        key=("appeal_id",),
    ),
    Kind.FOREIGN_RATINGS: Layout(
        "table of foreign ratings",
        (
            Column("member_code", CODE, _CODE),
            Column("fide_id", FIDE_ID, _FIDE_ID),
            Column("source", forms.SOURCE, "quelle fonte", FILLED),
            Column("rating", RATING, _RATING, FILLED),
            Column(
                "valid_from",
                DAY,
                "gültig_ab gültig_von valable_dès valable_dès_le valable_depuis "
                "valable_à_partir_du valide_dès",
                FILLED,
            ),
        ),
        key=("member_code", "fide_id", "source", "valid_from"),
        needs_one_of=(("member_code", "fide_id"),),
    ),
    Kind.OPENING: Layout(
        "opening list",
        (
            Column("list_id", forms.LIST_ID, _LIST_ID, FILLED),
            Column("member_code", CODE, _CODE, FILLED),
            Column("rating", RATING, _RATING, Need.COLUMN),
            Column(
                "peak", RATING, "peak_rating höchstwert höchste_wertung maximum meilleur_classement"
            ),
            Column("games", forms.GAME_COUNT, "partien spiele parties partite"),
            Column("listed_since", DAY, "gelistet_seit in_liste_seit classé_depuis"),
            Column("last_game", DAY, "letzte_partie dernière_partie"),
            Column("status", one_of("a status", words.STATUSES), "statut stato"),
            Column("qualifying_games", forms.GAME_COUNT, "qualifikationspartien"),
            Column("qualifying_score", forms.SCORE, "qualifikationspunkte"),
            Column("qualifying_opponent_sum", forms.RATING_SUM, "gegnersumme"),
            _SERIES,
            Column(
                "k",
                forms.K_FACTOR,
                "k_factor k_faktor k_wert koeffizient facteur_k coefficient_k fattore_k "
                "coefficiente_k",
                since_format=2,
                is_vital_to_fide=True,
            ),
        ),
        key=("member_code", "series"),
    ),
    Kind.MEMBERS: Layout(
        "member register",
        (
            Column("member_code", CODE, _CODE, FILLED),
            Column(
                "last_name",
                TEXT,
                "surname family_name nachname familienname nom_de_famille cognome name nom",
                FILLED,
            ),
            # Some people have one name only.
            Column("first_name", TEXT, "given_name forename vorname prénom nome", Need.COLUMN),
            Column("birth_date", forms.BIRTH, _BIRTH),
            Column("sex", one_of("a sex", words.SEXES), "gender geschlecht sexe genre sesso"),
            Column("club", TEXT, "verein klub sektion section circolo"),
            Column("fide_id", FIDE_ID, _FIDE_ID),
            Column("licensed", YES_OR_NO, "licence license lizenz lizenziert licencié licenza"),
            Column(
                "member_from",
                DAY,
                "member_since mitglied_seit mitglied_ab eintritt eintrittsdatum membre_depuis "
                "entrée date_d'entrée",
            ),
            Column(
                "member_until",
                DAY,
                "mitglied_bis austritt austrittsdatum membre_jusqu'au sortie date_de_sortie",
            ),
        ),
        key=("member_code",),
    ),
}
# A register's further headings since format 2: Swiss-Manager's, and short ones. Each is read only
# where no usual heading names its column.
SHORT_HEADINGS = {
    "member_code": "identnr ident_nummer id_no national_id id_national matr n_fse no_fse id_fse",
    "first_name": "prén vorn",
    "birth_date": "birth b_day geburt geb geb_datum geb_dat geb_jahr jg nais naiss date_nais "
    "date_naiss né né_le née_le né_en nascita",
    "sex": "sx geschl",
    "club": "cercle club_name vereinsname",
    "fide_id": "fide_ident",
    "licensed": "lic liz",
}
COLUMNS = {
    kind: {column.name: column for column in layout.columns} for kind, layout in LAYOUTS.items()
}
