"""The office invites people, resets passwords and disables accounts."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from ratingcore.web import outbox
from ratingcore.web.accounts import one_time_path
from ratingcore.web.forms.accounts import InvitationForm
from ratingcore.web.guards import Request
from ratingcore.web.models import Account
from ratingcore.web.words import _


def accounts(request: Request) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        return _link(request, Account(**form.cleaned_data), "invited")
    everyone = Account.objects.order_by("username")
    return render(request, "accounts.html", {"form": form, "accounts": everyone})


def edit_account(request: Request, number: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=number)
    form = InvitationForm(request.POST or None, initial=vars(account))
    # Nobody locks the office out by giving up their own role.
    form.fields["role"].disabled = account == request.user
    del form.fields["username"]
    if form.is_valid():
        Account.objects.filter(pk=number).update(**form.cleaned_data)
        outbox.log(request.user, "edited", account.username)
        return redirect("accounts")
    context = {"title": _("Edit the account"), "intro": account.username, "button": _("Save")}
    return render(request, "form.html", context | {"form": form})


@require_POST
def change_account(request: Request, number: int) -> HttpResponse:
    account, action = get_object_or_404(Account, pk=number), request.POST.get("action")
    if account == request.user:
        messages.error(request, _("Ask a colleague to do this to your own account."))
    elif action == "reset":
        return _link(request, account, action)
    elif action in ("disabled", "enabled"):
        account.is_active = action == "enabled"
        account.save()
        outbox.log(request.user, action, account.username)
    return redirect("accounts")


def _link(request: Request, account: Account, action: str) -> HttpResponse:
    path = one_time_path(account)
    outbox.log(request.user, action, account.username)
    link = settings.OFFICE_URL + path if settings.OFFICE_URL else request.build_absolute_uri(path)
    return render(request, "link.html", {"account": account, "one_time_link": link})
