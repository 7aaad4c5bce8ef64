"""A large file is read again whenever the file system shows that it may have changed."""

import hashlib
import os

import pytest

from ratingcore.home import Home
from ratingcore.warehouse import durable, known_hashes

OLD, NEW = b"a" * 1_000_000, b"b" * 1_000_000


@pytest.fixture
def hashed(tmp_path, monkeypatch):
    """Gives a file's hash, and whether it was read for that."""
    monkeypatch.setattr(known_hashes, "SETTLED_SECONDS", -1)
    read, sha256_of = [], durable.sha256_of
    monkeypatch.setattr(durable, "sha256_of", lambda path: read.append(path) or sha256_of(path))

    def ask(path, **options):
        read.clear()
        with known_hashes.hasher(Home(tmp_path / "home"), "test", **options) as hasher:
            return hasher(path), bool(read)

    return ask


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def test_an_unchanged_file_is_read_once_and_a_small_or_fresh_one_always(
    hashed, tmp_path, monkeypatch
):
    large, small = tmp_path / "large", tmp_path / "small"
    large.write_bytes(OLD)
    small.write_bytes(OLD[1:])
    assert [hashed(large), hashed(large)] == [(sha256(OLD), True), (sha256(OLD), False)]
    assert [hashed(small)[1], hashed(small)[1]] == [True, True]
    monkeypatch.setattr(known_hashes, "SETTLED_SECONDS", 3600)
    assert [hashed(large)[1], hashed(large)[1]] == [True, True]


def test_an_inbox_file_that_is_replaced_with_its_size_and_date_is_read(hashed, tmp_path):
    path = tmp_path / "results.csv"
    path.write_bytes(OLD)
    hashed(path)
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_bytes(NEW)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert hashed(path) == (sha256(NEW), True)


def test_a_lists_file_is_read_after_an_edit_and_not_after_a_link(hashed, tmp_path):
    path = tmp_path / "list.csv"
    path.write_bytes(OLD)
    os.utime(path, (0, 0))
    hashed(path, are_linked=True)
    os.link(path, tmp_path / "next.csv")
    assert hashed(tmp_path / "next.csv", are_linked=True) == (sha256(OLD), False)
    path.write_bytes(NEW)
    assert hashed(tmp_path / "next.csv", are_linked=True) == (sha256(NEW), True)
