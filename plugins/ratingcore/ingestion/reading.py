"""Reads a file that is not loaded, or each of its parts, as a load would."""

from pathlib import Path

from ratingcore.ingestion.raw import ReadFile
from ratingcore.ingestion.receipts import Receipt, as_sent
from ratingcore.intake.containers import parts_of, read_part
from ratingcore.intake.isolation import read_or_refuse
from ratingcore.warehouse.durable import sha256_of


def read_parts(file: Path, series: tuple[str, ...]) -> list[ReadFile]:
    """Each path is relative to the file's folder."""
    with parts_of(file, series) as parts:
        read = [
            ReadFile(
                f"{file.name}/{part.name}", sha256_of(part.file), read_part(file, part, series)
            )
            for part in parts
        ]
    return read or [ReadFile(file.name, sha256_of(file), read_or_refuse(file, series))]


def read_sent(folder: Path, receipt: Receipt, series: tuple[str, ...]) -> list[ReadFile]:
    return [
        ReadFile(receipt.path_of(each.path), each.sha256, as_sent(each.submission, receipt))
        for name in receipt.files
        for each in read_parts(folder / name, series)
    ]
