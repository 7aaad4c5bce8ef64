"""Sites that are built once and shared between tests, and a federation with awkward cases."""

import html
import json
import re
import shutil

# By member code: the name in the register, and what someone might type for it.
SEARCHES = {
    "0723": ("Müller, Anna", ["MUELLER ann", "muller", "723", "000723", "1300001", "Mu\u0308ller"]),
    "7231": ("Rueegg, Urs", ["Rüegg", "GM Rüegg, Urs (SUI)", "Prof. Dr. med. Rueegg"]),
    "A1": ("Åberg, Søren", ["Aaberg Soeren", "aberg soren", "a1"]),
    "A2": ("Wałęsa, Paweł", ["walesa pawel"]),
    "A3": ("Đurić, Đorđe", ["Djuric Djordje", "duric"]),
    "A4": ("Yılmaz, Çağrı", ["Yilmaz Cagri", "YILMAZ"]),  # noqa: RUF001
    "A5": ("Lebœuf, Chloé", ["leboeuf chloe"]),
    "A6": ("D’Angelo, Rita", ["d'angelo", "dangelo", "angelo"]),
    "A7": ("Петров, Иван", ["Petrov Ivan", "петров"]),
    "A8": ("Ivanov, Yuri", ["Иванов", "Iwanoff Jurij"]),
    "A9": ("Sharich, Zheljko", ["Šarić, Željko"]),
    "B1": ("Čech, Miloš", ["Tschech Milosch"]),
    "B2": ("王, 伟", ["wang wei", "王"]),
    "B3": ("Strauß-Hohenzollernsigmaringenstein, Þór", ["strauss thor"]),
}
# Those who play the round robin. H is suppressed, and the guest has a stated rating.
RATINGS = {"0723": 1840, "7231": 2000, "A1": 1700, "H": 1937, "guest": 2100}
ROUND_ROBIN = [
    ("0723", "7231", 1),
    ("A1", "0723", 0.5),
    ("0723", "H", 1),
    ("0723", "guest", 0),
    ("7231", "A1", 1),
    ("H", "7231", 0.5),
    ("7231", "guest", 0.5),
    ("A1", "H", 0),
    ("A1", "guest", 0),
    ("H", "guest", 1),
]
CLUB = "Échecs & Co / Genève"
HIDDEN = ("Heimlich", "1399999", "Geheimklub", "Hidden trip", "hidden-trip", "stray")

_built = {}


def built(prepared, tmp_path_factory, prepare, series="fse"):
    """The site of the office that `prepare` leaves. No test may change it."""
    if (prepare, series) not in _built:
        out = tmp_path_factory.mktemp("site")
        office = prepared(prepare)
        done = office.command("site", "--series", series, "--out", out)
        assert done.code == 0, done.err
        _built[prepare, series] = out
        # The test may want another site, or fill the office by itself.
        shutil.rmtree(office.home.root)
        office.home.inbox.mkdir(parents=True)
        office.today = "2024-03-09"
    return _built[prepare, series]


def shown(path):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", path.read_text("utf-8"))).split())


def provided(site, name):
    return json.loads((site / f"data/{name}.js").read_text("utf-8").partition("=")[2].rstrip(";"))


def prepare_federation(office):
    """Published to 2024-05, under a rulebook whose standard K is 28."""
    office.home.rulebook.write_text("k_standard = 28\nfirst_rating_games = 9")
    members = [
        dict(zip(("last_name", "first_name"), name.split(", "), strict=True))
        | {"member_code": code, "club": CLUB if code in RATINGS else "Bern"}
        for code, (name, _) in SEARCHES.items()
    ]
    members[0] |= {"fide_id": 1300001, "birth_date": 2010, "sex": "f"}
    hidden = {"last_name": "Heimlich", "first_name": "Hugo", "fide_id": 1399999}
    office.send([*members, {"member_code": "H", "club": "Geheimklub", **hidden}])
    office.send(
        [
            {"list_id": "2024-01", "member_code": code, "rating": RATINGS.get(code, 1500)}
            for code in (*SEARCHES, "H")
        ]
    )
    results = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
    guest = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": RATINGS["guest"]}
    games = [
        (f"{white} {black} {results[score]}", guest if black == "guest" else {})
        for white, black, score in ROUND_ROBIN
    ]
    office.play(*games, tournament_id="robin", name="Round robin")
    office.decide("D1", "suppress", member_code="H")
    office.publish("2024-03")

    march = {"start_date": "2024-03-02", "end_date": "2024-03-03"}
    rematch = ("7231 0723 1/2-1/2", "0723 7231 +/-", "0723 7231 0-1")
    office.play(*rematch, "B3 A2 1-0", tournament_id="match", name="Rematch", **march)
    office.announce("late", name="Late Open", **march)
    office.announce("summer", name="Summer Open", start_date="2024-07-06", end_date="2024-07-07")
    office.play("A2 A3 1-0", tournament_id="unclear", name="Odd Cup", time_control="slow", **march)
    abroad = {"kind": "foreign", "start_date": "2024-04-27", "end_date": "2024-05-08"}
    office.announce("trip", name="Open trip", member_code="A2", **abroad)
    office.announce("hidden-trip", name="Hidden trip", member_code="H", **abroad)
    office.play(
        ("H - 1-0", guest),
        tournament_id="hidden-trip-held",
        name="Hidden trip, held",
        member_code="H",
        time_control="slow",
        **abroad,
    )
    office.report("A2 A4 1-0", tournament_id="stray")
    office.publish("2024-05")
