"""A tournament's players by score, each with their games, performance and change."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from ratingcore.rules import AnyRules
from ratingcore.site.arithmetic import Tally, performances

# Of fewer games, a performance says nothing.
MIN_PERFORMANCE_GAMES = 3

# White's and Black's part of each result
_SIGNS = {"1-0": "10", "0-1": "01", "1/2-1/2": "½½", "+/-": "+−", "-/+": "−+", "-/-": "−−"}
_PLAYED = {"1": 2, "½": 1, "0": 0}
_HALF_POINTS = _PLAYED | {"+": 2, "−": 0}


class Side(NamedTuple):
    """A row of `shown_sides`."""

    round: int
    result: str
    is_white: bool
    player: int
    opponent: int
    member_code: str | None
    name: str | None
    rating: int | None
    is_estimate: bool
    opponent_rating: int | None
    points: Decimal | None


class Cell(NamedTuple):
    round: int
    opponent: "Line"
    is_white: bool
    sign: str
    opponent_rating: int | None


@dataclass(eq=False)
class Line:
    """A hidden player's has only the number, the score and the games."""

    number: int = 0
    member_code: str | None = None
    name: str | None = None
    rating: int | None = None
    is_estimate: bool = False
    half_points: int = 0
    performance: int | None = None
    change: Decimal | None = None
    cells: list[Cell] = field(default_factory=list)

    def by_round(self, colours: tuple[str, str]) -> dict[int, str]:
        """As in `12w½`, with no user's text. `colours` are the marks for Black and for White."""
        texts: dict[int, str] = {}
        for number, opponent, is_white, sign, _ in self.cells:
            text = f"{opponent.number}{colours[is_white]}{sign}"
            texts[number] = f"{texts[number]} {text}" if number in texts else text
        return texts

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "member_code": self.member_code,
            "name": self.name,
            "rating": self.rating,
            "is_estimate": self.is_estimate,
            "score": self.half_points / 2,
            "performance": self.performance,
            "change": self.change,
        }


def crosstable(sides: Iterable[Side], rules: AnyRules) -> list[Line]:
    """`sides` are in the order of play, so a league shows the rating that a player began with."""
    lines: dict[int, Line] = {}
    for side in sides:
        for player in (side.player, side.opponent):
            if player not in lines:
                lines[player] = Line()
        line, sign = lines[side.player], _SIGNS[side.result][not side.is_white]
        line.member_code, line.name = side.member_code, side.name
        line.half_points += _HALF_POINTS[sign]
        line.cells.append(
            Cell(side.round, lines[side.opponent], side.is_white, sign, side.opponent_rating)
        )
        if line.rating is None and side.rating is not None:
            line.rating, line.is_estimate = side.rating, side.is_estimate
        if side.points is not None:
            line.change = (line.change or 0) + side.points

    tallies = {line: _tally(line) for line in lines.values() if line.name}
    tallies = {line: tally for line, tally in tallies.items() if tally[0] >= MIN_PERFORMANCE_GAMES}
    for line, rating in zip(tallies, performances(list(tallies.values()), rules), strict=True):
        line.performance = rating

    # The order goes only by what is shown, so it tells nothing of a hidden player.
    ranked = sorted(lines.values(), key=lambda line: (-line.half_points, -(line.rating or 0)))
    for number, line in enumerate(ranked, start=1):
        line.number = number
    return ranked


def _tally(line: Line) -> Tally:
    games = half_points = opponents = 0
    for cell in line.cells:
        if cell.sign in _PLAYED and (rating := cell.opponent_rating or cell.opponent.rating):
            games += 1
            half_points += _PLAYED[cell.sign]
            opponents += rating
    return games, half_points, opponents
