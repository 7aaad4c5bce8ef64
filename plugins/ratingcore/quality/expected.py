"""The checks that every audit must run. Named here, so that a lost file cannot drop one."""

from ratingcore.quality.check import Check

# These look at the office's files, which all series share.
ON_FILES = (
    "published_files_are_unchanged",
    "every_table_is_known",
    "files_say_what_is_held",
    "register_holds",
)
_OF_EVERY_SERIES = (
    *ON_FILES,
    # dbt_project/tests/
    "every_rated_side_has_one_ledger_row",
    "every_side_has_one_verdict",
    "fees_are_never_zero",
    "ledger_adds_up",
    "lists_follow_each_other",
    "no_game_counts_twice",
    "published_rows_are_unchanged",
    # dbt_project/models/marts/
    "accepted_values_game_verdicts_verdict",
    "accepted_values_players_status",
    "accepted_values_rating_ledger_kind",
    "accepted_values_tournaments_status",
    "not_null_appeals_appeal_id",
    "not_null_fees_fee_id",
    "not_null_games_game_id",
    "not_null_lists_list_id",
    "not_null_live_ratings_member_code",
    "not_null_players_member_code",
    "not_null_rating_history_list_id",
    "not_null_rating_history_member_code",
    "not_null_review_items_item_id",
    "not_null_tournaments_tournament_id",
    "relationships_fees_list_id",
    "relationships_fees_tournament_id",
    "relationships_game_verdicts_member_code",
    "relationships_game_verdicts_tournament_id",
    "relationships_games_list_id",
    "relationships_rating_history_list_id",
    "relationships_rating_history_member_code",
    "relationships_rating_ledger_corrects_list_id",
    "relationships_rating_ledger_list_id",
    "relationships_rating_ledger_member_code",
    "unique_appeals_appeal_id",
    "unique_fees_fee_id",
    "unique_games_game_id",
    "unique_lists_list_id",
    "unique_live_ratings_member_code",
    "unique_players_member_code",
    "unique_rating_history_key",
    "unique_review_items_item_id",
    "unique_tournaments_key",
    # expectations/
    "list_does_not_shrink",
    "mean_rating_holds",
    "most_tournaments_are_in",
    "no_player_leaps",
    "no_tournament_stands_twice",
    "period_has_counted_games",
    "publication_date_has_come",
    "ratings_are_in_range",
)
EXPECTED_CHECKS = (
    *_OF_EVERY_SERIES,
    "first_ratings_are_within_the_rules",
    "k_is_within_the_rules",
    "w_is_within_the_rules",
)
EXPECTED_FIDE_CHECKS = (
    *_OF_EVERY_SERIES,
    "fide_k_is_within_the_rules",
    "fide_points_are_within_the_rules",
    "fide_ratings_are_within_the_rules",
)


def missing_checks(checks: list[Check], regulation: str = "fse") -> list[Check]:
    """A failed integrity check that names those that did not run, or nothing."""
    ran = {check.name for check in checks}
    rows = [
        {"missing": name, "remedy": "install ratingcore again"}
        for name in (EXPECTED_CHECKS if regulation == "fse" else EXPECTED_FIDE_CHECKS)
        if name not in ran
    ]
    description = "Every check of the gate has run."
    return [Check("every_check_has_run", "integrity", description, len(rows), rows)] if rows else []
