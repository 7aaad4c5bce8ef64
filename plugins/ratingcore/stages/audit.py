"""The gate. A candidate that passes every integrity check becomes a draft with an id."""

import hashlib
import json
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ratingcore import __version__
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.pages.run_report import series_sections, write_run_report
from ratingcore.publish import editions, manifests, release
from ratingcore.publish.difference import titled
from ratingcore.publish.release import Release
from ratingcore.publish.summary import summarise
from ratingcore.quality import integrity, plausibility
from ratingcore.quality.check import Check, describe
from ratingcore.quality.expected import ON_FILES, missing_checks
from ratingcore.series_settings import parse_series
from ratingcore.stages import access, attached
from ratingcore.warehouse import dbt, durable, project, run
from ratingcore.warehouse.database import Connection, Excerpt
from ratingcore.warehouse.dbt import TestResult
from ratingcore.warehouse.formats import FORMAT_VERSION
from ratingcore.warehouse.stage_log import logged


@dataclass(frozen=True)
class _Audited:
    """What the gate found of one series."""

    tests: list[TestResult]
    checks: list[Check]
    part: dict[str, Any]  # its fields of the release
    sections: dict[str, Excerpt]  # of the report


@logged(
    lambda draft: {
        "draft_id": draft.release_id,
        "checks": len(draft.checks),
        "findings": [finding["name"] for finding in draft.findings],
    }
)
def audit(home: Home, run_id: str, supersedes: dict[str, Any] | None = None) -> Release:
    folder = release.candidate_folder(home)
    with access.warehouse(home) as connection:
        current = run.resume(connection, run_id)
        if not (folder / release.DATABASE).exists():
            # Airflow tries a task again if it was stopped in the second after its work.
            if (done := release.waiting_draft(home)) and done.run_id == run_id:
                return done
            raise RefusalError("There is no candidate release to audit.\nStart the run again.")
        parent = release.published(home)
        series = parse_series(current.rulebook)
        plausibility.start_ahead()
        with attached.readable_parent(home) as before, ThreadPoolExecutor(1) as hasher:
            # dbt's own work keeps only one core busy.
            hashed = hasher.submit(_hash_files, home, folder, parent, supersedes)
            with attached.first_series(connection, folder, before):
                regulations = {each.series.regulation for each in series.values()}
                testing = partial(dbt.run_gate_tests, home, regulations)
                first = _audit_series(connection, current, testing, lambda: hashed.result()[1])
            files, further = hashed.result()[0], {}
            for name in list(series)[1:]:
                inherited = before if parent and name in parent.parts else None
                with (
                    access.further_warehouse(home, name) as own,
                    attached.further_series(own, name, folder, inherited),
                ):
                    regulation = series[name].series.regulation
                    again = partial(integrity.run_again, own, first.tests, regulation)
                    further[name] = _audit_series(own, run.resume(own, run_id), again, list)
        checks, sections = _all_checks(first, further), first.sections
        for name, audited in further.items():
            sections |= titled(name, audited.sections)
        report = write_run_report(home, connection, current, checks, sections=sections)
        _require_integrity(checks, report)
        first.part["summary"]["models"] = project.digest(home)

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
            **first.part,
            first_series=current.series,
            further_series={name: audited.part for name, audited in further.items()},
            files=files,
            omits_suppressed=current.omits_suppressed,
            supersedes=supersedes,
            checks=[asdict(check) for check in checks],
        )
        release.write(folder, draft)
        shutil.rmtree(home.releases / draft.release_id, ignore_errors=True)
        folder.rename(home.releases / draft.release_id)
    return draft


def _audit_series(
    connection: Connection,
    own: run.Run,
    run_tests: Callable[[], list[TestResult]],
    changed_files: Callable[[], list[Path]],
) -> _Audited:
    regulation = own.settings.series.regulation
    rules = own.parsed_rulebook().on(own.today)
    with ThreadPoolExecutor(1) as beside:
        plausible = beside.submit(plausibility.judge, plausibility.rows_by_suite(connection), rules)
        tests = run_tests()
    checks = integrity.as_checks(connection, tests, regulation)
    checks += [integrity.file_check(changed_files()), *plausible.result()]
    checks += missing_checks(checks, regulation)
    summary = summarise(connection, own.published_through)
    days = dict(connection.sql("select list_id, published_on from candidate.lists").fetchall())
    part = {
        "new_lists": [row["list_id"] for row in summary["lists"]],
        "last_list": max(days, default=""),
        "published_on": {list_id: day.isoformat() for list_id, day in sorted(days.items())},
        "summary": summary,
    }
    return _Audited(tests, checks, part, series_sections(connection, own, summary["lists"]))


def _all_checks(first: _Audited, further: dict[str, _Audited]) -> list[Check]:
    """What is wrong with the office's files is wrong for every series, and is said once."""
    checks, seen = list(first.checks), list(first.checks)
    for name, audited in further.items():
        own = [each for each in audited.checks if not (each.name in ON_FILES and each in seen)]
        checks += [replace(each, name=f"{name}.{each.name}") for each in own]
        seen += own
    return checks


def _hash_files(
    home: Home, folder: Path, parent: Release | None, supersedes: dict[str, Any] | None
) -> tuple[dict[str, str], list[Path]]:
    """The candidate's hashes, and which of the files that it rests on have changed."""
    files = release.hashes_of_draft(home, folder)
    if parent is None:
        return files, []
    copied_from = release.published_database(home)
    found = files | {release.DATABASE: durable.sha256_of(copied_from)}
    changed = (
        name
        for name, sha256 in parent.files.items()
        if found.get(editions.place_of(name, parent, supersedes)) != sha256
    )
    broken = manifests.breaks_in_chain(home.published, parent)
    return files, [*(home.published / name for name in changed), *broken]


def _require_integrity(checks: list[Check], report: Path) -> None:
    failed = [check for check in checks if check.failures and check.kind == "integrity"]
    if failed:
        raise RefusalError(
            f"Blocked by {', '.join(check.name for check in failed)}. Nothing was published.\n"
            + "\n".join(describe(check) for check in failed)
            + f"\nAn integrity check cannot be acknowledged. The report is {report}"
        )
