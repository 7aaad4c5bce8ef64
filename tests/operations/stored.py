"""stored_homes/ has a home of each format. Each is the club of tests/club.py."""

import tarfile
from pathlib import Path


def unpack_home(version, home):
    """That of format 1 was made by the release a1a49fb."""
    with tarfile.open(Path(__file__).with_name("stored_homes") / f"format-{version}.tar.xz") as tar:
        tar.extraction_filter = lambda member, folder: member  # the archives are our own
        tar.extractall(home.root)
