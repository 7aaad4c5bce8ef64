"""Where the lines and labels of a chart lie. The template chart.html draws them as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

WIDTH, HEIGHT = 520, 240
LEFT, RIGHT, TOP, BOTTOM = 54, 40, 12, 28
MAX_X_LABELS = 6


@dataclass(frozen=True)
class Chart:
    paths: dict[str, str]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


def line_chart(
    labels: Sequence[str],
    lines: Mapping[str, Sequence[float | None]],
    max_labels: int = MAX_X_LABELS,
) -> Chart:
    """Each line has a value for each label, and a gap where it has none."""
    values = [value for line in lines.values() for value in line if value is not None] or [0]
    step = _round_step(max(values) - min(values))
    lowest = math.floor(min(values) / step)
    highest = max(math.ceil(max(values) / step), lowest + 1)

    x = _positions(len(labels))

    def y(value: float) -> float:
        share = (value / step - lowest) / (highest - lowest)
        return round(HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * share, 1)

    def path(line: Sequence[float | None]) -> str:
        heights = {value: str(y(value)) for value in set(line) if value is not None}
        # The step of no length makes a lone value show as a dot.
        return "".join(
            f"M{left} {heights[value]}h0" if before is None else f"L{left} {heights[value]}"
            for left, before, value in zip(x, (None, *line), line, strict=False)
            if value is not None
        )

    stride = max(1, math.ceil((len(labels) - 1) / (max_labels - 1)))
    return Chart(
        {name: path(line) for name, line in lines.items()},
        [(float(x[at]), labels[at]) for at in range(len(labels) - 1, -1, -stride)],
        [(y(n * step), f"{n * step:g}") for n in range(lowest, highest + 1)],
    )


@cache
def _positions(labels: int) -> list[str]:
    shares = [at / (labels - 1) for at in range(labels)] if labels > 1 else [0.5]
    return [str(round(LEFT + (WIDTH - LEFT - RIGHT) * share, 1)) for share in shares]


def _round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten, for about four lines."""
    steps = (n * 10.0**power for power in range(9) for n in (1, 2, 5))
    return next(step for step in steps if 4 * step >= span)
