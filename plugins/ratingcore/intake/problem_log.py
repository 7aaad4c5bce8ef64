"""Collects a results file's problems, so that one repeated fault does not bury the others."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from ratingcore.intake.limits import MAX_REPEATS_SHOWN
from ratingcore.intake.submission import Problem


@dataclass
class ProblemLog:
    """Problems are of the same fault when they have the same remedy."""

    _shown: defaultdict[str, list[Problem]] = field(default_factory=lambda: defaultdict(list))
    _hidden: Counter[str] = field(default_factory=Counter)

    def error(self, line: int | None, cause: str, remedy: str) -> None:
        self._add(Problem("error", line, cause, remedy))

    def warn(self, line: int | None, cause: str, remedy: str) -> None:
        self._add(Problem("warning", line, cause, remedy))

    def problems(self) -> tuple[Problem, ...]:
        """Errors first, each group in the order of the file."""
        problems = []
        for remedy, (*others, last) in self._shown.items():
            if hidden := self._hidden[remedy]:
                last = replace(last, cause=f"{last.cause} Not shown: {hidden:,} more like this.")
            problems += [*others, last]
        return tuple(sorted(problems, key=lambda one: (one.severity != "error", one.line or 0)))

    def _add(self, problem: Problem) -> None:
        shown = self._shown[problem.remedy]
        if len(shown) < MAX_REPEATS_SHOWN:
            shown.append(problem)
        else:
            self._hidden[problem.remedy] += 1


def quoted(text: str) -> str:
    """The file's own words, short enough for a message."""
    text = text.strip()
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'
