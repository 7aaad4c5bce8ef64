"""What a TRF says of its tournament."""

from ratingcore.intake.behaviour import since
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.submission import Header
from ratingcore.intake.time_control import coded_minutes_to_move_60, minutes_to_move_60
from ratingcore.intake.tournament_facts import (
    read_federation,
    read_name,
    read_program,
    read_system,
    warn_of_time_control,
)
from ratingcore.intake.trf.records import Records, first_filled
from ratingcore.intake.trf.schedule import Schedule


def read_header(records: Records, schedule: Schedule, players: int, log: ProblemLog) -> Header:
    worded, coded = first_filled(records, "122"), first_filled(records, "222")
    minutes = coded_minutes_to_move_60(coded.value) if coded else None
    worded_minutes = minutes_to_move_60(worded.value) if worded else None
    stated = worded or coded
    if minutes is None:
        minutes = worded_minutes
        if stated and minutes is None:
            warn_of_time_control(stated.value, stated.line, log)
    elif coded and worded_minutes not in (None, minutes):
        used = "" if since(2) else "which is used, "
        log.warn(
            coded.line,
            f"The time control gives {minutes} minutes to move 60 in 222, {used}but "
            f"{worded_minutes} in 122.",
            "Correct the one that is wrong.",
        )
        minutes = None if since(2) else minutes
    has_teams = "013" in records or "310" in records
    return Header(
        name=_value(records, "012") or None,
        start_date=schedule.start,
        end_date=schedule.end,
        time_control=stated.value if stated else None,
        minutes_to_move_60=minutes,
        system=read_system(_value(records, "192"), _value(records, "092"), has_teams=has_teams),
        software=_software(records),
        players=players,
        arbiter=read_name(_value(records, "102")),
        city=read_name(_value(records, "022")),
        federation=read_federation(_value(records, "032")),
    )


def _value(records: Records, kind: str) -> str:
    record = first_filled(records, kind)
    return record.value if record else ""


def _software(records: Records) -> str | None:
    if named := _value(records, "182"):
        return named
    # Only comments are searched, as Vega is also a surname and Sevilla a city.
    for comment in records.get("###", []):
        if program := read_program(comment.text):
            return program
    return "Lichess" if _value(records, "032").lower() == "lichess" else None
