"""What stands for the opponent of a player who has none, in each language and with any ending."""

import re

# Frei and Pause are left out, as they are surnames too.
_WORDS = (
    r"byes?|not paired|unpaired|no opponent|dummy|vacante?|spielfrei(?:e[rs]?)?|freilose?"
    r"|nicht (?:ausgelost|gepaart)|ohne gegner(?:in)?|exe|exempt[eé]{0,2}s?|libres?"
    r"|non appari[eé]e?|sans adversaire|repos|ripos[oa]|liber[oa]|esent(?:e|at[oa])"
    r"|non (?:abbinat|accoppiat)[oa]|forfait|descans[oa]|без пары"
)
# As in Exempt·e, Exempt(e), Spielfreie*r and libero/a
_ENDINGS = r"(?:(?:[-·•⋅./*:_]| ?\()(?:es?|s|r|in|a|o)\)?)*"
# It suits Python's engine and that of polars.
BYE_PATTERN = rf"(?i)^\W*(?:{_WORDS}){_ENDINGS}[\W\d]*$"


def is_bye(name: str) -> bool:
    return re.match(BYE_PATTERN, name) is not None
