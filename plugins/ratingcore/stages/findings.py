"""A draft's findings and warnings, in words."""

from datetime import date

from ratingcore.publish.release import Release
from ratingcore.quality.check import Check
from ratingcore.quality.findings import Finding, in_words
from ratingcore.series_settings import parse_series


def findings_of(draft: Release, with_warnings: bool = False) -> list[Finding]:
    settings, day = parse_series(draft.rulebook), date.fromisoformat(draft.built_on)

    def worded(check: Check) -> Finding:
        series = check.name.rpartition(".")[0] or draft.first_series
        return in_words(check, settings.get(series, settings[draft.first_series]).rulebook.on(day))

    return [worded(Check(**each)) for each in draft.findings + draft.warnings * with_warnings]
