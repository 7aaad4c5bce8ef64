"""Keeps a file's text from steering the terminal or the page that it is shown in."""

import re

# Controls, line separators, and what sets the direction of writing. For Python and polars.
STEERING = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"
_STEERING = re.compile(STEERING)


def printable(text: str) -> str:
    """Shows control and direction characters as their escapes, such as \\x1b."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def harmless(text: str, keep: str = "") -> str:
    """As `printable`, but spares what names are spelt with, such as joiners and soft hyphens."""
    return _STEERING.sub(lambda found: found[0] if found[0] in keep else printable(found[0]), text)


def harmless_json(text: str) -> str:
    """The same JSON values, with those characters written as JSON's own escapes."""
    return _STEERING.sub(
        lambda found: found[0] if found[0] == "\n" else f"\\u{ord(found[0]):04x}", text
    )
