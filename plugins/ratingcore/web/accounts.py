"""Invitations and password resets. Each is a link that works once, for a week."""

import secrets

from axes.utils import reset as unlock
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from ratingcore import clock
from ratingcore.errors import RefusalError
from ratingcore.web.forms.accounts import InvitationForm
from ratingcore.web.models import Account, Event


def one_time_path(account: Account) -> str:
    """The old password, its sessions and any earlier link stop working."""
    account.set_unusable_password()
    account.save()
    unlock(username=account.username)
    identity = urlsafe_base64_encode(str(account.pk).encode())
    return reverse("set_password", args=(identity, default_token_generator.make_token(account)))


def invite_from_outside(username: str, role: str, member_code: str) -> str:
    """For the command line, which is also the way back in when every account is locked."""
    account, action = Account.objects.filter(username=username.lower()).first(), "reset"
    if account is None:
        form = InvitationForm({"username": username, "role": role, "member_code": member_code})
        if not form.is_valid():
            errors = (str(error) for errors in form.errors.values() for error in errors)
            raise RefusalError(f"{username} cannot be invited.\n{' '.join(errors)}")
        account, action = Account(**form.cleaned_data), "invited"
    account.is_active = True
    Event.objects.create(at=clock.now(), username="", action=action, subject=account.username)
    return one_time_path(account)


def with_new_password(username: str, role: str, **details: str) -> str:
    """For the demo, whose logins are printed."""
    own = {"role": role, "is_active": True, **details}
    account, _ = Account.objects.update_or_create(username=username, defaults=own)
    password = secrets.token_urlsafe(12)
    account.set_password(password)
    account.save()
    return password
