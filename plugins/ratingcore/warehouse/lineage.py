"""Writes dbt's documentation, on an empty warehouse: `make lineage`."""

import gc
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from ratingcore import GC_THRESHOLD, clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import database, dbt, project, run


def page_of(home: Home) -> str:
    """With the home's own models. It is written when first asked for, outside this process."""
    folder = home.cache / "lineage"
    folder.mkdir(parents=True, exist_ok=True)
    kept = folder / f"{project.digest(home)}.html"
    with FileLock(folder / ".lock"):
        if not kept.exists():
            command = [sys.executable, "-m", __name__, str(folder), str(home.root)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise RefusalError(f"dbt's documentation could not be written.\n{done.stderr}")
            for older in folder.glob(f"{'?' * len(kept.stem)}.html"):
                older.unlink()
            (folder / "index.html").replace(kept)
        return kept.read_text(encoding="utf-8")


def write_lineage(folder: Path, of_home: Path | None = None) -> Path:
    with tempfile.TemporaryDirectory() as root:
        home = Home(Path(root))
        if of_home:
            theirs = Home(of_home)
            dbt.take_over_parsing(home, theirs)
            if theirs.models.is_dir():
                shutil.copytree(theirs.models, home.models)
        with database.connect(home.warehouse) as connection:
            database.create_stored_tables(connection)
            run.start(connection, run.Run("lineage", clock.now().date(), 0, None, "", ""))
            dbt.build_models(home)
            dbt.invoke(home, "docs", "generate", "--static", "--write-json")
        page = (home.cache / "dbt" / "static_index.html").read_text(encoding="utf-8")
    # dbt's page would load fonts and a tracker.
    offline = "default-src 'unsafe-inline' 'unsafe-eval' data: blob:"
    policy = f'<head><meta http-equiv="Content-Security-Policy" content="{offline}">'
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index.html").write_text(page.replace("<head>", policy, 1), encoding="utf-8")
    return folder / "index.html"


if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)
    try:
        print(f"Open {write_lineage(*map(Path, sys.argv[1:]))}")
    except RefusalError as refusal:
        sys.exit(str(refusal))
