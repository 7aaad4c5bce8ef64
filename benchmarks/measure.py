"""Times work, and prints two things side by side."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int


def in_process(work: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    return Timing(seconds, 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def python(*arguments: str | Path, folder: Path | None = None) -> Timing:
    """A whole process, from its start to its end."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    messages = process.stderr.read() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed:\n{messages}")
    return Timing(time.perf_counter() - start, 1024 * usage.ru_maxrss)


def report(
    work: str, ours: Sequence[Timing], other: str, theirs: Sequence[Timing], most: float
) -> None:
    ratio = _median(ours) / _median(theirs)
    print(f"{work}: {describe(ours)}\n  against {other}: {describe(theirs)}")
    verdict = "met" if ratio <= most else "MISSED"
    print(f"  {ratio:.2f} times as long; the target of {most:.2f} is {verdict}\n", flush=True)


def describe(timings: Sequence[Timing]) -> str:
    seconds = sorted(timing.seconds for timing in timings)
    peak = max(timing.peak_bytes for timing in timings) / 1e9
    spread = f"median of {len(seconds)}, {seconds[0]:.3g} to {seconds[-1]:.3g}"
    return f"{_median(timings):.3g} s ({spread}), {peak:.2f} GB"


def _median(timings: Sequence[Timing]) -> float:
    return median(timing.seconds for timing in timings)
