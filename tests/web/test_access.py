"""Every route against every role, and against nobody."""

from django.test import Client

from ratingcore.ingestion.receipts import all_receipts
from ratingcore.web.templating import url
from ratingcore.web.urls import urlpatterns
from tests.web.visitors import Visitor, clerk, file, id_in, member, organiser

NOBODY, OWNER, RIVAL, TRAVELLER, STRANGER, OFFICE = [
    "nobody",
    "owner",
    "rival",
    "traveller",
    "stranger",
    "office",
]
ACCOUNTS = {OWNER, RIVAL, TRAVELLER, STRANGER, OFFICE}
ORGANISERS, MEMBERS = {OWNER, RIVAL, OFFICE}, {TRAVELLER, STRANGER}
WITH_SUPPRESSED = (
    "round,white_code,black_code,black_name,result\n1,1,9,,1-0\n2,2,,Vera Verborgn,0-1"
)


def who_may(people):
    """For each route: its addresses, each with those who may use it."""
    owner, traveller, office = people[OWNER], people[TRAVELLER], people[OFFICE]
    own = owner.announce()
    days = {"start_date": "2024-06-01", "end_date": "2024-06-02", "time_control": "90+30"}
    trip = id_in(traveller.fill(url("announce_trip"), name="Wien", **days))
    asked = {"member_code": "2", "opponent": "X", "points": "5", "reason": "rude"}
    request = owner.fill(url("sanction", id=own), **asked).address.split("/")[2]
    verdict = owner.upload(own, "no results").address
    effect = office.post(url("upload_table"), file=file("x.csv", "no table")).address
    reports = office.post(url("ask_for_fide_reports")).address
    of_a_tournament = {
        name: {url(name, id=own): {OWNER, OFFICE}, url(name, id=trip): {TRAVELLER, OFFICE}}
        for name in ("tournament", "change", "cancel", "send")
    }
    simple = {
        **dict.fromkeys(("login", "language", "style", "script"), ACCOUNTS | {NOBODY}),
        **dict.fromkeys(("start", "password", "tournaments"), ACCOUNTS),
        **dict.fromkeys(("announce", "from_file", "members"), ORGANISERS),
        **dict.fromkeys(("announce_trip", "file_appeal"), MEMBERS),
        "appeals": MEMBERS | {OFFICE},
        **dict.fromkeys(
            [
                "worklist",
                "refresh",
                "settle_doubts",
                "adopt",
                "decisions",
                "upload_table",
                "draft",
                "make_draft",
                "discard",
                "run_report",
                "explain",
                "downloads",
                "ask_for_fide_reports",
                "log",
                "accounts",
            ],
            frozenset({OFFICE}),
        ),
    }
    return {
        **{name: {url(name): allowed} for name, allowed in simple.items()},
        **of_a_tournament,
        "set_password": {url("set_password", "MQ", "old"): ACCOUNTS | {NOBODY}},
        "sanction": {url("sanction", id=own): {OWNER, OFFICE}, url("sanction", id=trip): set()},
        "verdict": {verdict: {OWNER}},
        "receipt": {url("receipt", request): {OWNER, OFFICE}},
        "appeal": {url("appeal", id="AP-1"): {TRAVELLER, OFFICE}},
        "decline": {url("decline", request): {OFFICE}},
        "decide": {url("decide", "adjust"): {OFFICE}},
        "effect": {effect: {OFFICE}},
        "download": {url("download", list="fse 2024-05", format="csv"): {OFFICE}},
        "fide_reports": {reports: {OFFICE}},
        "change_account": {url("change_account", owner.account.pk): {OFFICE}},
        "edit_account": {url("edit_account", owner.account.pk): {OFFICE}},
        "logout": {url("logout"): ACCOUNTS},
    }


def everyone():
    roles = (Visitor(), organiser(), organiser("rolf"), member("2"), member("1"), clerk())
    return dict(zip((NOBODY, OWNER, RIVAL, TRAVELLER, STRANGER, OFFICE), roles, strict=True))


def test_every_route_against_every_role(club):
    people = everyone()
    routes = who_may(people)
    assert set(routes) == {each.name for each in urlpatterns}
    receipts = len(all_receipts(club.home))
    for address, allowed in (pair for addresses in routes.values() for pair in addresses.items()):
        for who, person in people.items():
            # Those who may are sent an empty form only if the route takes nothing else.
            for method in ("get", "post") if who not in allowed else ("get",):
                answer = getattr(person.client, method)(address)
                if answer.status_code == 405 or answer.get("Location") == url("start"):
                    answer = person.client.post(address)
                is_sent_to_login = answer.get("Location", "").startswith("/login/?next")
                if who in allowed:
                    assert (answer.status_code < 400, is_sent_to_login) == (True, False), (
                        who,
                        address,
                    )
                elif who == NOBODY:
                    assert is_sent_to_login, address
                else:
                    assert answer.status_code in (403, 404), (who, method, address)
    assert len(all_receipts(club.home)) == receipts


def test_a_form_from_another_site_is_refused(club):
    careless = Client(enforce_csrf_checks=True, headers={"host": "127.0.0.1"})
    careless.cookies = clerk().client.cookies
    assert careless.post(url("make_draft")).status_code == 403
    assert careless.get(url("draft")).status_code == 200
    assert careless.get(url("draft"), headers={"host": "elsewhere.example"}).status_code == 400


def test_only_the_office_sees_birthdays_and_the_appeals_of_others(club):
    people = everyone()
    found = {
        who: people[who].client.get(url("members", q="anna mueller")).json()
        for who in (OWNER, OFFICE)
    }
    assert found[OWNER] == {"members": [{"code": "1", "text": "Müller, Anna (1990, Bern) · 1818"}]}
    assert "17\u00a0Apr\u00a01990" in found[OFFICE]["members"][0]["text"]
    assert people[OWNER].client.get(url("members", q="Verborgen")).json() == {"members": []}
    seen = {
        who: "Member 2" in people[who].get(url("appeals")).text
        for who in (TRAVELLER, STRANGER, OFFICE)
    }
    assert seen == {TRAVELLER: True, STRANGER: False, OFFICE: True}
    assert "There are none" in people[RIVAL].get("/").text

    own = people[OWNER].announce()
    verdict = people[OWNER].upload(own, WITH_SUPPRESSED)
    assert ["9", "(9)", "by member code"] in verdict.rows()
    assert "Vera Verborgn" in verdict.text
    assert "Verborgen" not in verdict.text
