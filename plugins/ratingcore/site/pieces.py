"""Parts of pages as the last build rendered them, each under a hash of all that it shows."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import polars as pl
import pyarrow as pa

from ratingcore.warehouse import durable

_STORED = pl.Schema({"key": pl.Binary, "size": pl.Int64, "packed": pl.Binary})
_CODEC = pa.Codec("lz4_raw")
_BETWEEN = "\n"  # no JSON of ours has it


class Piece(NamedTuple):
    json: str
    html: str


class Pieces:
    def __init__(self, earlier: dict[bytes, tuple[int, bytes]] | None = None) -> None:
        self._earlier = earlier
        self.used: dict[bytes, tuple[int, bytes]] = {}

    def has(self, key: bytes) -> bool:
        return self._earlier is not None and key in self._earlier

    def get(self, key: bytes) -> Piece:
        size, packed = self.used[key] = (self._earlier or {})[key]
        text: str = _CODEC.decompress(packed, size, asbytes=True).decode()
        return Piece(*text.split(_BETWEEN, 1))

    def put(self, key: bytes, piece: Piece) -> None:
        if self._earlier is not None:
            text = _BETWEEN.join(piece).encode()
            self.used[key] = len(text), _CODEC.compress(text, asbytes=True)


def key_of(*shown: object) -> bytes:
    return hashlib.sha256(_code() + repr(shown).encode()).digest()[:16]


def share_of(identifier: str, shares: int) -> int:
    """The process that writes a page. It stays the same, as each has its own pieces."""
    return zlib.crc32(identifier.encode()) % shares


@contextmanager
def kept_in(path: Path | None) -> Iterator[Pieces]:
    """Only what this build has used is kept. A cache that cannot be read or written costs time."""
    earlier = {}
    if path:
        with suppress(OSError, pl.exceptions.PolarsError), path.open("rb") as file:
            earlier = {key: (size, packed) for key, size, packed in pl.read_ipc(file).iter_rows()}
    pieces = Pieces(earlier if path else None)
    yield pieces
    if path:
        rows = ((key, *piece) for key, piece in pieces.used.items())
        unfinished = path.with_name(f".{uuid4()}.part")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with unfinished.open("wb") as file:
                pl.DataFrame(list(rows), _STORED, orient="row").write_ipc(file)
            durable.put_in_place(unfinished, path)
        with suppress(OSError):
            unfinished.unlink()


@cache
def _code() -> bytes:
    """Another version may render the same facts otherwise."""
    paths = sorted(Path(__file__).parents[1].rglob("*.*"))
    sources = (path for path in paths if path.suffix in (".py", ".html", ".sql", ".toml"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
