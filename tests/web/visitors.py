"""People at the web office, with no browser."""

from urllib.parse import parse_qs, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from ratingcore.web.models import Account
from ratingcore.web.templating import url

JUNE = {
    "name": "Aare Open",
    "start_date": "2024-06-01",
    "end_date": "2024-06-02",
    "time_control": "90+30",
    "system": "swiss",
    "software": "Vega",
    "director": "SK Aare",
    "fide_rules": "on",
}


class Page:
    def __init__(self, response):
        self.status, self.response = response.status_code, response
        query = response.request.get("QUERY_STRING")
        self.address = response.request["PATH_INFO"] + f"?{query}" * bool(query)
        self.html = LexborHTMLParser(response.content)
        self.text = words_of(self.html.css_first("main") or self.html.body)

    def rows(self):
        return [[words_of(cell) for cell in row.css("td")] for row in self.html.css("tbody tr")]

    def link(self, words):
        return next(a.attributes["href"] for a in self.html.css("main a") if words_of(a) == words)

    def typed(self):
        """What the page's form would send as it stands."""
        found = {}
        for field in self.html.css("main form.sheet :is(input, textarea, select)"):
            name, kind = field.attributes["name"], field.attributes.get("type")
            if field.tag == "select":
                chosen = field.css_first("[selected]") or field.css_first("option")
                found[name] = chosen.attributes["value"] or ""
            elif field.tag == "textarea":
                found[name] = field.text().removeprefix("\n")
            elif kind != "file" and (
                kind not in ("radio", "checkbox") or "checked" in field.attributes
            ):
                found[name] = field.attributes.get("value") or "on" * (kind == "checkbox")
        return found


def words_of(node):
    return " ".join(node.text().split()) if node else ""


class Visitor:
    def __init__(self, username=None, role=None, **details):
        self.client = Client(SERVER_NAME="127.0.0.1", headers={"host": "127.0.0.1"})
        if username:
            own = {"role": role, **details}
            self.account, _ = Account.objects.get_or_create(username=username, defaults=own)
            self.client.force_login(self.account, "django.contrib.auth.backends.ModelBackend")

    def get(self, address):
        return self._awaited(self.client.get(address, follow=True))

    def post(self, address, /, **fields):
        return self._awaited(
            self.client.post(address, {"csrfmiddlewaretoken": "", **fields}, follow=True)
        )

    def fill(self, address, /, **fields):
        """Opens a form, changes these fields, and sends it."""
        return self.post(address, **self.get(address).typed() | fields)

    def _awaited(self, response):
        page = Page(response)
        while page.text.startswith("One moment"):
            page = Page(self.client.get(page.address, follow=True))
        return page

    def announce(self, **fields):
        """Gives the tournament's id."""
        receipt = self.fill(url("announce"), **JUNE | fields)
        assert receipt.text.startswith("Receipt"), receipt.text
        return id_in(receipt)

    def upload(self, tournament_id, content, name="results.csv"):
        return self.post(url("send", id=tournament_id), file=file(name, content))

    def send(self, tournament_id, content, name="results.csv", **proposals):
        receipt = self.post(
            self.upload(tournament_id, content, name).address, early="on", **proposals
        )
        assert receipt.text.startswith("Receipt"), receipt.text
        return receipt

    def decide(self, address, **fields):
        """Gives the page with the effect, which is saved too."""
        effect = self.fill(address, **{"reason": "a test"} | fields)
        assert self.post(effect.address).text.startswith("Receipt"), effect.text
        return effect


def id_in(receipt):
    return parse_qs(urlsplit(receipt.html.css_first("dd a").attributes["href"]).query)["id"][0]


def file(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def results(*games):
    """A game is "1 2 1-0", in a round of its own."""
    rows = (f"{number},{game.replace(' ', ',')}" for number, game in enumerate(games, start=1))
    return "\n".join(["round,white_code,black_code,result", *rows])


def organiser(name="olga"):
    return Visitor(name, "organiser", email=f"{name}@example.org")


def member(code):
    return Visitor(f"member{code}", "member", member_code=code)


def clerk():
    return Visitor("clerk", "office")
