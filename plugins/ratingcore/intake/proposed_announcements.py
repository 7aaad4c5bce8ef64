"""Proposes `tournaments` rows from what results files say of themselves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import PurePath

import polars as pl

from ratingcore.intake.submission import SCHEMAS, Header, Kind, Submission
from ratingcore.intake.time_control import minutes_to_move_60

Proposal = dict[str, object]

_REQUIRED = ("name", "start_date", "end_date", "announced_on", "time_control")


def propose_announcements(
    file_name: str, results: Submission, taken_ids: set[object]
) -> list[Proposal]:
    """A row for each tournament that a table names, or else one with the file's stem as its id."""
    header = results.header
    if len(header.tournament_ids) > 1:
        # These results find their tournaments by the id, and no row may claim the whole file.
        return [_proposal(one, None, part) for one, part in _headers_by_tournament(results)]
    if header.tournament_ids:
        return [_proposal(header.tournament_ids[0], file_name, header)]
    stem = PurePath(file_name).stem
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return [_proposal(next(one for one in candidates if one not in taken_ids), file_name, header)]


# The parameters of these two keep their released names.
def left_to_fill(draft: Proposal) -> list[str]:
    cells = [column for column in _REQUIRED if draft[column] is None]
    time_control = draft["time_control"]
    if time_control and not (draft["minutes_to_move_60"] or minutes_to_move_60(str(time_control))):
        cells.append("minutes_to_move_60 (the time control cannot be read)")
    if draft["system"] is None:
        cells.append("system (else swiss)")
    if draft["system"] in (None, "swiss") and draft["software"] is None:
        cells.append("software (a Swiss system needs it)")
    return [*cells, "director (who is billed)"]


def as_table(drafts: list[Proposal]) -> pl.DataFrame:
    return pl.DataFrame(drafts, schema=SCHEMAS[Kind.TOURNAMENTS]).drop("line")


def _headers_by_tournament(results: Submission) -> Iterator[tuple[str, Header]]:
    # Dates that can be read in several ways are for the announcement to settle.
    sure = pl.col("played_on").filter(pl.col("date_readings").is_null())
    spans = results.rows.group_by("tournament_id").agg(start=sure.min(), end=sure.max())
    for tournament_id, start, end in spans.drop_nulls("tournament_id").sort("tournament_id").rows():
        yield tournament_id, replace(results.header, start_date=start, end_date=end)


def _proposal(tournament_id: str, file_name: str | None, header: Header) -> Proposal:
    # Minutes override the text, so they are written only where the text does not give them.
    text_is_enough = minutes_to_move_60(header.time_control or "") == header.minutes_to_move_60
    # The table would read for certain what the file leaves in doubt, as 120+1 for minutes.
    is_in_doubt = header.minutes_to_move_60 is None and not text_is_enough
    return {
        **dict.fromkeys(SCHEMAS[Kind.TOURNAMENTS]),
        "tournament_id": tournament_id,
        "name": header.name,
        "start_date": header.start_date,
        "end_date": header.end_date,
        "time_control": None if is_in_doubt else header.time_control,
        "system": header.system,
        "software": header.software,
        "minutes_to_move_60": None if text_is_enough else header.minutes_to_move_60,
        "results_file": file_name,
        "arbiter": header.arbiter,
        "city": header.city,
    }
