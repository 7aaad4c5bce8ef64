"""What a series remembers of a member, and their K (8.3.3)."""

from dataclasses import dataclass, field


@dataclass
class Player:
    birth_year: int | None
    rating: int | None = None
    peak: int = 0
    games: int = 0
    last_active: str | None = None  # the last list with a rated game, or that of the entry
    was_shown_10: bool = False
    was_shown_20: bool = False
    pool: list = field(default_factory=list)  # (list, opponent's rating, score)
    has_had_first_event: bool = False

    def is_junior(self, list_id):
        return self.birth_year is not None and int(list_id[:4]) - self.birth_year <= 18

    def k_and_reason(self, list_id):
        if self.peak >= 2400 or self.was_shown_10:
            return 10, "2400"
        if self.was_shown_20:
            return 20, "shown before"
        if self.is_junior(list_id) and self.peak < 2300:
            return 40, "junior"
        if self.games < 30:
            return 40, "new"
        return 20, "junior of 2300" if self.is_junior(list_id) else "others"

    def set_rating(self, rating):
        self.rating = rating
        self.peak = max(self.peak, rating)

    def enter(self, rating, games, list_id):
        self.set_rating(rating)
        self.games, self.last_active, self.pool = games, list_id, []

    def infer_from(self, k):
        self.was_shown_10 |= k == 10
        self.was_shown_20 |= k == 20

    def presumed_games(self, k, list_id):
        return 5 if k == 40 and not self.is_junior(list_id) else 30
