"""An office that sends, sends again, decides, revokes and publishes in any order."""

from datetime import timedelta
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ratingcore.lists import RatingList
from ratingcore.publish.reading import published_tables
from tests.machine import IS_THOROUGH
from tests.office import Office

RATINGS = {"A": 1800, "B": 1650, "C": 2250, "D": 1500}
PAIRS = ("A B", "C D", "A C", "B D")
RESULTS = st.lists(st.sampled_from(["1-0", "0-1", "1/2-1/2", "+/-"]), min_size=4, max_size=4)
PICK = st.integers(0, 100)

UNEXPLAINED = """
    select list_id, member_code from lists cross join players
    left join rating_history as history using (list_id, member_code)
    where coalesce(rating, 0) != (
        select coalesce(sum(points), 0) from rating_ledger as ledger
        where ledger.member_code = players.member_code and ledger.list_id <= lists.list_id
    )
"""
COUNTED_TWICE = """
    select tournament_id, round, member_code from game_verdicts group by all having count(*) > 1
"""
NOT_UNDONE = """
    select member_code, sum(points) from rating_ledger
    where kind in ('correction', 'adjustment', 'deduction') group by all having sum(points) != 0
    union all
    select billed_to, sum(amount_chf) from fees where corrects_list_id is not null
    group by all having sum(amount_chf) != 0
"""


class Administrator(RuleBasedStateMachine):
    """Tournaments come with their first results, which the end of each story restores."""

    def __init__(self, office):
        super().__init__()
        self.office, self.latest, self.ids = office, RatingList(2024, 1), count()
        self.first_results, self.unpublished, self.in_force = {}, [], []
        self.frozen = None

    @initialize(results=RESULTS)
    def open_the_office(self, results):
        self.office.open_with(**RATINGS)
        self.send(results, "tournament", is_late=False)
        self.publish()

    @rule(results=RESULTS, rated_by=st.sampled_from(["tournament", "round"]), is_late=st.booleans())
    def send(self, results, rated_by, is_late):
        name = f"T{next(self.ids)}"
        day = RatingList(2024, 3).period_start if is_late else self.latest.shifted(1).period_start
        self.office.announce(name, start_date=day, end_date=day + timedelta(3), rated_by=rated_by)
        self._report(name, results)
        self.unpublished.append((name, results))

    @rule(pick=PICK, results=RESULTS)
    def send_again(self, pick, results):
        self._report(self._published(pick), results)

    @rule(pick=PICK, action=st.sampled_from(["exclude", "accept"]))
    def decide_on_a_tournament(self, pick, action):
        self._decide(action, tournament_id=self._published(pick))

    @rule(code=st.sampled_from(list(RATINGS)), action=st.sampled_from(["deduct", "adjust"]))
    def decide_on_a_player(self, code, action):
        self._decide(action, member_code=code, value=7.5)

    @precondition(lambda self: self.in_force)
    @rule(pick=PICK)
    def revoke(self, pick):
        revoked = self.in_force.pop(pick % len(self.in_force))
        self.office.decide(f"R{revoked}", "revoke", value=revoked)
        self.office.load()

    @rule()
    def publish(self):
        before, self.latest = self.latest, self.latest.shifted(1)
        self.office.publish(self.latest.id)
        assert self.frozen in (None, self.office.frozen_rows(before.id))
        self.frozen = self.office.frozen_rows()
        self.first_results.update(self.unpublished)
        self.unpublished = []

    @invariant()
    def what_is_published_stands_and_adds_up(self):
        with published_tables(self.office.home):
            assert self.office.frozen_rows() == self.frozen
            assert self.office.rows(UNEXPLAINED) == []
            assert self.office.rows(COUNTED_TWICE) == []

    def teardown(self):
        if self.frozen is None:
            return
        self.publish()
        for name, results in self.first_results.items():
            self._report(name, results)
        while self.in_force:
            self.revoke(0)
        self.publish()
        self.what_is_published_stands_and_adds_up()
        assert self.office.rows(NOT_UNDONE) == []

    def _published(self, pick):
        return list(self.first_results)[pick % len(self.first_results)]

    def _report(self, name, results):
        self.office.report(*map(" ".join, zip(PAIRS, results, strict=True)), tournament_id=name)
        self.office.load()

    def _decide(self, action, **columns):
        self.in_force.append(f"D{next(self.ids)}")
        self.office.decide(self.in_force[-1], action, **columns)
        self.office.load()


@pytest.mark.usefixtures("office")
def test_nothing_published_changes_and_undoing_books_zero(tmp_path_factory, monkeypatch):
    run_state_machine_as_test(
        lambda: Administrator(Office(tmp_path_factory.mktemp("home"), monkeypatch)),
        settings=settings(
            max_examples=10 if IS_THOROUGH else 2,
            stateful_step_count=14 if IS_THOROUGH else 8,
            phases=[Phase.generate],
        ),
    )
