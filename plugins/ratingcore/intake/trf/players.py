"""Reads the players' lines, and the national lines that add to them."""

import re
from dataclasses import dataclass, replace

from ratingcore.intake.participants import (
    Participant,
    is_no_value,
    read_fide_id,
    read_rating,
    tidy,
    warn_of_doubles,
)
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.trf.columns import EMPTY, Cell, Fields, cut_national, cut_player, cut_rounds
from ratingcore.intake.trf.records import PLAYER, Record, Records

# Only this federation's national lines carry our member codes.
HOME_FEDERATION = "SUI"

# XX and BB start the settings of the pairing engines JaVaFo and bbpPairings.
_NATIONAL_LINE = re.compile(r"(?!XX|BB)[A-Z]{3} [ 0-9]{3}[0-9] ")
_CODE = re.compile(r"[A-Za-z]{1,4}-?[0-9]+[A-Za-z]?|[0-9]+[A-Za-z]")
_BIRTH_YEAR = re.compile(r"(?<![0-9])(19[0-9]{2}|20[0-9]{2})(?:[0-9]{4})?(?![0-9])")
# What spreadsheets and Delphi programs write for an unknown birth.
_PLACEHOLDER_YEAR = 1900


@dataclass(frozen=True, slots=True)
class Entry:
    player: Participant
    points: float | None
    # None stands for a round that could not be read, and has been reported.
    cells: tuple[Cell | None, ...]

    def cell(self, round_number: int) -> Cell | None:
        return self.cells[round_number - 1] if round_number <= len(self.cells) else EMPTY


def read_entries(records: Records, log: ProblemLog) -> dict[int, Entry]:
    """The players by their start number."""
    if PLAYER not in records:
        log.error(
            None,
            "The file has no players: no line starts with 001.",
            "Export the FIDE rating report (TRF) from the pairing program after the last round.",
        )
    entries: dict[int, Entry] = {}
    seen: dict[int, Record] = {}
    for record in records.get(PLAYER, []):
        fields = cut_player(record.text)
        if fields is None or fields.number == 0:
            log.error(
                record.line,
                f"The player's line {quoted(' '.join(record.text.split()))} cannot be read.",
                "Export the file again. The start number belongs in columns 5 to 8, the name in "
                "15 to 47, the rating in 49 to 52 and the points in 81 to 84.",
            )
        elif (first := seen.setdefault(fields.number, record)) is record:
            entries[fields.number] = _read_entry(fields, record.line, log)
        elif first.text == record.text:
            log.warn(
                record.line,
                f"The line repeats line {first.line}, and is left out.",
                "Remove the repeated line.",
            )
        else:
            log.error(
                record.line,
                f"The start number {fields.number} is already used on line {first.line}.",
                "Give each player their own number, and send each tournament in its own file.",
            )
    _add_national_lines(entries, records, log)
    for entry in entries.values():
        player = entry.player
        if not (player.name or player.fide_id or player.code) and any(
            cell and cell.opponent for cell in entry.cells
        ):
            log.error(
                player.line,
                f"There is neither a name nor an id for {player.label}.",
                "Write the player's name in columns 15 to 47.",
            )
    warn_of_doubles((entry.player for entry in entries.values()), log)
    return entries


def _read_entry(fields: Fields, line: int, log: ProblemLog) -> Entry:
    is_code = _CODE.fullmatch(fields.id) is not None
    player = Participant(
        line,
        tidy(fields.name.strip(" ,")),
        fields.number,
        code=fields.id if is_code else None,
        fide_id=None if is_code else read_fide_id(fields.id, line, log),
        birth_year=_birth_year(fields.birth),
        fide_rating=read_rating(fields.rating, line, log),
    )
    if not fields.is_in_columns:
        log.warn(
            line,
            f"The line of {player.label} is not in its columns, and was read word by word.",
            "Check the player's rating and id, or send the file as the program wrote it.",
        )
    cells = cut_rounds(fields)
    for round_number, cell in enumerate(cells, start=1):
        if isinstance(cell, str):
            log.error(
                line,
                f"Round {round_number} of {player.label} cannot be read: {quoted(cell)}.",
                'Write the opponent\'s number, the colour and the result, as in "  12 w 1", '
                "from column 92 on and ten columns to a round.",
            )
    has_points = re.fullmatch(r"[0-9]+([.,][0-9]+)?", fields.points)
    return Entry(
        player,
        float(fields.points.replace(",", ".")) if has_points else None,
        tuple(cell if isinstance(cell, Cell) else None for cell in cells),
    )


def _birth_year(text: str) -> int | None:
    year = _BIRTH_YEAR.search(text)
    return int(year[1]) if year and int(year[1]) != _PLACEHOLDER_YEAR else None


def _add_national_lines(entries: dict[int, Entry], records: Records, log: ProblemLog) -> None:
    # Ours come last, so that their rating wins over another federation's.
    for kind in sorted(records, key=lambda kind: kind == HOME_FEDERATION):
        for record in records[kind] if kind.isalpha() else ():
            if kind != HOME_FEDERATION and not _NATIONAL_LINE.match(record.text):
                continue
            fields = cut_national(record.text)
            if fields and (entry := entries.get(fields.number)):
                player = _with_national_line(entry.player, fields, record, log)
                entries[fields.number] = replace(entry, player=player)
            elif kind == HOME_FEDERATION:
                log.warn(
                    record.line,
                    f"The {kind} line cannot be read or fits no player, and is left out.",
                    "Give it the player's start number in columns 5 to 8, and the member code in "
                    "columns 58 to 68.",
                )


def _with_national_line(
    player: Participant, fields: Fields, record: Record, log: ProblemLog
) -> Participant:
    has_code = record.text.startswith(HOME_FEDERATION) and not is_no_value(fields.id)
    return replace(
        player,
        name=player.name or tidy(fields.name),
        code=tidy(fields.id) if has_code else player.code,
        birth_year=player.birth_year or _birth_year(fields.birth),
        national_rating=read_rating(fields.rating, record.line, log) or player.national_rating,
    )
