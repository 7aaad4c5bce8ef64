"""Logging in, setting a password, and what every page needs."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import cache_control

from ratingcore.web import outbox
from ratingcore.web.forms.accounts import LoginForm
from ratingcore.web.guards import Request, refusal
from ratingcore.web.limits import LOCKOUT_MINUTES
from ratingcore.web.words import _

login = views.LoginView.as_view(template_name="login.html", authentication_form=LoginForm)


class _Logged:
    request: HttpRequest
    template_name: str | None = "password.html"
    success_url: Any = reverse_lazy("start")

    def form_valid(self, form: Any) -> HttpResponse:
        outbox.log(form.user, "password")
        messages.success(self.request, _("Your password is set."))
        return super().form_valid(form)  # type: ignore[misc, no-any-return]


class SetPassword(_Logged, views.PasswordResetConfirmView):
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"

    def get_user(self, uidb64: str) -> Any:
        account = super().get_user(uidb64)
        return account if account and account.is_active else None


class ChangePassword(_Logged, views.PasswordChangeView):
    pass


def tried_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Another letter case gives no more tries."""
    return str((credentials or request.POST).get("username") or "").strip().lower()


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    text = _("Too many wrong passwords. Try again in {minutes} minutes.", minutes=LOCKOUT_MINUTES)
    return refusal(request, 429, text)


def start(request: Request) -> HttpResponse:
    return redirect("worklist" if request.user.is_office else "tournaments")


@cache_control(max_age=600)
def style(request: HttpRequest) -> HttpResponse:
    return render(request, "office.css", content_type="text/css; charset=utf-8")


@cache_control(max_age=600)
def script(request: HttpRequest) -> HttpResponse:
    return render(request, "office.js", content_type="text/javascript; charset=utf-8")
