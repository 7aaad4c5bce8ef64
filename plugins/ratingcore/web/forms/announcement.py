"""Announces a tournament (Art. 5.1) or a trip abroad (Art. 6.4)."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.text import slugify

from ratingcore import clock
from ratingcore.web import labels
from ratingcore.web.forms.fields import DayField, Form, MemberField, TextField
from ratingcore.web.models import ORGANISER, Account
from ratingcore.web.tournaments import Tournament
from ratingcore.web.words import _

LONGEST = timedelta(days=400)

_ALWAYS = ("name", "city", "start_date", "end_date", "time_control")
_AT_HOME = ("system", "software", "rounds", "arbiter", "director", "is_league")
_OF_THE_OFFICE = ("kind", "member_code", "announced_on", "reported_on", "results_file", "owner")
_COLUMNS = (
    *("tournament_id", *_ALWAYS, "announced_on", "kind", "system", "software", "fide_rules"),
    *("minutes_to_move_60", "reported_on", "director", "member_code", "rated_by", "results_file"),
    *("rounds", "arbiter"),
)


class AnnouncementForm(Form):
    tournament_id = TextField(
        label=_("Id"), required=False, help_text=_("Leave it empty to have one made.")
    )
    name = TextField(label=_("Name of the tournament"))
    city = TextField(label=_("Place"), required=False)
    start_date = DayField(label=_("First day"))
    end_date = DayField(label=_("Last day"))
    time_control = TextField(
        label=_("Time control"),
        help_text=_("For each player, as in 90 min + 30 sec, or 40/90+30, 30+30."),
    )
    system = forms.ChoiceField(label=_("System"), choices=list(labels.SYSTEMS.items()))
    software = TextField(
        label=_("Pairing program"),
        required=False,
        help_text=_("A Swiss system needs one, such as Swiss-Manager."),
    )
    rounds = forms.IntegerField(label=_("Rounds"), required=False, min_value=1, max_value=1000)
    arbiter = TextField(label=_("Chief arbiter"), required=False)
    director = TextField(label=_("Bill the fee to"), help_text=_("A club or a person."))
    is_league = forms.BooleanField(
        label=_("It is a league, and is rated round by round"), required=False
    )
    fide_rules = forms.BooleanField(
        label=_("It is played by FIDE's rules"), required=False, initial=True
    )
    kind = forms.ChoiceField(label=_("Kind"), choices=list(labels.KINDS.items()))
    member_code = MemberField(label=_("Abroad: the member who plays"), required=False)
    announced_on = DayField(label=_("Announced on"))
    reported_on = DayField(label=_("Results reported on"), required=False)
    results_file = TextField(label=_("Name of its results file in the inbox"), required=False)
    owner = forms.ChoiceField(label=_("Organiser's account"), required=False)
    anyway = forms.BooleanField(label=_("Announce it all the same"), required=False)

    def __init__(
        self, data: Any, account: Account, is_trip: bool, known: Tournament | None, initial: Any
    ) -> None:
        self.account, self.is_trip, self.known = account, is_trip, known
        start = {
            "director": account.full_name * (not account.is_office),
            "announced_on": clock.now().date(),
        }
        if known:
            start = known.row | {
                "is_league": known.row["rated_by"] == "round",
                "owner": known.owner,
            }
        super().__init__(data, initial=start | initial)
        is_office = account.is_office and not (is_trip and not known)
        self.keep(
            *_ALWAYS,
            *_AT_HOME * (is_office or not is_trip),
            "fide_rules",
            *_OF_THE_OFFICE * is_office,
            *["tournament_id"] * (is_office and not known),
            "anyway",
        )
        if isinstance(owner := self.fields.get("owner"), forms.ChoiceField):
            self.fields["director"].required = False
            organisers = Account.objects.filter(role=ORGANISER).order_by("username")
            owner.choices = [("", "–"), *((each.username,) * 2 for each in organisers)]

    def clean(self) -> None:
        given = self.cleaned_data
        start, end = given.get("start_date"), given.get("end_date")
        if start and end and end < start:
            self.add_error("end_date", _("The last day is before the first."))
        elif start and end and end - start > LONGEST:
            self.add_error("end_date", _("It would last over a year. Check the year."))
        if self.is_trip and start and start < clock.now().date() and not self.account.is_office:
            self.add_error("start_date", _("This day has passed. Check it, or ask the office."))
        is_swiss = given.get("system") == "swiss" and given.get("software") == ""
        if is_swiss and not self.account.is_office:
            self.add_error("software", _("A Swiss system needs its pairing program."))

    def row(self, key: str) -> dict[str, Any]:
        """Of the tournaments table. What the form does not show stays as it was."""
        given, before = self.cleaned_data, self.known.row if self.known else {}
        row = dict.fromkeys(_COLUMNS) | {"announced_on": clock.now().date(), "kind": "open"}
        if self.is_trip:
            row |= {"kind": "foreign", "member_code": self.account.member_code}
        row |= before | {name: value for name, value in given.items() if name in _COLUMNS}
        is_moved_back = before and row["start_date"] < min(before["start_date"], clock.now().date())
        if is_moved_back and not self.account.is_office:
            # Art. 5.1: an old announcement does not cover a tournament that is already played.
            row["announced_on"] = clock.now().date()
        if "is_league" in given:
            row["rated_by"] = "round" if given["is_league"] else "tournament"
        if row["time_control"] != before.get("time_control"):
            row["minutes_to_move_60"] = None
        title = slugify(f"{row['name'] or ''}"[:30]) or "tournament"
        row["tournament_id"] = row["tournament_id"] or f"{title}-{key[:6]}"
        return row
