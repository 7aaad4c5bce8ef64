"""One list of a member's history, as the lines and tables of `explain`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ratingcore.explanation import stories, words
from ratingcore.explanation.periods import (
    Booking,
    Correction,
    Game,
    Period,
    Ruling,
    qualifying_games,
)
from ratingcore.explanation.words import Phrase, Wording

Table = tuple[Sequence[str], Sequence[Sequence[object]]]
Block = str | Table
Rulings = dict[tuple[str, str], list[Ruling]]


@dataclass(frozen=True)
class Explanation:
    member: dict[str, Any]
    history: list[Period]
    tournaments: dict[tuple[str, str], tuple[str, str | None]]
    manifests: dict[str, dict[str, Any]]
    say: Wording
    rulings: Rulings = field(default_factory=dict)

    def of_list(self, list_id: str) -> Iterator[Block]:
        so_far = [period for period in self.history if period.list_id <= list_id]
        period = so_far[-1] if so_far and so_far[-1].list_id == list_id else Period(list_id)
        rules = self.manifests[list_id]["rulebook"]
        if period.k_reason:
            yield f"K = {period.k}. {self.say(*words.why_k(period.k_reason, rules))}\n"
        is_first_rating = any(booking.article == "3.1" for booking in period.bookings)
        is_newcomer = not (any(each.bookings for each in so_far) or self._was_struck_at_opening())
        is_newcomer |= _was_taken_back(so_far) and not period.bookings
        for shown in so_far if is_first_rating or is_newcomer else [period]:
            yield from self._games(shown)
        yield from corrections(self.say, period, self.tournaments)
        if period.first_rating:
            yield sentences(self.say, stories.first_rating(period.first_rating, rules)) + "\n"
        elif is_first_rating:
            yield _performance(self.say, so_far, rules)
        if period.bookings or period.rating is not None:
            yield from self._sum(period)
        if period.rating is None:
            if _was_taken_back(so_far) or not is_newcomer:
                yield sentences(self.say, stories.why_off_the_list(so_far, rules))
            if is_newcomer and not self.member["merged_into"]:
                yield self._missing_games(so_far, list_id, rules)
        if self.member["merged_into"]:
            yield self.say("merged_into", self.member["merged_into"])

    def _was_struck_at_opening(self) -> bool:
        kinds = [booking.kind for period in self.history for booking in period.bookings]
        return kinds[0] == "reinstatement" if kinds else self.member["status"] == "struck"

    def _games(self, period: Period) -> Iterator[Block]:
        for tournament_id, games in period.by_tournament():
            name, reason = self.tournaments.get((period.list_id, tournament_id), ("", None))
            yield self.say("event", name, tournament_id, period.list_id)
            yield game_columns(self.say), [_game_row(self.say, game, reason) for game in games]
            yield from later(self.say, self.rulings.get((period.list_id, tournament_id), []))
            yield ""

    def _sum(self, period: Period) -> Iterator[Block]:
        rows: list[tuple[str, object]] = []
        if period.previous_rating is not None:
            rows.append((self.say("old_rating"), Decimal(f"{period.previous_rating}.00")))
        if any(game.verdict == "rated" for game in period.games):
            rows.append((self.say("game_points"), period.game_points))
        rows += [(cause(self.say, booking), booking.points) for booking in period.bookings]
        yield summed(self.say, period, rows)
        if period.game_points:
            yield f"\n{self.say('formula')}"

    def _missing_games(self, so_far: list[Period], list_id: str, rules: dict[str, Any]) -> str:
        # The register's count includes corrections, and games from before the opening list.
        is_latest = list_id == max(self.manifests)
        have = self.member["qualifying_games"] if is_latest else len(qualifying_games(so_far))
        need = rules["first_rating_games"]
        return self.say("missing_games", have, need, max(0, need - have))


def _was_taken_back(so_far: list[Period]) -> bool:
    """Whether a decision took back the member's entry, so that they start afresh."""
    last = [
        booking for period in so_far for booking in period.bookings if booking.kind != "rounding"
    ]
    is_off = bool(last) and so_far[-1].rating is None
    return is_off and last[-1].kind == "struck" and last[-1].article.startswith("3")


def sentences(say: Wording, phrases: Sequence[Phrase]) -> str:
    return " ".join(f"{say(*phrase).rstrip('.')}." for phrase in phrases)


def later(say: Wording, rulings: Sequence[Ruling]) -> Iterator[Block]:
    return (sentences(say, stories.ruled_later(ruling)) for ruling in rulings)


def corrections(
    say: Wording, period: Period, tournaments: dict[tuple[str, str], tuple[str, str | None]]
) -> Iterator[Block]:
    """Each game that the list corrects, before and after, under the file or decision behind it."""
    named = ("round", "opponent", "before", "after", "difference")
    for first, rows in stories.by_cause(period):
        name, _ = tournaments.get((first.corrects_list_id, first.tournament_id), ("", None))
        event = say("event", name, first.tournament_id, first.corrects_list_id)
        yield f"{say('corrected', event)} {sentences(say, stories.why_changed(first))}"
        yield [say(f"column_{each}") for each in named], [_correction_row(say, row) for row in rows]
        yield ""


def _correction_row(say: Wording, row: Correction) -> list[object]:
    ratings = dict.fromkeys(filter(None, (row.opponent_rating_before, row.opponent_rating_after)))
    opponent = " ".join(
        [
            row.opponent or row.opponent_code or "?",
            *[f"({' → '.join(map(str, ratings))})"] * bool(ratings),
        ]
    )
    return [
        row.round,
        opponent,
        say(*stories.state(row.verdict_before, row.score_before, row.points_before)),
        say(*stories.state(row.verdict_after, row.score_after, row.points_after)),
        row.points,
    ]


def _game_row(say: Wording, game: Game, tournament_reason: str | None) -> list[object]:
    remarks = []
    if game.verdict != "rated":
        remarks.append(say(*words.why_not_rated(game, tournament_reason)))
    if game.article == "10.3":
        remarks.append(say("minimum_gain"))
    if game.corrected_in_list_id:
        remarks.append(say("corrected_in", game.corrected_in_list_id))
    return [*game_cells(say, game, places=4), "; ".join(remarks)]


def game_columns(say: Wording) -> list[str]:
    named = ("round", "opponent", "rating", "source", "score")
    return [*(say(f"column_{name}") for name in named), "P", "W", ""]


def game_cells(say: Wording, game: Game, places: int) -> list[object]:
    return [
        game.round,
        game.opponent or game.opponent_code or "?",
        game.opponent_rating,
        game.opponent_rating_source and say(f"source_{game.opponent_rating_source}"),
        words.score_text(game),
        None if game.expected is None else Decimal(f"{game.expected:.{places}f}"),
        game.points,
    ]


def summed(say: Wording, period: Period, rows: Sequence[tuple[str, object]]) -> Table:
    outcome = say("no_rating" if period.rating is None else "new_rating")
    return ("", say("column_points")), [*rows, (outcome, round(period.total, 2))]


def cause(say: Wording, booking: Booking) -> str:
    details = (
        booking.article[0].isdigit() and say("article", booking.article),
        booking.tournament_id and say("of_tournament", booking.tournament_id),
        booking.decision_id and say("of_decision", booking.decision_id),
    )
    named = ", ".join(detail for detail in details if detail)
    return say(*words.cause(booking)) + f" ({named})" * bool(named)


def _performance(say: Wording, so_far: list[Period], rules: dict[str, Any]) -> str:
    games = qualifying_games(so_far)
    limits = (
        say("first_rating_limits", rules["max_performance_gain"], rules["min_first_rating"]) + "\n"
    )
    if not games:
        return limits
    mean = sum(game.opponent_rating or 0 for game in games) / len(games)
    score = sum(game.score or 0 for game in games)
    return say("qualifying_above", score, len(games), f"{mean:.1f}") + f"\n{limits}"
