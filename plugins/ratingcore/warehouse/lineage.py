"""Writes dbt's documentation, on an empty warehouse: `make lineage`."""

import sys
import tempfile
from pathlib import Path

from ratingcore import clock
from ratingcore.home import Home
from ratingcore.warehouse import database, dbt, run


def write_lineage(folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as root:
        home = Home(Path(root))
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
    print(f"Open {write_lineage(Path(sys.argv[1]))}")
