"""What `explain` and the pages say of a period under FIDE's rules, as phrases."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ratingcore.explanation.periods import FidePeriod, Game, qualifying_games
from ratingcore.explanation.words import Phrase
from ratingcore.lists import MonthlyList
from ratingcore.series import FIDE_FIRST_RATING_ARTICLE

Rules = Mapping[str, Any]


_K_SETTINGS = {
    "master": ("master_rating",),
    "established": ("master_rating",),
    "junior": ("junior_age", "junior_peak_below"),
    "newcomer": ("newcomer_games",),
    "shown": (),
}


def next_k(period: FidePeriod, rules: Rules) -> list[Phrase]:
    """A list's K is for the month to come, and not for the games that it rates."""
    if not period.k_reason:
        return []
    settings = (rules[name] for name in _K_SETTINGS[period.k_reason])
    return [_phrase("next_k", period.k, period.list_id), _phrase(f"k_{period.k_reason}", *settings)]


def inactivity(rules: Rules) -> Phrase:
    return _phrase("why_inactive", rules["inactive_lists"])


def start(period: FidePeriod, tournament_id: str, rules: Rules) -> list[Phrase]:
    """Empty if none of the event's games was rated."""
    if (found := period.starts.get(tournament_id)) is None:
        return []
    phrases = [_phrase("start", found.rating, found.k)]
    games, limit = sum(game.verdict == "rated" for game in period.games), rules["k_games_limit"]
    if found.k == limit // games:
        phrases.append(_phrase("games_limit", games, found.k, limit))
    return phrases


def capped(period: FidePeriod, game: Game, rules: Rules) -> Phrase | None:
    if game.expected is None or game.opponent_rating is None:
        return None
    own = period.starts[game.tournament_id].rating
    difference = abs(own - game.opponent_rating)
    # At the top the cap goes by the event's first day, and P tells whether it held.
    uncapped_lead = bisect_left(sorted(rules["expected_score_bounds"]), difference)
    is_exempt = own >= rules["uncapped_rating"] and (
        abs(round(100 * game.expected) - 50) == uncapped_lead
    )
    if difference <= rules["max_difference"] or is_exempt:
        return None
    return _phrase("capped", rules["max_difference"])


def is_of_another_speed(games: Sequence[Game], tournament_reason: str | None) -> bool:
    return tournament_reason == "other_rate_of_play" and all(
        game.verdict == "tournament_not_accepted" for game in games
    )


def pooled(history: Sequence[FidePeriod], list_id: str, rules: Rules) -> list[FidePeriod]:
    """The periods whose games may count towards a first rating on that list (7.1.4)."""
    so_far = [period for period in history if period.list_id <= list_id]
    left = [each.list_id for each in so_far if any(b.kind == "struck" for b in each.bookings)]
    oldest = max([MonthlyList.parse(list_id).shifted(1 - rules["pool_lists"]).id, *left])
    return [period for period in so_far if period.list_id >= oldest]


def first_rating(history: Sequence[FidePeriod], period: FidePeriod, rules: Rules) -> list[Phrase]:
    """Empty unless the period ends with one. The working is given only if it comes to it."""
    entry = (
        b for b in period.bookings if (b.kind, b.article) == ("entry", FIDE_FIRST_RATING_ARTICLE)
    )
    if (booked := next(entry, None)) is None:
        return []
    games = qualifying_games(pooled(history, period.list_id, rules))
    if len(games) >= max(1, rules["first_rating_games"]):
        working = _work_out(games, rules)
        if working.rating == booked.points:
            return working.phrases
    return [_phrase("other_pool", rules["added_draws"], rules["added_draws_against"])]


def why_unrated(pool: Sequence[FidePeriod], counted: int | None, rules: Rules) -> list[Phrase]:
    """`counted` is the register's number of qualifying games, which knows more than `pool`."""
    games = qualifying_games(pool)
    have, need = len(games) if counted is None else counted, rules["first_rating_games"]
    if have < need or not have:
        return [_phrase("missing_games", have, need, need - have, rules["pool_lists"])]
    too_low = _phrase("too_low", rules["min_first_rating"], have)
    if (
        len(games) == have
        and (working := _work_out(games, rules)).rating < rules["min_first_rating"]
    ):
        return [*working.phrases, too_low]
    return [too_low]


@dataclass(frozen=True)
class _Working:
    rating: int
    phrases: list[Phrase]


def _work_out(games: Sequence[Game], rules: Rules) -> _Working:
    draws, against = rules["added_draws"], rules["added_draws_against"]
    half_points = sum(int(2 * (game.score or 0)) for game in games)
    opponents = sum(game.opponent_rating or 0 for game in games)
    count = len(games) + draws
    mean = _rounded(opponents + draws * against, count)
    percent = _rounded(50 * (half_points + draws), count)
    difference = rules["score_differences"][abs(percent - 50)] * (1 if percent >= 50 else -1)
    phrases = [
        _phrase("pool", _score(half_points), len(games), f"{opponents / len(games):.1f}"),
        _phrase("added_draws", draws, against, _score(half_points + draws), count, mean),
        _phrase("performance", percent, f"{difference:+}", mean + difference),
    ]
    if mean + difference > rules["max_first_rating"]:
        phrases.append(_phrase("highest_first_rating", rules["max_first_rating"]))
    return _Working(min(mean + difference, rules["max_first_rating"]), phrases)


def _rounded(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def _score(half_points: int) -> str:
    return f"{half_points / 2:g}"


def _phrase(key: str, *values: object) -> Phrase:
    return (f"fide_{key}", *map(str, values))
