"""A part of a public list: one club, one category, or the top."""

from dataclasses import dataclass

import polars as pl
from anyascii import anyascii
from rapidfuzz import process

from ratingcore.errors import RefusalError
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection

CATEGORIES = ("overall", "women", "juniors", "seniors", "club")  # those of `top_lists`
NEAR_NAMES = 3


@dataclass(frozen=True)
class Selection:
    club: str | None = None
    category: str | None = None
    top: int | None = None  # the last place, which all who share it keep

    def __post_init__(self) -> None:
        if self.category is not None and self.category not in CATEGORIES:
            raise RefusalError(
                f"There is no category {self.category}.\nName one of {', '.join(CATEGORIES)}."
            )
        if self.top is not None and self.top < 1:
            raise RefusalError("A top list needs at least one place.\nGive a number from 1 up.")


def select(
    connection: Connection, list_id: str, players: pl.DataFrame, selection: Selection
) -> pl.DataFrame:
    """The chosen rows, each with its `place` among them. An inactive player has none."""
    if selection.club is not None:
        players = players.filter(pl.col("club").is_in(spellings(players, selection.club)))
    if selection.category:
        query = "select member_code from top_lists where list_id = $id and category = $category"
        members = database.frame(connection, query, id=list_id, category=selection.category)
        players = players.filter(pl.col("member_code").is_in(members["member_code"].implode()))
    rating = pl.col("rating")
    if "is_inactive" in players.columns:
        rating = pl.when(~pl.col("is_inactive")).then(rating)
    place = rating.rank("min", descending=True)
    if selection.category == "club":
        players, place = players.sort("club", maintain_order=True), place.over("club")
    placed = players.with_columns(place=place)
    return placed.filter(pl.col("place") <= selection.top) if selection.top else placed


def spellings(players: pl.DataFrame, club: str) -> list[str]:
    """How the list writes that club. Case, accents and spacing do not matter."""
    clubs: list[str] = players["club"].drop_nulls().unique().sort().to_list()
    if same := [each for each in clubs if _folded(each) == _folded(club)]:
        return same
    near = process.extract(club, clubs, processor=_folded, limit=NEAR_NAMES)
    names = ", ".join(f'"{name}"' for name, _, _ in near)
    remedy = (
        f"The nearest names are {names}." if near else "The register gives its players no club."
    )
    raise RefusalError(f"Nobody on this list is in the club {club}.\n{remedy}")


def _folded(name: str) -> str:
    return " ".join(anyascii(name).casefold().split())
