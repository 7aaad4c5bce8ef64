"""One list of a member's history in a FIDE series, as the lines and tables of `explain`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ratingcore.explanation import fide, text, words
from ratingcore.explanation.periods import FidePeriod, Game
from ratingcore.explanation.text import Block
from ratingcore.explanation.words import Phrase, Wording


@dataclass(frozen=True)
class Explanation:
    member: dict[str, Any]
    history: list[FidePeriod]
    tournaments: dict[tuple[str, str], tuple[str, str | None]]
    manifests: dict[str, dict[str, Any]]
    say: Wording
    rulings: text.Rulings = field(default_factory=dict)

    def of_list(self, list_id: str) -> Iterator[Block]:
        period = next((p for p in self.history if p.list_id == list_id), FidePeriod(list_id))
        rules = self.manifests[list_id]["rulebook"]
        pool = fide.pooled(self.history, list_id, rules)
        first_rating = fide.first_rating(self.history, period, rules)
        is_unrated = period.rating is None and not self.member["merged_into"]
        if first_rating or is_unrated:
            for earlier in pool:
                if earlier is not period:
                    yield from self._events(earlier, only_unrated=True)
        yield from self._events(period)
        yield from text.corrections(self.say, period, self.tournaments)
        if first_rating:
            yield _lines(self.say, first_rating) + "\n"
        if period.bookings or period.rating is not None:
            yield from (_sum(self.say, period), "")
        if period.is_inactive:
            yield self.say(*fide.inactivity(rules))
        if period.k_reason:
            yield _lines(self.say, fide.next_k(period, rules), " ")
        if is_unrated:
            yield from self._why_unrated(list_id, pool)
        if self.member["merged_into"]:
            yield self.say("merged_into", self.member["merged_into"])
        if period.starts:
            yield self.say("formula")
        yield self.say("articles")
        yield self.say("authority")

    def _events(self, period: FidePeriod, only_unrated: bool = False) -> Iterator[Block]:
        rules = self.manifests[period.list_id]["rulebook"]
        for tournament_id, games in period.by_tournament():
            name, reason = self.tournaments.get((period.list_id, tournament_id), ("", None))
            is_of_another_speed = fide.is_of_another_speed(games, reason)
            if only_unrated and (is_of_another_speed or tournament_id in period.starts):
                continue
            yield self.say("event", name, tournament_id, period.list_id)
            if is_of_another_speed:
                yield self.say(f"reason_{reason}") + "."
            else:
                yield from (self.say(*each) for each in fide.start(period, tournament_id, rules))
                rows = [_game_row(self.say, period, game, reason, rules) for game in games]
                yield text.game_columns(self.say), rows
            yield from text.later(self.say, self.rulings.get((period.list_id, tournament_id), []))
            yield ""

    def _why_unrated(self, list_id: str, pool: list[FidePeriod]) -> Iterator[Block]:
        left = [each.list_id for each in self.history if each.bookings and each.list_id <= list_id]
        if left and left[-1] != list_id:
            yield self.say("left_with", left[-1])
        counted = self.member["qualifying_games"] if list_id == max(self.manifests) else None
        yield _lines(self.say, fide.why_unrated(pool, counted, self.manifests[list_id]["rulebook"]))


def _lines(say: Wording, phrases: Sequence[Phrase], separator: str = "\n") -> str:
    return separator.join(say(*phrase) for phrase in phrases)


def _game_row(
    say: Wording, period: FidePeriod, game: Game, tournament_reason: str | None, rules: fide.Rules
) -> list[object]:
    remarks = (
        game.verdict != "rated" and words.why_not_rated(game, tournament_reason),
        fide.capped(period, game, rules),
        game.corrected_in_list_id and ("corrected_in", game.corrected_in_list_id),
    )
    return [
        *text.game_cells(say, game, places=2),
        _lines(say, [each for each in remarks if each], "; "),
    ]


def _sum(say: Wording, period: FidePeriod) -> text.Table:
    rows: list[tuple[str, object]] = []
    if period.previous_rating is not None:
        rows.append((say("old_rating"), Decimal(f"{period.previous_rating}.00")))
    rows += [(text.cause(say, booking), booking.points) for booking in period.before_games]
    if period.starts:
        rows.append((say("game_points"), round(period.game_points, 2)))
    rows += [(text.cause(say, booking), booking.points) for booking in period.after_games]
    return text.summed(say, period, rows)
