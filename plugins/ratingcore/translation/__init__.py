"""Translates the product's messages, which are stored in English, from their rendered text."""

from ratingcore.translation.messages import translate, untranslated

__all__ = ["translate", "untranslated"]
