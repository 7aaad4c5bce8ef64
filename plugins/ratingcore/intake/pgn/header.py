"""What a PGN's games say of their tournament."""

from collections import Counter

from ratingcore.intake.behaviour import since
from ratingcore.intake.dates import date_readings
from ratingcore.intake.game_rows import Game
from ratingcore.intake.pgn.records import Record
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.submission import Header
from ratingcore.intake.time_control import coded_minutes_to_move_60
from ratingcore.intake.tournament_facts import (
    read_name,
    read_site,
    read_system,
    warn_of_time_control,
)


def read_header(records: list[Record], games: list[Game], players: int, log: ProblemLog) -> Header:
    days = [game.dates[0] for game in games if game.dates]
    event_date = set(date_readings(_commonest(records, "eventdate")).values())
    time_control, minutes = _read_time_control(records, log)
    city, federation = read_site(_commonest(records, "site"))
    return Header(
        name=_read_event(records, log),
        start_date=min([*days, *(event_date if len(event_date) == 1 else ())], default=None),
        end_date=max(days, default=None),
        time_control=time_control,
        minutes_to_move_60=minutes,
        system=read_system(
            _commonest(records, "eventtype"), has_teams=any(game.match for game in games)
        ),
        players=players,
        arbiter=read_name(_commonest(records, "chiefarbiter") or _commonest(records, "arbiter")),
        city=city,
        federation=federation,
    )


def _commonest(records: list[Record], tag: str) -> str:
    counts = Counter(value for record in records if (value := record.tag(tag)))
    return max(counts, key=counts.__getitem__, default="")


def _first_lines(records: list[Record], tag: str) -> dict[str, int]:
    lines: dict[str, int] = {}
    for record in records:
        if value := record.tag(tag):
            lines.setdefault(value, record.line_of(tag))
    return lines


def _read_event(records: list[Record], log: ProblemLog) -> str | None:
    events = _first_lines(records, "event")
    if len(events) > 1:
        first, second, *others = events
        log.warn(
            events[second],
            f"The file holds {len(events)} events ({quoted(first)}, {quoted(second)}"
            f"{' and more' if others else ''}), and all its games count as one tournament.",
            "Send each tournament in its own file.",
        )
    return _commonest(records, "event") or None


def _read_time_control(records: list[Record], log: ProblemLog) -> tuple[str | None, int | None]:
    controls = _first_lines(records, "timecontrol")
    minutes = {coded_minutes_to_move_60(text) for text in controls}
    if len(minutes) > 1:
        first, second, *_ = controls
        log.warn(
            controls[second],
            f"The games have several time controls, such as {quoted(first)} and {quoted(second)}.",
            "Remove tie-breaks and other games that are not to be rated.",
        )
        return None, None
    if minutes == {None}:
        warn_of_time_control(*next(iter(controls.items())), log)
    # A tag on a few games only may be that of the tie-breaks.
    if since(2) and 2 * sum(bool(record.tag("timecontrol")) for record in records) < len(records):
        minutes = {None}
    return _commonest(records, "timecontrol") or None, next(iter(minutes), None)
