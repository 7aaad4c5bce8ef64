"""What holds for every request: who may make it, how large it may be, and how it is refused."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from ratingcore.errors import RefusalError
from ratingcore.intake.limits import MB
from ratingcore.web import limits
from ratingcore.web.models import Account
from ratingcore.web.words import _, told

View = Callable[..., HttpResponseBase]

_POLICY = "default-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'"


class Request(HttpRequest):
    """That of someone who is logged in."""

    user: Account


class TooManyError(Exception):
    """The account has sent too much in a short time."""


def only(*roles: str) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, *arguments: Any, **named: Any) -> HttpResponseBase:
            if not request.user.roles & set(roles):
                raise PermissionDenied
            return view(request, *arguments, **named)

        return guarded

    return guard


def most_bytes(request: HttpRequest) -> int:
    is_office = isinstance(request.user, Account) and request.user.is_office
    return limits.MOST_TABLE_BYTES if is_office else limits.MOST_RESULTS_BYTES


def too_large(most: int) -> str:
    return str(_("The file is larger than {size} MB, which is the limit.", size=most // MB))


class Guards:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Before anything parses the body.
        if (
            int(request.headers.get("Content-Length") or 0)
            > most_bytes(request) + limits.FORM_BYTES
        ):
            response = refusal(request, 413, too_large(most_bytes(request)))
        else:
            response = self.get_response(request)
        # A login or a change of language leads back to the address of a button.
        if request.method == "GET" and response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            response = redirect("start")
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooManyError):
            text = _("You have sent a lot in a short time. Try again in ten minutes.")
            return refusal(request, 429, text)
        if isinstance(error, RefusalError) and getattr(request.user, "is_office", False):
            return refusal(request, 409, told(error))
        if isinstance(error, RefusalError):
            return refusal(request, 503, _("The office cannot answer just now. Try again later."))
        return None


def refusal(request: HttpRequest, status: int, text: object) -> HttpResponse:
    return render(request, "refusal.html", {"text": text}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, _("The form has expired. Go back, reload the page and try again."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 400, _("The request is too large, or is not meant for this address."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, _("Your account may not do this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 404, _("There is no such page, or it is not yours."))


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("Something went wrong. What has a receipt is safe. Tell the rating office.")
    return refusal(request, 500, text)
