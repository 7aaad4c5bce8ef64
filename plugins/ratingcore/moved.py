"""The old paths of released modules that have moved. Importing one gives the module of today."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Under `ratingcore`: the old path, and that of today.
_PATHS = {
    "cli.printable": "printable",
    "desk.advice": "administration.advice",
    "desk.invoices": "administration.invoices",
    "desk.start_list": "administration.start_list",
    "desk.status": "administration.status",
    "desk.trial": "administration.dry_run",
    "desk.workbench": "administration.memory_copy",
    "facts.arrivals": "ingestion.arrivals",
    "facts.latin_names": "placement.latin_names",
    "facts.placement": "placement.placing",
    "facts.problems": "ingestion.problems",
    "facts.raw": "ingestion.raw",
    "facts.replacement": "placement.replacement",
    "facts.settled": "ingestion.published_rows",
    "intake.announcements": "intake.proposed_announcements",
    "intake.tables.dates": "intake.dates",
    "intake.written_dates": "intake.dates",
    "periods.hindsight": "periods.late_changes",
    "periods.judging": "periods.fse.judging",
    "periods.one_list": "periods.fse.one_list",
    "periods.peaks": "periods.fse.peaks",
}
MOVED = {f"ratingcore.{old}": f"ratingcore.{new}" for old, new in _PATHS.items()}
_EMPTIED_PACKAGES = ("ratingcore.desk", "ratingcore.facts")

# The names that changed with such a move.
_RENAMED = {
    "Draft": "Proposal",
    "Settlement": "Choice",
    "Trial": "DryRun",
    "draft_announcements": "propose_announcements",
    "guard_settled_rows": "guard_published_rows",
    "hindsight": "late_changes",
    "keep_resting_games": "keep_unchanged_games",
    "settle": "choose",
    "settle_reports": "choose_current_reports",
    "workbench": "memory_copy",
}


class _MovedModules(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_package = fullname in _EMPTIED_PACKAGES
        is_ours = is_package or fullname in MOVED
        return ModuleSpec(fullname, self, is_package=is_package) if is_ours else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in MOVED:
            moved = sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])
            names = vars(moved)
            names |= {old: names[new] for old, new in _RENAMED.items() if new in names}


def install() -> None:
    # First, or an old folder that holds only cached bytecode would pass for the package.
    sys.meta_path.insert(0, _MovedModules())
