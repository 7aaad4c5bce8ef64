"""The dbt project: the installed one, and with it a home's own models."""

import hashlib
import shutil
from pathlib import Path

from ratingcore import bundle
from ratingcore.home import Home

_LEFT_BY_DBT = shutil.ignore_patterns("target", "logs", "seeds", "*.duckdb*", ".*")


def folder_for(home: Home) -> Path:
    if not _files_in(home.models):
        return bundle.DBT_PROJECT
    shutil.rmtree(home.cache / "project", ignore_errors=True)
    return copy_to(home.cache / "project", home)


def copy_to(folder: Path, home: Home) -> Path:
    """Without the seeds, and with the home's models as models/home/."""
    shutil.copytree(
        bundle.DBT_PROJECT,
        folder,
        ignore=_LEFT_BY_DBT,
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )
    if home.models.is_dir():
        shutil.copytree(
            home.models, folder / "models" / "home", ignore=shutil.ignore_patterns(".*")
        )
    return folder


def digest(home: Home | None = None) -> str:
    """Changes with any model, macro or setting; with a home, with its own models too."""
    project = bundle.DBT_PROJECT
    folders = [project / "models", project / "macros", *([home.models] if home else [])]
    paths = [project / "dbt_project.yml", *(path for each in folders for path in _files_in(each))]
    contents = (path.name.encode(errors="replace") + path.read_bytes() for path in paths)
    return hashlib.sha256(b"".join(contents)).hexdigest()


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())
