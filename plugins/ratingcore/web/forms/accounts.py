"""Logging in, and inviting."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.core.validators import RegexValidator

from ratingcore.web import labels
from ratingcore.web.forms.fields import Form, MemberField, TextField
from ratingcore.web.models import MEMBER, Account
from ratingcore.web.words import _


class LoginForm(AuthenticationForm):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.fields["username"].label = _("Account name")
        wrong = _("The account name or the password is wrong.")
        self.error_messages = {"invalid_login": wrong, "inactive": wrong}

    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).lower()


class InvitationForm(Form):
    username = TextField(
        label=_("Account name"),
        max_length=60,
        validators=[RegexValidator(r"^[\w.@+-]+\Z", _("Use letters, digits and . @ + - only."))],
    )
    full_name = TextField(label=_("Name of the person or club"), max_length=100, required=False)
    email = forms.EmailField(label=_("E-mail"), required=False)
    role = forms.ChoiceField(label=_("Role"), choices=list(labels.ROLES.items()))
    member_code = MemberField(
        required=False, help_text=_("A member needs it. With it, an organiser is a member too.")
    )

    def clean_username(self) -> str:
        name: str = Account.normalize_username(self.cleaned_data["username"]).lower()
        if Account.objects.filter(username=name).exists():
            raise forms.ValidationError(_("An account has this name already."))
        return name

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("role") == MEMBER and given.get("member_code") == "":
            self.add_error("member_code", _("A member's account needs the member's code."))
