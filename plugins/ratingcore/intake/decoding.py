"""Bytes to text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from ratingcore.intake import limits

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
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


def as_text_file(path: Path) -> TextFile:
    """If no encoding fits, reading fails later, once the file's first lines have told its kind."""
    with path.open("rb") as stream:
        sample = _telling_sample(stream)
    # With no chunk to judge by its looks, the library takes the first encoding that is valid.
    # By its looks, a short UTF-8 table passes for Windows-1252 now and then.
    match = from_bytes(
        sample, cp_isolation=ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    return TextFile(path, match.encoding if match else "utf_8")


def _telling_sample(stream: IO[bytes]) -> bytes:
    """The first piece with a byte beyond ASCII, as only those tell the encodings apart.

    Given all of it, the library would hold a huge file in memory twice, and would take one that
    turns from UTF-8 to Windows-1252 for the latter and garble its names.
    """
    while (piece := stream.read(SAMPLE_BYTES)) and stream.tell() <= limits.MAX_FILE_BYTES:
        if not piece.isascii():
            # Read on to the end of a character, in pairs for the sake of UTF-16.
            while piece[-1] > 0x7F and len(piece) < SAMPLE_BYTES + 64 and (more := stream.read(2)):
                piece += more
            return piece
    return b""


def utf8_blocks(file: TextFile, size: int) -> Iterator[bytes]:
    """The text in pieces of whole lines. Decoding UTF-8 would cost as much as parsing it."""
    if file.encoding == "utf_8":
        with file.path.open("rb") as stream:
            yield from whole_lines(iter(lambda: stream.read(size), b""))
    else:
        with file.open() as text:
            yield from whole_lines(iter(lambda: text.read(size).encode(), b""))


def whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Pieces that end with a line feed, unless they end the file or a line is too long."""
    rest = b""
    for chunk in chunks:
        block = rest + chunk
        if b"\r" in block:
            # A return at the very end may be the first half of a Windows line end.
            body = block.removesuffix(b"\r")
            block = body.replace(b"\r\n", b"\n").replace(b"\r", b"\n") + block[len(body) :]
        end = block.rfind(b"\n") + 1
        if len(block) - end > limits.MAX_LINE_BYTES + 1:
            end = len(block)
        rest = block[end:]
        if end:
            yield block[:end]
    if rest:
        yield rest.replace(b"\r", b"\n")


def require_short_lines(block: bytes, first_line: int) -> None:
    start = 0
    while len(block) - start > limits.MAX_LINE_BYTES:
        end = block.rfind(b"\n", start, start + limits.MAX_LINE_BYTES + 1)
        if end < 0:
            raise limits.line_too_long(first_line + block.count(b"\n", 0, start))
        start = end + 1


def unknown_encoding() -> limits.UnreadableError:
    return limits.UnreadableError(
        "The file's encoding is not UTF-8, UTF-16 or Windows-1252 throughout.",
        "Save it again as UTF-8.",
    )
