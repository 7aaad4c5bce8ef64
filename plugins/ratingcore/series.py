"""The series that a home can keep, each with its regulation and its calendar."""

from dataclasses import dataclass
from typing import Literal

from ratingcore.lists import MonthlyList, RatingList


@dataclass(frozen=True)
class Series:
    name: str
    regulation: Literal["fse", "fide"]
    lists: type[RatingList]
    # What FIDE's own ratings of this series are called among the foreign ratings.
    official_source: str | None = None


FSE = Series("fse", "fse", RatingList)
FIDE = Series("fide", "fide", MonthlyList, "FIDE")
FIDE_RAPID = Series("fide_rapid", "fide", MonthlyList, "FIDE_RAPID")
FIDE_BLITZ = Series("fide_blitz", "fide", MonthlyList, "FIDE_BLITZ")

# In the order of rating: a series may read the lists of those before it.
SERIES = {each.name: each for each in (FSE, FIDE, FIDE_RAPID, FIDE_BLITZ)}
REGULATIONS = ("fse", "fide")
# By this, the ledger tells a first rating under FIDE's rules from other entries.
FIDE_FIRST_RATING_ARTICLE = "8.2"
