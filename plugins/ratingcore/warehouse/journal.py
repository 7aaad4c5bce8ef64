"""What happened to a home, in order. With the archive it is enough to rebuild all else.

An entry is a file of its own, so that a crash cannot leave half of one. Its `event` is:

- `load`: the inbox paths that changed, which of them are to be read, and by which format's rules.
  If they came through the web office, its `receipt` says who sent them;
- `stopped`: the reader of one of a load's files died or passed a cap, which refuses the file;
- `publishing`: a release is about to replace the published one, and all that it was made from;
- `published`: it has;
- `rebuilt`: the published release was restored, with these hashes;
- `erased`: a person was erased. It has the hashes of the redacted files, and of the new release.
"""

from collections.abc import Iterator
from typing import Any

from ratingcore import __version__, clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import durable

Entry = dict[str, Any]


def entries(home: Home, event: str | None = None) -> list[Entry]:
    return [entry for entry in _newest_first(home) if event in (None, entry["event"])][::-1]


def latest(home: Home, event: str | None = None) -> Entry | None:
    return next((entry for entry in _newest_first(home) if event in (None, entry["event"])), None)


def loads(home: Home) -> list[Entry]:
    """The `load` entries, each with the problem of every file that `stopped` its reader."""
    found: dict[int, Entry] = {}
    for entry in entries(home):
        if entry["event"] == "load":
            found[entry["number"]] = _as_load(entry)
        elif entry["event"] == "stopped":
            found[entry["load"]]["stopped"][entry["file"]] = entry["problem"]
    return list(found.values())


def record_load(home: Home, **facts: Any) -> Entry:
    """Returns the entry as `loads` would."""
    return _as_load(record(home, "load", **facts))


def _as_load(entry: Entry) -> Entry:
    return {"format_version": format_of(entry), "stopped": {}} | entry


def format_of(load: Entry) -> int:
    """Format 1 did not say."""
    return int(load.get("format_version", 1))


def numbered(home: Home, number: int) -> Entry | None:
    return next((entry for entry in _newest_first(home) if entry["number"] == number), None)


def publications(home: Home) -> list[Entry]:
    """The `publishing` entries that took effect, oldest first."""
    return list(latest_publications(home))[::-1]


def latest_publication(home: Home) -> Entry | None:
    return next(latest_publications(home), None)


def record(home: Home, event: str, **facts: Any) -> Entry:
    last = latest(home)
    entry = {
        "number": last["number"] + 1 if last else 1,
        "event": event,
        "at": clock.now().isoformat(),
        "code_version": __version__,
        **facts,
    }
    write(home, entry)
    return entry


def write(home: Home, entry: Entry) -> None:
    durable.write_hashed_json(home.journal / f"{entry['number']:08}.json", entry)


def latest_publications(home: Home) -> Iterator[Entry]:
    """Newest first, and read only as far as they are asked for."""
    done = set()
    for entry in _newest_first(home):
        if entry["event"] == "published":
            done.add(entry["publishing"])
        elif entry["number"] in done:
            yield entry


def _newest_first(home: Home) -> Iterator[Entry]:
    """Each preview adds entries, and most callers need only the last few."""
    names = sorted(path.name for path in home.journal.glob("[0-9]*.json"))
    for number, name in reversed(list(enumerate(names, start=1))):
        path = home.journal / name
        try:
            entry = durable.read_hashed_json(path)
            if entry["number"] != number:
                raise ValueError("an entry before it is missing")
        except ValueError as error:
            raise RefusalError(
                f"The journal is damaged at {path}: {error}.\nRestore archive/ from a backup."
            ) from error
        yield entry
