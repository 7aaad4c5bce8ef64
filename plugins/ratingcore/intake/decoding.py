"""Bytes to text."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from ratingcore.intake import limits

SAMPLE_BYTES = 256 * 1024
BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    def open(self, errors: str = "strict") -> TextIOWrapper:
        """Every kind of line end is read as a line feed."""
        return self.path.open(encoding=self.encoding, errors=errors)

    def read(self, characters: int = -1, errors: str = "strict") -> str:
        with self.open(errors) as stream:
            return stream.read(characters).removeprefix(BYTE_ORDER_MARK)


def as_text_file(path: Path) -> TextFile | None:
    """None if the bytes are no text."""
    with path.open("rb") as stream:
        sample = _telling_sample(stream)
    # A table of codes and signs looks like noise to the library, hence no threshold on that.
    match = from_bytes(
        sample,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    return None if match is None else TextFile(path, match.encoding)


def _telling_sample(stream: IO[bytes]) -> bytes:
    """The first piece with a byte beyond ASCII, as only those tell the encodings apart."""
    while (piece := stream.read(SAMPLE_BYTES)) and stream.tell() <= limits.MAX_FILE_BYTES:
        if not piece.isascii():
            # Read on to the end of a character, in pairs for the sake of UTF-16.
            while piece[-1] > 0x7F and len(piece) < SAMPLE_BYTES + 64 and (more := stream.read(2)):
                piece += more
            return piece
    return b"ascii"


def blocks_of_lines(stream: IO[str], characters: int) -> Iterator[str]:
    """The rest of the stream in pieces that end with a line, unless that line is too long."""
    while block := stream.read(characters):
        yield block + stream.readline(limits.MAX_LINE_BYTES + 1)


def require_short_lines(block: str, first_line: int) -> None:
    start = 0
    while len(block) - start > limits.MAX_LINE_BYTES:
        end = block.rfind("\n", start, start + limits.MAX_LINE_BYTES + 1)
        if end < 0:
            raise limits.line_too_long(first_line + block.count("\n", 0, start))
        start = end + 1


def mixed_encodings() -> limits.UnreadableError:
    return limits.UnreadableError(
        "The file changes its encoding part of the way through.", "Save it again as UTF-8."
    )
