"""Collects a table's problems, showing the first few of each cause and counting the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import polars as pl

from ratingcore.intake.limits import MAX_REPEATS_SHOWN
from ratingcore.intake.submission import Problem
from ratingcore.intake.tables.evaluation import evaluate

Severity = Literal["error", "warning"]
QUOTED_CHARACTERS = 60


@dataclass(frozen=True)
class Complaint:
    cause: str  # may name the row's columns in braces
    remedy: str
    severity: Severity = "error"


@dataclass(frozen=True)
class Rule:
    is_broken: pl.Expr
    cause: str
    remedy: str
    severity: Severity = "error"


@dataclass
class Findings:
    _single: list[Problem] = field(default_factory=list)
    _shown: dict[Complaint, list[Problem]] = field(default_factory=dict)
    _counts: Counter[Complaint] = field(default_factory=Counter)
    # A cell that was complained of is null from then on, which no rule should complain of again.
    _faulty_lines: dict[str, list[pl.Series]] = field(default_factory=dict)
    _is_forgiving: bool = False

    def forgiving(self, is_forgiving: bool = True) -> "Findings":
        """Adds to the same findings, but a faulty cell only warns, and its row stays sound."""
        return replace(self, _faulty_lines={}, _is_forgiving=True) if is_forgiving else self

    def add(self, *problems: Problem) -> None:
        self._single.extend(problems)

    def flag(self, rows: pl.DataFrame, complaint: Complaint) -> None:
        if rows.is_empty():
            return
        if self._is_forgiving and complaint.severity == "error":
            complaint = Complaint(f"{complaint.cause} It is left out.", complaint.remedy, "warning")
        shown = self._shown.setdefault(complaint, [])
        for row in rows.head(MAX_REPEATS_SHOWN - len(shown)).iter_rows(named=True):
            cause = complaint.cause.format_map({key: clipped(cell) for key, cell in row.items()})
            shown.append(Problem(complaint.severity, row["line"], cause, complaint.remedy))
        self._counts[complaint] += rows.height

    def flag_cells(
        self, lines: pl.Series, cells: pl.Series, is_faulty: pl.Series, complaint: Complaint
    ) -> None:
        """The complaint may quote the cell as {cell}."""
        if is_faulty.any():
            rows = pl.DataFrame({"line": lines, "cell": cells}).filter(is_faulty)
            self.flag(rows, complaint)
            self._faulty_lines.setdefault(cells.name, []).append(rows["line"])

    def check(self, rows: pl.DataFrame, rules: Sequence[Rule]) -> None:
        if not rules:
            return
        broken = evaluate(
            rows, (rule.is_broken.any().alias(str(index)) for index, rule in enumerate(rules))
        )
        for rule, is_broken in zip(rules, broken.row(0), strict=True):
            if is_broken:
                is_sound = self.is_sound(rule.is_broken.meta.root_names())
                complaint = Complaint(rule.cause, rule.remedy, rule.severity)
                self.flag(rows.filter(rule.is_broken & is_sound), complaint)

    def is_sound(self, columns: Sequence[str]) -> pl.Expr:
        """True of a row whose cells in these columns were all read."""
        faulty = [lines for column in columns for lines in self._faulty_lines.get(column, [])]
        return ~pl.col("line").is_in(pl.concat(faulty).implode()) if faulty else pl.lit(True)

    @property
    def has_errors(self) -> bool:
        severities = [found.severity for found in self._single] + [
            complaint.severity for complaint in self._counts
        ]
        return "error" in severities

    def problems(self) -> tuple[Problem, ...]:
        listed = self._single + [problem for shown in self._shown.values() for problem in shown]
        listed.sort(key=lambda problem: problem.line or 0)
        for complaint, shown in self._shown.items():
            if more := self._counts[complaint] - len(shown):
                cause = f"{more:,} more like line {shown[-1].line}: {shown[-1].cause}"
                listed.append(Problem(complaint.severity, None, cause, complaint.remedy))
        return tuple(sorted(listed, key=lambda problem: problem.severity != "error"))


def clipped(cell: object) -> str:
    """A cell as it can stand in a one-line message."""
    text = str(cell)
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:QUOTED_CHARACTERS])
    return shown + "…" * (len(text) > QUOTED_CHARACTERS)
