"""Why one member has their rating on one list."""

from dataclasses import dataclass, field
from typing import Any

from ratingcore.explanation import fide_text, periods, search, text, words
from ratingcore.explanation.periods import FidePeriod, Period
from ratingcore.explanation.text import Block
from ratingcore.home import Home
from ratingcore.publish.reading import published_series, published_tables, require_list
from ratingcore.publish.words import require_language
from ratingcore.text_table import table


@dataclass(frozen=True)
class ExplainedRating:
    member: dict[str, Any]  # their row of `players`
    period: Period  # the rating, K, each game and each other cause of points
    text: str
    blocks: list[Block] = field(default_factory=list)  # the text's lines and tables

    def __str__(self) -> str:
        return self.text


def explain_rating(
    home: Home,
    member: str,
    list_id: str | None,
    series: str | None = None,
    language: str = "en",
    draft_id: str | None = None,
) -> ExplainedRating:
    require_language(language)
    with published_tables(home, series, draft_id) as connection:
        own = published_series(home, series, draft_id)
        say = words.wording(own, language)
        list_id = require_list(connection, list_id)
        found = search.find_member(connection, member)
        code = found["member_code"]
        tournaments = periods.tournament_verdicts(connection)
        rulings = periods.later_rulings(connection)
        manifests = periods.manifests(home, series, draft_id)
        explanation: text.Explanation | fide_text.Explanation
        if own.regulation == "fide":
            fide_history = periods.fide_periods_of(connection, [code])[code]
            explanation = fide_text.Explanation(
                found, fide_history, tournaments, manifests, say, rulings
            )
            title = say("site")
            empty: Period = FidePeriod(list_id)
        else:
            history = periods.periods_of(connection, [code])[code]
            explanation = text.Explanation(found, history, tournaments, manifests, say, rulings)
            title, empty = manifests[list_id]["label"], Period(list_id)
    blocks = [
        say("member", search.describe(found), code),
        f"{say('list')} {list_id} ({title})\n",
        *[say("draft", draft_id) + "\n"] * bool(draft_id),
        *[say("edition", manifests[list_id].get("edition")) + "\n"]
        * ("edition" in manifests[list_id]),
        *explanation.of_list(list_id),
    ]
    lines = (block if isinstance(block, str) else table(*block) for block in blocks)
    period = next((each for each in explanation.history if each.list_id == list_id), empty)
    return ExplainedRating(found, period, "\n".join(lines), blocks)
