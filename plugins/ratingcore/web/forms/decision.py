"""A row of the decisions table, with the fields that its action needs."""

from collections.abc import Callable
from typing import Any

from django import forms

from ratingcore import clock
from ratingcore.administration.review import EVERYWHERE
from ratingcore.intake.tables.decisions import MOST_POINTS, NEEDED_BY
from ratingcore.intake.tables.forms import HIGHEST_RATING, LOWEST_RATING
from ratingcore.intake.tables.row_series import SHARED_ACTIONS
from ratingcore.series_settings import series_names
from ratingcore.web import labels
from ratingcore.web.forms.fields import (
    DayField,
    Form,
    MemberField,
    PointsField,
    ReasonField,
    TextField,
)
from ratingcore.web.settings import office
from ratingcore.web.tournaments import Tournament
from ratingcore.web.words import _

_WITHOUT_SERIES = (*SHARED_ACTIONS, "estimate", "fine")  # those two are Swiss


def _rating() -> forms.Field:
    return forms.IntegerField(label=_("Rating"), min_value=LOWEST_RATING, max_value=HIGHEST_RATING)


_VALUES: dict[str, Callable[[], forms.Field]] = {
    "introduce": _rating,
    "reinstate": _rating,
    "estimate": _rating,
    "fine": lambda: PointsField(label="CHF", min_value=0, max_value=MOST_POINTS),
    "deduct": lambda: PointsField(
        label=_("Points to take off"), min_value=0, max_value=MOST_POINTS
    ),
    "adjust": lambda: PointsField(
        label=_("Points"), help_text=_("As in 12, or -7.5 to take points off.")
    ),
    "move": lambda: TextField(label=_("List"), help_text=_("Its year and month, as in 2025-03.")),
    "link": lambda: TextField(label=_("The name as the results write it")),
    "merge": lambda: MemberField(label=_("The code to keep")),
    "revoke": lambda: TextField(label=_("The decision's id")),
    "withdraw": lambda: TextField(
        label=_("What to withdraw"),
        max_length=500,
        help_text=_("A file's name, or a table and a key, as in results:bern-25 or members:0723."),
    ),
    "dismiss": lambda: TextField(label=_("The review item's id")),
}


def decision_row(decision_id: str, action: str, **cells: object) -> dict[str, object]:
    empty = dict.fromkeys(("member_code", "tournament_id", "value", "reason", "series"))
    return (
        {"decision_id": decision_id, "decided_on": clock.now().date(), "action": action}
        | empty
        | cells
    )


class DecisionForm(Form):
    def __init__(self, data: Any, action: str, tournaments: list[Tournament], initial: Any) -> None:
        super().__init__(data, initial={"decided_on": clock.now().date()} | initial)
        self.action, series = action, series_names(office().home.rulebook_text())
        if action in NEEDED_BY["tournament_id"]:
            choices = [
                (each.id, f"{each.row['name']}, {each.row['start_date']} ({each.id})")
                for each in tournaments
            ]
            everywhere = [(EVERYWHERE, _("All tournaments"))] * (action == "link")
            self.fields["tournament_id"] = forms.ChoiceField(
                label=_("Tournament"), choices=[("", "–"), *everywhere, *choices]
            )
        if action in NEEDED_BY["member_code"]:
            label = _("The code to drop") if action == "merge" else _("Member")
            self.fields["member_code"] = MemberField(label=label)
        if action == "estimate":
            others = _("Leave it empty for all who have no rating and no estimate of their own.")
            self.fields["member_code"] = MemberField(required=False, help_text=others)
        if action in _VALUES:
            self.fields["value"] = _VALUES[action]()
        if len(series) > 1 and action not in _WITHOUT_SERIES:
            self.fields["series"] = forms.ChoiceField(
                label=_("Only for this series"),
                required=False,
                choices=[("", "–"), *((name, labels.SERIES_NAMES[name]) for name in series)],
            )
        self.fields["decided_on"] = DayField(label=_("Decided on"))
        self.fields["reason"] = ReasonField()

    def clean_decided_on(self) -> object:
        if self.cleaned_data["decided_on"] > clock.now().date():
            raise forms.ValidationError(_("This day has not come yet."))
        return self.cleaned_data["decided_on"]
