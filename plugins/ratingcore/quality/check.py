"""The outcome of one check."""

import json
from dataclasses import dataclass
from typing import Any, Literal

ROWS_KEPT = 20
ROWS_SHOWN = 5

Kind = Literal["integrity", "plausibility", "warning"]


@dataclass(frozen=True)
class Check:
    name: str
    kind: Kind
    description: str
    failures: int
    rows: list[dict[str, Any]]  # the first of the failing ones


def plain(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows as they will read back from JSON."""
    return list(json.loads(json.dumps(rows[:ROWS_KEPT], default=str)))


def headline(name: str, description: str) -> str:
    return f"{name}: expected that {description[0].lower()}{description[1:]}"


def describe(check: Check) -> str:
    lines = [headline(check.name, check.description)]
    for row in check.rows[:ROWS_SHOWN]:
        lines.append("    " + ", ".join(f"{name} {value}" for name, value in row.items()))
    if check.failures > ROWS_SHOWN:
        lines.append(f"    and {check.failures - ROWS_SHOWN:,} more")
    return "\n".join(lines)
