"""The files that came after a draft was made."""

from ratingcore.home import Home
from ratingcore.ingestion.arrivals import unloaded_files
from ratingcore.publish.release import Release
from ratingcore.warehouse import journal

SHOWN = 20


def latecomers_notice(home: Home, draft: Release) -> str | None:
    if not draft.adds_lists or draft.is_only_a_preview:
        return None  # nobody is asked about a preview
    later = (each for each in journal.loads(home) if each["number"] > draft.loaded_through)
    loaded = [new["path"] for each in later for new in each["changes"] if new["sha256"]]
    if not (paths := list(dict.fromkeys([*loaded, *unloaded_files(home)]))):
        return None
    more = f" and {len(paths) - SHOWN:,} more" * (len(paths) > SHOWN)
    return (
        f"These files came after draft {draft.release_id} was made, and are not in it: "
        f"{', '.join(paths[:SHOWN])}{more}.\nTo get them in, reject the draft and trigger "
        "publish_list again. If you approve, new results go into the next list. If a file "
        "changes what the draft was made from, the approval fails and nothing is published."
    )
