"""What is carried from list to list about a member, and the rules that read only that."""

from dataclasses import dataclass, field
from datetime import date

from tests.reference.arithmetic import Tally
from tests.reference.periods import add_years, first_day, last_day

NEWCOMER_GAMES = 20


@dataclass
class Player:
    birth_date: date | None
    status: str = "unlisted"  # never listed; else listed or struck
    rating: int | None = None
    peak: int = 0
    games: int = 0
    listed_since: date = date.min
    last_game: date = date.min
    may_be_newcomer: bool = False
    qualifying: Tally = field(default_factory=Tally)

    def enter(self, rating, listed_since, *, may_be_newcomer):
        self.status = "listed"
        self.listed_since = listed_since
        self.may_be_newcomer = may_be_newcomer
        self.list_at(rating)

    def list_at(self, rating):
        self.rating = rating
        self.peak = max(self.peak, rating)


def opening_players(inbox):
    players = {code: Player(member["birth_date"]) for code, member in inbox.members.items()}
    for row in inbox.opening:
        player = players[row["member_code"]]
        player.status = row["status"] or "listed"
        player.last_game = row["last_game"] or last_day(row["list_id"])
        if player.status == "unlisted":
            player.qualifying = Tally(
                row["qualifying_games"] or 0,
                float(row["qualifying_score"] or 0),
                row["qualifying_opponent_sum"] or 0,
            )
            player.games = player.qualifying.games
        else:
            player.peak = row["peak"] or 0
            player.list_at(row["rating"])
            # A mark of a newcomer that the opening list leaves out was passed long ago.
            player.may_be_newcomer = True
            player.games = NEWCOMER_GAMES if row["games"] is None else row["games"]
            player.listed_since = row["listed_since"] or date.min
    return players


def k_factor(player, list_id):
    """Art. 10.4."""
    day = first_day(list_id)
    is_junior = player.birth_date is not None and add_years(player.birth_date, 20) > day
    is_newcomer = player.may_be_newcomer and (
        player.games < NEWCOMER_GAMES or add_years(player.listed_since, 2) > day
    )
    if player.peak > 2200:
        return 16
    if player.peak <= 1850 and (is_junior or is_newcomer):
        return 36
    return 24


def is_inactive(player, list_id):
    """Art. 4.1."""
    return add_years(max(player.last_game, player.listed_since), 5) <= last_day(list_id)
