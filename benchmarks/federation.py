"""A seeded federation of any size, with unrated members, guests, forfeits and rejected events."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import erf

from ratingcore.demo import names
from ratingcore.lists import RatingList

OPENING = RatingList(2015, 1)
SEATS, ROUNDS = 50, 8
GAMES_A_TOURNAMENT = SEATS // 2 * ROUNDS
GUEST_SHARE, UNRATED_SHARE, FORFEIT_SHARE = 0.04, 0.10, 0.02
# A league plays a round a month, and its results come with those of each period.
LEAGUE_PERIODS, DAYS_A_LEAGUE_ROUND = 5, 30
SYLLABLES = np.array([a + b for a in "bdfghklmnprstvwz" for b in ("a", "i", "o", "u", "er", "an")])


@dataclass(frozen=True)
class Size:
    members: int
    games: int
    lists: int = 60
    league_share: float = 0
    # Without them, a member is given by code and name only.
    has_fide_ids: bool = True

    @property
    def last_list(self) -> RatingList:
        return OPENING.shifted(self.lists)


def people(size: Size) -> pl.DataFrame:
    """The members, and after them a fifth as many guests, of whom most have a FIDE rating."""
    rng = np.random.default_rng(1)
    count = size.members + size.members // 5
    number = pl.int_range(count)
    is_member = number < size.members
    syllables = (pl.Series(rng.choice(SYLLABLES, count)) for _ in range(3))
    return pl.select(
        member_code=pl.when(is_member).then((number + 100_000).cast(pl.String)),
        last_name=pl.concat_str(syllables).str.to_titlecase(),
        first_name=pl.Series(rng.choice(names.GERMAN.male_names, count)),
        birth_date=pl.Series(rng.integers(-9000, 13000, count), dtype=pl.Int32).cast(pl.Date),
        club=pl.format("Club {}", number % max(1, size.members // 40)),
        fide_id=pl.when(
            pl.Series(rng.random(count)) < pl.when(is_member).then(0.3).otherwise(0.7)
        ).then(number + 1_300_000),
        strength=pl.Series(rng.normal(1750, 250, count).clip(1200, 2700).astype(np.int32)),
        is_rated=pl.Series(rng.random(count) > UNRATED_SHARE),
    )


def write_register(inbox: Path, size: Size) -> None:
    inbox.mkdir(parents=True, exist_ok=True)
    members = people(size).head(size.members)
    members.drop("strength", "is_rated").write_csv(inbox / "members.csv")
    members.filter("is_rated").select(
        "member_code", list_id=pl.lit(OPENING.id), rating="strength", peak="strength"
    ).write_csv(inbox / "opening.csv")


def write_periods(inbox: Path, size: Size, numbers: range) -> None:
    """Announcements and results for the given periods, counted from 1: two files each."""
    everyone = people(size)
    first = max(1, numbers.start - LEAGUE_PERIODS) if size.league_share else numbers.start
    to_come: list[pl.DataFrame] = []
    for number in range(first, numbers.stop):
        tournaments, games = period(size, everyone, number)
        rating_list = OPENING.shifted(number)
        games, is_due = pl.concat([*to_come, games]), pl.col("date") <= rating_list.period_end
        to_come = [games.filter(~is_due)]
        if number in numbers:
            tournaments.write_csv(inbox / f"tournaments-{rating_list.id}.csv")
            games.filter(is_due).write_csv(inbox / f"results-{rating_list.id}.csv")


def write_changes(inbox: Path, size: Size) -> None:
    """Thirty published reports come again, three of them corrected, and so does the register.

    In it, a hundredth of the members have another club, a few another name, and some are new.
    """
    everyone, resent = people(size), []
    for number in range(size.lists - 4, size.lists + 1):
        tournaments, games = period(size, everyone, number)
        whole = tournaments.filter(rated_by="tournament").head(6).select("tournament_id")
        resent.append(games.join(whole, on="tournament_id", how="semi"))
    is_corrected = pl.int_range(pl.len()).is_in([n * GAMES_A_TOURNAMENT for n in range(3)])
    other = pl.when(result="1-0").then(pl.lit("0-1")).otherwise(pl.lit("1-0"))
    resent[-1] = resent[-1].with_columns(
        result=pl.when(is_corrected).then(other).otherwise("result")
    )
    pl.concat(resent).write_csv(inbox / "resent.csv")

    number = pl.int_range(pl.len())
    everyone.head(size.members + size.members // 500).drop("strength", "is_rated").with_columns(
        member_code=(number + 100_000).cast(pl.String),
        club=pl.when(number % 100 == 1).then(pl.lit("Club 0")).otherwise("club"),
        last_name=pl.when(number % 20_000 == 2)
        .then(pl.format("{}-Meier", "last_name"))
        .otherwise("last_name"),
    ).write_csv(inbox / "register.csv")


def period(size: Size, everyone: pl.DataFrame, number: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    rng = np.random.default_rng(100 + number)
    total = size.games // GAMES_A_TOURNAMENT
    first, last = (total * n // size.lists for n in (number - 1, number))
    count = last - first
    day = pl.lit(OPENING.shifted(number).period_start) + pl.Series(
        rng.integers(0, 50, count) * np.timedelta64(86_400_000, "ms")
    )
    draw = pl.Series(rng.random(count))
    is_league = draw > 1 - size.league_share
    days_a_round = 1 + (DAYS_A_LEAGUE_ROUND - 1) * is_league.cast(pl.Int64)
    end = day + pl.duration(days=days_a_round * (ROUNDS - 1))
    tournaments = pl.select(
        tournament_id=pl.format("T{}", pl.int_range(first, last)),
        name=pl.format("Open {}", pl.int_range(first, last)),
        kind=pl.when(draw > 0.9).then(pl.lit("federation")).otherwise(pl.lit("open")),
        start_date=day,
        end_date=end,
        announced_on=day - timedelta(days=30),
        reported_on=end + timedelta(days=1),
        rated_by=pl.when(is_league).then(pl.lit("round")).otherwise(pl.lit("tournament")),
        time_control=pl.when(draw < 0.05).then(pl.lit("15+10")).otherwise(pl.lit("90+30")),
        software=pl.lit("Vega"),
        director=pl.format("Club {}", pl.int_range(first, last) % 97),
    )

    # Seats are spread at one stride over the register, so nobody sits twice in a tournament.
    stride = rng.integers(1, size.members // 5 // SEATS, (count, 1))
    places = rng.integers(0, size.members, (count, 1)) + stride * np.arange(SEATS)
    is_guest = rng.random((count, SEATS)) < GUEST_SHARE
    seated = np.where(is_guest, size.members + places % (size.members // 5), places % size.members)
    tournament, played_round, board = (
        axis.ravel() for axis in np.indices((count, ROUNDS, SEATS // 2))
    )
    pair = np.array([board, SEATS // 2 + (board + played_round) % (SEATS // 2)])
    white, black = seated[tournament, np.where(played_round % 2, pair, pair[::-1])]

    strength = everyone["strength"].to_numpy()
    luck = (1 + erf((strength[white] - strength[black]) / 400)) / 2 - rng.random(len(white))
    outcome = np.where(rng.random(len(white)) < FORFEIT_SHARE, 3, np.digitize(luck, (-0.12, 0.12)))
    written = everyone.select(
        code="member_code",
        name=pl.format("{}, {}", "last_name", "first_name"),
        fide_id=pl.when(pl.col("member_code").is_null() | size.has_fide_ids).then("fide_id"),
        fide_rating=pl.when(pl.col("member_code").is_null(), pl.col("fide_id") > 0).then(
            "strength"
        ),
    )
    games = tournaments[tournament].select(
        "tournament_id",
        round=pl.Series(played_round + 1),
        date=pl.col("start_date") + pl.duration(days=days_a_round[tournament] * played_round),
        result=pl.Series(["0-1", "1/2-1/2", "1-0", "+/-"]).gather(outcome),
    )
    for colour, players in (("white", white), ("black", black)):
        games = games.hstack(written[players].select(pl.all().name.prefix(f"{colour}_")))
    return tournaments, games
