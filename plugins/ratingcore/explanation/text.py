"""One list of a member's history, as the lines and tables of `explain`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from ratingcore.explanation import words
from ratingcore.explanation.periods import Booking, Game, Period

Table = tuple[Sequence[str], Sequence[Sequence[object]]]
Block = str | Table

GAME_COLUMNS = ("round", "opponent", "rating", "source", "score", "P", "W", "")
_english = partial(words.translate, "en")


@dataclass(frozen=True)
class Explanation:
    member: dict[str, Any]
    history: list[Period]
    tournaments: dict[tuple[str, str], tuple[str, str | None]]
    manifests: dict[str, dict[str, Any]]

    def of_list(self, list_id: str) -> Iterator[Block]:
        so_far = [period for period in self.history if period.list_id <= list_id]
        period = so_far[-1] if so_far and so_far[-1].list_id == list_id else Period(list_id)
        rules = self.manifests[list_id]["rulebook"]
        if period.k_reason:
            yield f"K = {period.k}. {_english(*words.why_k(period.k_reason, rules))}\n"
        is_first_rating = any(booking.article == "3.1" for booking in period.bookings)
        is_newcomer = not (any(each.bookings for each in so_far) or self._was_struck_at_opening())
        for shown in so_far if is_first_rating or is_newcomer else [period]:
            yield from self._games(shown)
        if is_first_rating:
            yield _performance(so_far, rules)
        if period.bookings or period.rating is not None:
            yield from self._sum(period)
        elif is_newcomer and not self.member["merged_into"]:
            yield self._missing_games(so_far, list_id, rules)
        else:
            left = [each.list_id for each in so_far if each.bookings]
            yield f"Not on this list{f', having left it with list {left[-1]}' if left else ''}."
        if self.member["merged_into"]:
            yield f"This code is merged into {self.member['merged_into']}."

    def _was_struck_at_opening(self) -> bool:
        kinds = [booking.kind for period in self.history for booking in period.bookings]
        return kinds[0] == "reinstatement" if kinds else self.member["status"] == "struck"

    def _games(self, period: Period) -> Iterator[Block]:
        for tournament_id, games in period.by_tournament():
            name, reason = self.tournaments.get((period.list_id, tournament_id), ("", None))
            yield f"{name} ({tournament_id}, list {period.list_id})"
            yield GAME_COLUMNS, [_game_row(game, reason) for game in games]
            yield ""

    def _sum(self, period: Period) -> Iterator[Block]:
        rows: list[tuple[str, object]] = []
        if period.previous_rating is not None:
            rows.append((_english("old_rating"), Decimal(f"{period.previous_rating}.00")))
        if any(game.verdict == "rated" for game in period.games):
            rows.append((_english("game_points"), period.game_points))
        rows += [(cause(booking), booking.points) for booking in period.bookings]
        outcome = "Not listed" if period.rating is None else _english("new_rating")
        yield ("", "points"), [*rows, (outcome, round(period.total, 2))]
        if period.game_points:
            yield f"\n{_english('formula')}"

    def _missing_games(self, so_far: list[Period], list_id: str, rules: dict[str, Any]) -> str:
        # The register's count includes corrections, and games from before the opening list.
        is_latest = list_id == max(self.manifests)
        have = self.member["qualifying_games"] if is_latest else len(_qualifying(so_far))
        need = rules["first_rating_games"]
        return (
            f"Not listed yet: {have} of the {need} qualifying games for a first rating are played, "
            f"and {max(0, need - have)} missing (Art. 3.1)."
        )


def _game_row(game: Game, tournament_reason: str | None) -> list[object]:
    remarks = []
    if game.verdict != "rated":
        remarks.append(_english(*words.why_not_rated(game, tournament_reason)))
    if game.article == "10.3":
        remarks.append(_english("minimum_gain"))
    if game.corrected_in_list_id:
        remarks.append(_english("corrected_in", game.corrected_in_list_id))
    return [*game_cells(game, places=4), "; ".join(remarks)]


def game_cells(game: Game, places: int) -> list[object]:
    return [
        game.round,
        game.opponent or game.opponent_code or "?",
        game.opponent_rating,
        game.opponent_rating_source and _english(f"source_{game.opponent_rating_source}"),
        words.score_text(game),
        None if game.expected is None else Decimal(f"{game.expected:.{places}f}"),
        game.points,
    ]


def cause(booking: Booking) -> str:
    details = (
        booking.article[0].isdigit() and _english("article", booking.article),
        booking.tournament_id and f"tournament {booking.tournament_id}",
        booking.decision_id and f"decision {booking.decision_id}",
    )
    named = ", ".join(detail for detail in details if detail)
    return _english(*words.cause(booking)) + f" ({named})" * bool(named)


def _qualifying(periods: list[Period]) -> list[Game]:
    return [game for period in periods for game in period.games if game.verdict == "qualifying"]


def _performance(so_far: list[Period], rules: dict[str, Any]) -> str:
    games = _qualifying(so_far)
    limits = (
        f"A first rating is at most {rules['max_performance_gain']} above the opponents' mean "
        f"(Art. 3.2), and at least {rules['min_first_rating']} (Art. 3.3).\n"
    )
    if not games:
        return limits
    mean = sum(game.opponent_rating or 0 for game in games) / len(games)
    score = sum(game.score or 0 for game in games)
    return (
        f"Qualifying games above: {score} of {len(games)}, against a mean of {mean:.1f}.\n{limits}"
    )
