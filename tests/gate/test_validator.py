"""Great Expectations runs in a process of its own, which may die."""

import polars as pl
import pytest

from ratingcore import bundle
from ratingcore.errors import RefusalError
from ratingcore.quality import plausibility
from ratingcore.worker import SharedWorker

LEAP = pl.DataFrame({"member_code": ["A", "B"], "rating_move": [10, 600]})


def failures():
    suite = bundle.EXPECTATIONS / "players.json"
    return [each.rows for each in plausibility.validate(suite, LEAP, {"suspect_player_move": 400})]


def test_one_that_was_ended_while_it_waited_is_started_again():
    with plausibility._validator.taken() as worker:
        worker.process.kill()
    assert failures() == [[{"member_code": "B", "rating_move": 600}]]


def test_one_that_cannot_start_blocks(monkeypatch):
    monkeypatch.setattr(plausibility, "_validator", SharedWorker("no_such_module"))
    with pytest.raises(RefusalError, match="has ended twice"):
        failures()
