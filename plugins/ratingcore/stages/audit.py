"""The gate. A candidate that passes every integrity check becomes a draft with an id."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from ratingcore import __version__
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.pages.run_report import write_run_report
from ratingcore.publish import release, tables
from ratingcore.publish.release import Release
from ratingcore.publish.summary import summarise
from ratingcore.quality import integrity
from ratingcore.quality.check import Check, describe
from ratingcore.quality.expected import missing_checks
from ratingcore.quality.plausibility import plausibility_checks
from ratingcore.stages import access
from ratingcore.warehouse import database, durable, project, run
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.formats import FORMAT_VERSION


def audit(home: Home, run_id: str) -> Release:
    folder = release.candidate_folder(home)
    with access.warehouse(home) as connection:
        current = run.resume(connection, run_id)
        if not (folder / release.DATABASE).exists():
            raise RefusalError("There is no candidate release to audit.\nStart the run again.")
        parent = release.published(home)
        with _both_releases_attached(connection, home, folder), ThreadPoolExecutor(1) as hasher:
            checks = integrity.table_checks(home, connection)
            # Starting Great Expectations keeps only one core busy.
            hashed = hasher.submit(_hash_files, home, folder, parent)
            plausibility = plausibility_checks(
                connection, current.parsed_rulebook().on(current.today)
            )
            files, changed_files = hashed.result()
            checks += [integrity.file_check(changed_files), *plausibility]
            checks += missing_checks(checks)
            summary = summarise(connection, current.published_through)
            summary["models"] = project.digest(home)
            days = database.records(connection, "from candidate.lists order by list_id")
            report = write_run_report(home, connection, current, checks, summary["lists"])
        _require_integrity(checks, report)

        findings = [asdict(check) for check in checks if check.failures]
        identity = json.dumps([files, current.parent_id, findings], sort_keys=True)
        draft = Release(
            release_id=hashlib.sha256(identity.encode()).hexdigest()[:12],
            parent_id=current.parent_id,
            format_version=FORMAT_VERSION,
            code_version=__version__,
            run_id=run_id,
            built_on=current.today.isoformat(),
            loaded_through=current.loaded_through,
            rulebook=current.rulebook,
            new_lists=[row["list_id"] for row in summary["lists"]],
            last_list=days[-1]["list_id"],
            published_on={row["list_id"]: row["published_on"].isoformat() for row in days},
            files=files,
            summary=summary,
            checks=[asdict(check) for check in checks],
        )
        release.write(folder, draft)
        shutil.rmtree(home.releases / draft.release_id, ignore_errors=True)
        folder.rename(home.releases / draft.release_id)
    return draft


@contextmanager
def _both_releases_attached(connection: Connection, home: Home, folder: Path) -> Iterator[None]:
    tables.attach(connection, folder / release.DATABASE, "candidate", read_only=True)
    copy = home.cache / "parent.duckdb"
    if release.published(home):
        # A copy, since an analyst may hold the published file locked.
        home.cache.mkdir(exist_ok=True)
        shutil.copyfile(release.published_database(home), copy)
        tables.attach(connection, copy, "parent", read_only=True)
    else:
        connection.execute("attach ':memory:' as parent")
        connection.execute("copy from database candidate to parent (schema)")
    yield
    connection.execute("detach candidate; detach parent")
    copy.unlink(missing_ok=True)


def _hash_files(
    home: Home, folder: Path, parent: Release | None
) -> tuple[dict[str, str], list[Path]]:
    """The candidate's hashes, and which of the files that it rests on have changed."""
    files = release.hashes(folder)
    if parent is None:
        return files, []
    copied_from = release.published_database(home)
    found = files | {release.DATABASE: durable.sha256_of(copied_from)}
    changed = (name for name, sha256 in parent.files.items() if found.get(name) != sha256)
    return files, [home.published / name for name in changed]


def _require_integrity(checks: list[Check], report: Path) -> None:
    failed = [check for check in checks if check.failures and check.kind == "integrity"]
    if failed:
        raise RefusalError(
            f"Blocked by {', '.join(check.name for check in failed)}. Nothing was published.\n"
            + "\n".join(describe(check) for check in failed)
            + f"\nAn integrity check cannot be acknowledged. The report is {report}"
        )
