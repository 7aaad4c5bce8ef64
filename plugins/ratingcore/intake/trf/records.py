"""Sorts a TRF's lines by their kind, which is their first three characters."""

import re
from dataclasses import dataclass

from ratingcore.intake.participants import tidy
from ratingcore.intake.problem_log import ProblemLog

PLAYER = "001"
# Room for 490 rounds.
_LONGEST_LINE = 5_000
# 801 and 802 hold a team's matches, which look much like rounds.
_STRAY_ROUNDS = re.compile(r"(?!001|80[12] {2})[\d. /]{0,60}\d [wb] [10=](?: |$)")
_RULER = re.compile("0?123456789")
_ODD_SPACES = re.compile("[\xa0\u2007\u202f]")


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    text: str

    @property
    def value(self) -> str:
        return tidy(self.text[3:]) or ""


Records = dict[str, list[Record]]


def split_records(text: str, log: ProblemLog) -> Records:
    records: Records = {}
    text = _ODD_SPACES.sub(" ", text).replace("\ufeff", "").rstrip("\x1a\x00")
    for line, content in enumerate(re.split(r"\r\r\n|\r\n?|\n", text), start=1):
        content = content.strip()
        if content.startswith(PLAYER) and len(content) > _LONGEST_LINE:
            log.error(
                line,
                f"The player's line is longer than {_LONGEST_LINE:,} characters.",
                "Export the file again: each player needs a line of their own.",
            )
        elif _STRAY_ROUNDS.match(content):
            log.error(
                line,
                "The line holds results, but no player: a long line was broken in two.",
                "Send the file itself as an attachment, and not its text in an e-mail.",
            )
        elif content and not _RULER.match(content):
            records.setdefault(content[:3], []).append(Record(line, content[:_LONGEST_LINE]))
    return records


def first_filled(records: Records, kind: str) -> Record | None:
    return next((record for record in records.get(kind, []) if record.value), None)
