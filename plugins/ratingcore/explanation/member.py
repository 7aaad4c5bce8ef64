"""Why one member has their rating on one list."""

from dataclasses import dataclass
from typing import Any

from ratingcore.explanation import periods, search, text
from ratingcore.explanation.periods import Period
from ratingcore.home import Home
from ratingcore.publish.reading import published_tables, require_list
from ratingcore.text_table import table


@dataclass(frozen=True)
class ExplainedRating:
    member: dict[str, Any]  # their row of `players`
    period: Period  # the rating, K, each game and each other cause of points
    text: str

    def __str__(self) -> str:
        return self.text


def explain_rating(
    home: Home, member: str, list_id: str | None, series: str | None = None
) -> ExplainedRating:
    with published_tables(home, series) as connection:
        list_id = require_list(connection, list_id)
        found = search.find_member(connection, member)
        code = found["member_code"]
        history = periods.periods_of(connection, [code])[code]
        tournaments = periods.tournament_verdicts(connection)
    manifests = periods.manifests(home, series)
    blocks = text.Explanation(found, history, tournaments, manifests).of_list(list_id)
    lines = [
        f"{search.describe(found)}, member {code}",
        f"List {list_id} ({manifests[list_id]['label']})\n",
        *(block if isinstance(block, str) else table(*block) for block in blocks),
    ]
    period = next((each for each in history if each.list_id == list_id), Period(list_id))
    return ExplainedRating(found, period, "\n".join(lines))
