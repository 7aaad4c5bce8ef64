"""Writes that are whole or absent after a crash."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def put_in_place(written: Path, path: Path) -> None:
    sync(written)
    written.replace(path)
    sync(path.parent)


def write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(_encoded(content))
    put_in_place(unfinished, path)


def write_hashed_json(path: Path, content: dict[str, Any]) -> None:
    """With the hash of all the rest as its last member."""
    write_json(path, content | {"sha256": hashlib.sha256(_encoded(content)).hexdigest()})


def read_hashed_json(path: Path) -> dict[str, Any]:
    # Cut from the bytes, as encoding the content again is slow.
    members, _, ending = path.read_bytes().rpartition(b',\n  "sha256": ')
    rest = members + b"\n}\n"
    if ending != f'"{hashlib.sha256(rest).hexdigest()}"\n}}\n'.encode():
        raise ValueError("it has changed since it was written")
    return dict(json.loads(rest))


def _encoded(content: Any) -> bytes:
    return (json.dumps(content, indent=2, ensure_ascii=False, default=str) + "\n").encode()


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sha256_of_each(
    paths: Iterable[Path], hasher: Callable[[Path], str] = sha256_of
) -> list[str | None]:
    """None for a file that is missing."""
    with ThreadPoolExecutor(2) as hashers:
        return list(hashers.map(lambda path: hasher(path) if path.is_file() else None, paths))


def changed_files(recorded: Mapping[Path, str]) -> list[Path]:
    found = zip(recorded, sha256_of_each(recorded), strict=True)
    return [path for path, sha256 in found if sha256 != recorded[path]]
