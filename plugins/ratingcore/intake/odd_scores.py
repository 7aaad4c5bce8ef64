"""Scores that an arbiter may give as a penalty, and that are neither a result nor a forfeit."""

from ratingcore.intake.submission import Problem

LEFT_OUT = "has a score that cannot be rated, such as ½-0, and is left out."
REMEDY = "If the arbiter decided so, nothing needs to change. Otherwise correct the score."


def too_many(odd: int, games: int) -> Problem | None:
    """Penalties are rare, so a file that is full of them has its scores in the wrong place."""
    if 2 * odd <= games:
        return None
    return Problem(
        "error",
        None,
        f"The two sides' results disagree in {odd:,} of the {games:,} games.",
        "A played game is scored 1-0, 0-1 or ½-½. Correct the scores, or export the file again.",
    )
