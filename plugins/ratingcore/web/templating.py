"""The templates' environment: that of all our pages, with the web office's words and addresses."""

import secrets
from datetime import date, datetime
from decimal import Decimal
from urllib.parse import urlencode

from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils.formats import date_format
from jinja2 import Environment

from ratingcore.clock import ZURICH
from ratingcore.explanation.words import LANGUAGES
from ratingcore.pages.templating import environment
from ratingcore.web import labels, words


def web_environment(**_: object) -> Environment:
    templates = environment("ratingcore.web")
    # A line's end between two sentences is the space between them.
    templates.trim_blocks = False
    templates.globals.update(
        _=words.say,
        labels=labels,
        language=words.language,
        languages=LANGUAGES,
        url=url,
        get_messages=get_messages,
        new_token=lambda: secrets.token_hex(8),
    )
    templates.filters.update(told=words.told, day=day, moment=_moment, points=_points)
    return templates


def url(name: str, /, *arguments: object, **query: object) -> str:
    """An id can be any text, so it travels in the query."""
    given = urlencode({key: value for key, value in query.items() if value}, doseq=True)
    return reverse(name, args=arguments) + f"?{given}" * bool(given)


def day(given: date | str | None) -> str:
    if not given:
        return ""
    given = date.fromisoformat(given[:10]) if isinstance(given, str) else given
    return date_format(given, "j\u00a0M\u00a0Y" if words.language() == "en" else "d.m.Y")


def _moment(moment: datetime | str) -> str:
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    moment = moment.astimezone(ZURICH)
    return f"{day(moment.date())}, {moment:%H:%M}"


def _points(number: float | str) -> str:
    return f"{Decimal(str(number)):+.2f}".replace("-", "−")
