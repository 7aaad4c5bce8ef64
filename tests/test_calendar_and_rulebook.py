from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratingcore.errors import RefusalError
from ratingcore.lists import RatingList
from ratingcore.rulebook import laid_over, parse_rulebook


@given(st.dates(date(1990, 1, 1), date(2100, 1, 1)))
def test_every_day_lies_in_one_period_whose_list_comes_on_a_second_saturday(day):
    holding = RatingList.holding(day)
    assert holding.period_start <= day <= holding.period_end
    assert (holding.shifted(1).period_start - holding.period_end).days == 1
    due = holding.publication_date
    assert (due.strftime("%A"), (due.day - 1) // 7, due.month % 2) == ("Saturday", 1, 1)


def test_a_label_counts_the_periods_of_the_year():
    assert [RatingList.parse(each).label for each in ("2025-03", "2026-01")] == ["1/2025", "6/2025"]


@pytest.mark.parametrize(
    ("real_day", "counted_from"),
    [("2025-03-05", "2025-03-08"), ("2025-05-09", "2025-05-09"), ("2025-05-10", "2025-03-08")],
)
def test_a_late_list_counts_from_its_real_day_until_the_next_is_due(real_day, counted_from):
    assert str(RatingList(2025, 3).published_on(date.fromisoformat(real_day))) == counted_from


def fees(text):
    days = (date(2019, 12, 31), date(2020, 1, 1), date(2022, 1, 1))
    return [parse_rulebook(text).on(day).fee_chf for day in days]


def test_a_dated_value_holds_from_its_day_and_a_further_rulebook_has_the_last_word():
    own = "[from.2022-01-01]\nfee_chf = 3\n[from.2020-01-01]\nfee_chf = 2"
    assert fees(own) == [1, 2, 3]
    assert fees(laid_over(own, "notice_days = 3")) == [1, 2, 3]
    assert fees(laid_over(own, "[from.2020-01-01]\nfee_chf = 5")) == [1, 5, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fee = 2", "Did you mean fee_chf"),
        ("k_master = 0", "k_master"),
        ("k_master 16", "line 1"),
        ("[from.tomorrow]", "tomorrow"),
    ],
)
def test_a_wrong_rulebook_names_the_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_rulebook(text)
