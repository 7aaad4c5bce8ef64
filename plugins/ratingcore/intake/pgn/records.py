"""Splits a PGN into its games. Moves are counted, and never played through."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from ratingcore.intake.participants import tidy
from ratingcore.intake.problem_log import ProblemLog, quoted

# In a file of tags alone, a game starts where one of these repeats, or any tag after a blank line.
_ROSTER = frozenset(("event", "site", "date", "round", "white", "black", "result"))

_TOKEN = re.compile(
    # Programs forget to escape quotes, as in 90'+30", so a value ends only at its bracket.
    r'\[[ \t]*(?P<tag>\w{1,60})[ \t]*"(?P<value>[^\n]{0,1000}?)"[ \t]{0,9}\]'
    r"|^[ \t]*\[(?P<broken_tag>[A-Za-z]\w*)[^\n]*"
    # A comment that is never closed must not swallow the games after it.
    r'|(?P<comment>\{(?:[^}\n]++|\n(?!\[Event "|\n\[\w{1,60} "))*+\}?)'
    r"|;[^\n]*|^%[^\n]*"
    r"|(?P<bracket>[()])"
    r"|(?P<moves>[^\s\[{;()][^\[{;()\n]*)",
    re.MULTILINE,
)
_MOVE = re.compile(r"[a-h]x?[a-h]?[1-8](?![-x]?[a-h][1-8])|[O0]-[O0](?:-[O0])?")
_ENDING = re.compile(r"(?<![\w/-])(?:1-0|0-1|1/2-1/2)(?![\w/-])")


@dataclass
class Record:
    line: int
    # By name in lower case.
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    # The main line, without comments and variations.
    text: list[str] = field(default_factory=list)

    def tag(self, *names: str) -> str:
        """The first of these tags that says something."""
        values = (self.tags.get(name, "") for name in names)
        return next((value for value in values if value.strip("?-. ")), "")

    def line_of(self, name: str) -> int:
        return self.tag_lines.get(name, self.line)

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(_MOVE.findall(" ".join(self.text)))

    @property
    def endings(self) -> list[str]:
        """The results written among the moves: one, in a sound game."""
        return _ENDING.findall(" ".join(self.text).replace("½", "1/2"))


def split_games(text: str, log: ProblemLog) -> list[Record]:
    text = re.sub(r"\r\r\n|\r\n?", "\n", text).replace("\ufeff", "").replace("\xa0", " ")
    records: list[Record] = []
    line, position, depth = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line_breaks = text.count("\n", position, token.start())
        line, position = line + line_breaks, token.start()
        if name := (token["tag"] or "").lower():
            is_telling = name in _ROSTER or line_breaks > 1
            if not records or records[-1].text or (is_telling and name in records[-1].tags):
                records.append(Record(line))
                depth = 0
            records[-1].tags[name] = tidy(re.sub(r'\\(["\\])', r"\1", token["value"])) or ""
            records[-1].tag_lines[name] = line
        elif token["broken_tag"]:
            _report_broken_tag(token["broken_tag"], token[0], line, log)
        elif token["comment"] and not token["comment"].endswith("}"):
            log.warn(line, "A comment is never closed.", "End the comment with }.")
        elif token["bracket"]:
            depth = max(0, depth + (1 if token["bracket"] == "(" else -1))
        elif token["moves"] and records and depth == 0:
            records[-1].text.append(token["moves"])
    return records


def _report_broken_tag(name: str, text: str, line: int, log: ProblemLog) -> None:
    cause = f"The tag {quoted(text)} cannot be read."
    if name.lower() in _ROSTER - {"event", "site"}:
        log.error(line, cause, 'Write it on one line, in the form [White "Muster, Anna"].')
    else:
        log.warn(line, cause, 'It is left out. A tag has the form [WhiteElo "1850"].')
