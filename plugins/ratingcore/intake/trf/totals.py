"""Compares a TRF's own totals with its lines. Real files often differ, so this only warns."""

import re

from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.trf.columns import EMPTY
from ratingcore.intake.trf.players import Entry
from ratingcore.intake.trf.records import Records, first_filled


def check_totals(records: Records, entries: dict[int, Entry], log: ProblemLog) -> None:
    _check_player_count(records, entries, log)
    # Engine settings can score every colour and kind of bye differently.
    if not any(kind == "XXS" or kind.startswith("BB") for kind in records if kind != "BBB"):
        _check_points(_points_by_letter(records), entries, log)


def _check_player_count(records: Records, entries: dict[int, Entry], log: ProblemLog) -> None:
    record = first_filled(records, "062")
    stated = re.match(r"[0-9]{1,9}", record.value) if record else None
    real_players = sum(not entry.player.is_bye for entry in entries.values())
    if record and stated and int(stated[0]) not in (0, len(entries), real_players):
        log.warn(
            record.line,
            f"The header counts {stated[0]} players, but the file has {len(entries)}.",
            "Check that no player is missing.",
        )


def _points_by_letter(records: Records) -> dict[str, float]:
    record = first_filled(records, "162")
    stated = dict(re.findall(r"([WDL]) *([0-9]{1,3}\.[0-9])", record.value if record else ""))
    win, draw, loss = (
        float(stated.get(letter, usual)) for letter, usual in (("W", 1), ("D", 0.5), ("L", 0))
    )
    return {
        **dict.fromkeys("1W+F", win),
        **dict.fromkeys("=DH", draw),
        **dict.fromkeys("0L", loss),
        "Z": 0,
    }


def _check_points(points: dict[str, float], entries: dict[int, Entry], log: ProblemLog) -> None:
    for entry in entries.values():
        if entry.points is None or None in entry.cells:
            continue
        cells = [cell for cell in entry.cells if cell]
        certain = sum(points.get(cell.result, 0) for cell in cells)
        # Programs give the other byes, and unfinished games, anything up to a win.
        uncertain = sum(
            cell.result not in points and not (cell.opponent and cell.result == "-")
            for cell in cells
            if cell is not EMPTY
        )
        if not certain - 0.01 <= entry.points <= certain + uncertain * points["1"] + 0.01:
            log.warn(
                entry.player.line,
                f"The results of {entry.player.label} add up to {certain:g}, but the points "
                f"column has {entry.points:g}.",
                "Check that no result is missing. The points themselves are not used.",
            )
