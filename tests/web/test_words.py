from string import Formatter

from django.core.management import call_command

from ratingcore.administration.advice import _UNDER_FIDES_RULES, ADVICE
from ratingcore.web import labels
from ratingcore.web.words import phrases
from tests.web.phrases import said


def test_every_phrase_is_translated_with_its_places_and_none_is_unused():
    assert sorted(phrases()) == sorted(said())
    for english, texts in phrases().items():
        places = {
            frozenset(name for _, name, *_ in Formatter().parse(text) if name)
            for text in texts.values()
        }
        assert len(places) == 1, english


def test_every_reason_for_not_counting_has_words():
    for series, reasons in (("fse", ADVICE), ("fide", _UNDER_FIDES_RULES)):
        assert all(labels.reason(name, series) for name in reasons)


def test_the_migrations_are_those_of_the_models(office, point_at):
    point_at(office.home)
    assert call_command("makemigrations", "--check", "--dry-run", verbosity=0) is None
