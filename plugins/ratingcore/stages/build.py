"""Writes the candidate release: the published one, with the new lists and the present state."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import RatingList
from ratingcore.progress import Progress, silently
from ratingcore.publish import release, tables
from ratingcore.publish.public_list import write_list_files
from ratingcore.stages import access
from ratingcore.warehouse import run


def build(home: Home, run_id: str, progress: Progress = silently) -> dict[str, int]:
    """Returns how many rows each published table has."""
    with access.warehouse(home) as connection:
        current = run.resume(connection, run_id)
        if current.rated_through is None:
            raise RefusalError("There is nothing to build: this run has rated nothing.")
        folder = release.candidate_folder(home)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        parent_database = release.published_database(home) if current.parent_id else None
        if parent_database:
            # A published list's files never change, so releases can share them.
            shutil.copytree(home.published / "lists", folder / "lists", copy_function=os.link)

        progress("Writing tables", 0, 1)
        tables.write_database(
            connection, folder / release.DATABASE, parent_database, current.published_through
        )
        new_lists = connection.execute(
            "select list_id from working.lists where list_id > ? order by 1",
            [current.published_through],
        ).fetchall()

        def write(list_id: str) -> None:
            with connection.cursor() as reading:
                write_list_files(reading, folder / "lists" / list_id, RatingList.parse(list_id))

        with ThreadPoolExecutor(2) as writers:
            for done, _ in enumerate(writers.map(write, (each for (each,) in new_lists))):
                progress("Writing lists", done, len(new_lists))
        sizes = tables.sizes(connection)
        connection.execute("detach candidate")
    return sizes
