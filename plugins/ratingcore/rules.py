"""The settings that a regulation has, with their types and limits. A rulebook gives the values."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Count = Annotated[int, Field(ge=0, le=10_000)]
Positive = Annotated[int, Field(ge=1, le=10_000)]
Years = Annotated[int, Field(ge=0, le=200)]
Amount = Annotated[float, Field(ge=0, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Rules(BaseModel):
    """The values in force for one period. rulebook.toml says what each one means."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    first_rating_games: Positive
    max_performance_gain: Count
    max_performance_loss: Count
    min_first_rating: Count
    inactive_years: Years
    notice_days: Count
    foreign_notice_days: Count
    min_minutes_to_move_60: Count
    min_rated_share: Share
    recognised_software: list[str]
    recognised_lists: list[str]
    reporting_days: Count
    start_list_days: Count
    min_estimate_games: Positive
    max_estimate_passes: Positive
    fee_chf: Amount
    foreign_fee_chf: Amount
    foreign_fee_licensed_free_from: date
    missing_report_k_multiple: Count
    appeal_days: Count
    escalation_days: Count
    curve_scale: Positive
    min_win_gain: Amount
    k_developing: Positive
    k_master: Positive
    k_standard: Positive
    max_developing_peak: Count
    master_peak_above: Count
    junior_age: Years
    newcomer_games: Count
    newcomer_years: Years
    one_off_gain_share: Share
    one_off_gain_ceiling: Count
    one_off_gain_on: date
    suspect_shrink_share: Share
    suspect_mean_move: Amount
    suspect_player_move: Amount
    max_unsettled_share: Share
    suspect_register_changes: Positive
    suspect_register_share: Share


class FideRules(BaseModel):
    """The same for one of FIDE's series. rulebooks/fide.toml says what each one means."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    min_minutes_to_move_60: Count
    max_minutes_to_move_60: Count
    strong_rating: Count
    strong_minutes_to_move_60: Count
    master_rating: Count
    master_minutes_to_move_60: Count
    min_first_control_moves: Count
    notice_days: Count
    top_notice_days: Count
    top_rating: Count
    top_womans_rating: Count
    max_minutes_a_day: Count
    max_rounds_a_day: Count
    max_event_days: Positive
    closing_days: Positive
    month_end_days: Count
    reporting_lists: Positive
    first_rating_games: Positive
    pool_lists: Positive
    min_first_rating: Count
    max_first_rating: Count
    added_draws: Count
    added_draws_against: Count
    min_rating: Count
    inactive_lists: Annotated[int, Field(ge=1, le=1200)]
    takes_standard_rating: bool
    max_difference: Count
    uncapped_rating: Count
    uncapped_from: date
    unrated_gap: Count
    unrated_gap_above: Count
    unrated_gap_from: date
    k_newcomer: Positive
    k_junior: Positive
    k_standard: Positive
    k_master: Positive
    k_games_limit: Positive
    newcomer_games: Count
    junior_age: Years
    junior_peak_below: Count
    expected_score_bounds: Annotated[list[Count], Field(min_length=50, max_length=50)]
    score_differences: Annotated[list[Count], Field(min_length=51, max_length=51)]
    # The office's own, which come from the top of the rulebook. A base class would put them
    # first, and published manifests are hashed with the settings in this order.
    appeal_days: Count
    escalation_days: Count
    suspect_shrink_share: Share
    suspect_mean_move: Amount
    suspect_player_move: Amount
    max_unsettled_share: Share
    suspect_register_changes: Positive
    suspect_register_share: Share


AnyRules = Rules | FideRules


def k_values(rules: AnyRules) -> list[int]:
    """Each K that a player can have."""
    if isinstance(rules, FideRules):
        return sorted({rules.k_master, rules.k_standard, rules.k_junior, rules.k_newcomer})
    return sorted({rules.k_master, rules.k_standard, rules.k_developing})
