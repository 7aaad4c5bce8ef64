"""Fields that several forms have."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms

from ratingcore.administration import records
from ratingcore.explanation.search import describe
from ratingcore.intake.submission import Problem
from ratingcore.web.guards import too_large
from ratingcore.web.settings import office
from ratingcore.web.words import _, told

CHOICES_SHOWN = 8


class Form(forms.Form):
    def keep(self, *names: str) -> None:
        self.fields = {name: self.fields[name] for name in names}

    def refuse_errors(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            if problem.severity == "error":
                self.add_error(None, told(f"{problem.cause} {problem.remedy}"))


class DayField(forms.DateField):
    def __init__(self, **named: Any) -> None:
        widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        super().__init__(widget=widget, input_formats=["%Y-%m-%d", "%d.%m.%Y"], **named)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not 1990 <= value.year <= 2100:
            raise forms.ValidationError(_("Check the year, and write all four of its digits."))


class TextField(forms.CharField):
    def __init__(self, max_length: int = 120, **named: Any) -> None:
        super().__init__(max_length=max_length, **named)


class ReasonField(forms.CharField):
    def __init__(self, **named: Any) -> None:
        own: dict[str, Any] = {"label": _("Reason"), "widget": forms.Textarea({"rows": 3})}
        super().__init__(max_length=4000, **own | named)


class PointsField(forms.DecimalField):
    def __init__(self, **named: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(max_digits=6, decimal_places=2, widget=widget, **named)

    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or "").replace(",", ".").replace("−", "-"))


class MemberField(forms.CharField):
    """Takes a code or a name, and gives the code."""

    def __init__(self, **named: Any) -> None:
        widget = forms.TextInput({"data-members": "", "autocomplete": "off"})
        own = {"label": _("Member"), "help_text": _("A member code or a name.")}
        super().__init__(max_length=120, widget=widget, **own | named)

    def clean(self, value: Any) -> str:
        if not (text := super().clean(value)):
            return ""
        found = records.members(office().home, text, CHOICES_SHOWN)
        if not found:
            raise forms.ValidationError(_("No member has this code or name."))
        if len(found) > 1:
            choices = "; ".join(f"{row['member_code']} {describe(row)}" for row in found)
            raise forms.ValidationError(
                _("Several members fit. Give the code: {choices}", choices=choices)
            )
        return str(found[0]["member_code"])


class UploadField(forms.FileField):
    def __init__(self, most_bytes: int, **named: Any) -> None:
        self.most_bytes = most_bytes
        super().__init__(label=_("File"), widget=forms.FileInput, **named)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > self.most_bytes:
            raise forms.ValidationError(too_large(self.most_bytes))
