"""What happened to a home, in order. With the archive it is enough to rebuild all else.

An entry is a file of its own, so that a crash cannot leave half of one. Its `event` is:

- `load`: the inbox paths that changed, and which of them are to be read;
- `publishing`: a release is about to replace the published one, and all that it was made from;
- `published`: it has;
- `rebuilt`: the published release was restored, with these hashes.
"""

from typing import Any

from ratingcore import __version__, clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import durable

Entry = dict[str, Any]


def entries(home: Home, event: str | None = None) -> list[Entry]:
    found = []
    for number, path in enumerate(sorted(home.journal.glob("[0-9]*.json")), start=1):
        try:
            entry = durable.read_json(path)
            if entry["number"] != number:
                raise ValueError(f"entry {number} is missing")
            if entry.pop("sha256") != durable.sha256_of_json(entry):
                raise ValueError("it has changed since it was written")
        except (ValueError, KeyError, TypeError) as error:
            raise RefusalError(
                f"The journal is damaged at {path}: {error}.\nRestore archive/ from a backup."
            ) from error
        found.append(entry)
    return [entry for entry in found if event in (None, entry["event"])]


def record(home: Home, event: str, **facts: Any) -> Entry:
    number = len(entries(home)) + 1
    entry = {
        "number": number,
        "event": event,
        "at": clock.now().isoformat(),
        "code_version": __version__,
        **facts,
    }
    sealed = entry | {"sha256": durable.sha256_of_json(entry)}
    durable.write_json(home.journal / f"{number:08}.json", sealed)
    return entry


def publications(home: Home) -> list[Entry]:
    """The `publishing` entries that took effect, oldest first."""
    everything = entries(home)
    done = {entry["publishing"] for entry in everything if entry["event"] == "published"}
    return [entry for entry in everything if entry["number"] in done]
