"""Collects a results file's problems, so that one repeated fault does not bury the others."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ratingcore.intake.submission import Problem

SHOWN_PER_FAULT = 10


@dataclass
class ProblemLog:
    """Problems are of the same fault when they have the same remedy."""

    _shown: list[Problem] = field(default_factory=list)
    _counts: Counter[str] = field(default_factory=Counter)
    _first_hidden: list[Problem] = field(default_factory=list)

    def error(self, line: int | None, cause: str, remedy: str) -> None:
        self._add(Problem("error", line, cause, remedy))

    def warn(self, line: int | None, cause: str, remedy: str) -> None:
        self._add(Problem("warning", line, cause, remedy))

    def problems(self) -> tuple[Problem, ...]:
        """Errors first, each group in the order of the file."""
        summaries = [
            replace(
                problem,
                cause=f"{problem.cause} The same fault occurs {more:,} more times."
                if (more := self._counts[problem.remedy] - SHOWN_PER_FAULT - 1)
                else problem.cause,
            )
            for problem in self._first_hidden
        ]
        return tuple(
            sorted(
                self._shown + summaries,
                key=lambda problem: (problem.severity != "error", problem.line or 0),
            )
        )

    def _add(self, problem: Problem) -> None:
        self._counts[problem.remedy] += 1
        if self._counts[problem.remedy] <= SHOWN_PER_FAULT:
            self._shown.append(problem)
        elif self._counts[problem.remedy] == SHOWN_PER_FAULT + 1:
            self._first_hidden.append(problem)


def quoted(text: str) -> str:
    """The file's own words, short enough for a message."""
    text = text.strip()
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'
