"""How long work tells its caller where it is."""

from collections.abc import Callable

# What is being done, how many steps of it are done, and of how many.
Progress = Callable[[str, int, int], None]


def silently(doing: str, done: int, total: int) -> None:
    """For callers with nobody watching."""
