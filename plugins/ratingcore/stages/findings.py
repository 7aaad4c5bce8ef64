"""A draft's findings and warnings, in words."""

from datetime import date

from ratingcore.publish.release import Release
from ratingcore.quality.check import Check
from ratingcore.quality.findings import Finding, all_in_words


def findings_of(draft: Release, with_warnings: bool = False) -> list[Finding]:
    checks = [Check(**each) for each in draft.findings + draft.warnings * with_warnings]
    return all_in_words(checks, draft.rulebook, date.fromisoformat(draft.built_on))
