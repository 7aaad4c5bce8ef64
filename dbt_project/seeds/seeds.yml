# Written by `make seeds`, as are the seeds.
seeds:
- name: seed_raw_loads
  config:
    column_types: {load_id: integer, loaded_on: date, format_version: integer, is_from_elsewhere: boolean}
- name: seed_raw_receipts
  config:
    column_types: {load_id: integer, receipt_id: varchar, sent_by: varchar}
- name: seed_raw_paths
  config:
    column_types: {load_id: integer, path: varchar, sha256: varchar, saved_at: bigint}
- name: seed_raw_files
  config:
    column_types: {file_id: integer, load_id: integer, path: varchar, sha256: varchar, kind: varchar,
      format: varchar, is_refused: boolean, software: varchar, given_columns: 'varchar[]', minutes_to_move_60: integer,
      system: varchar, arbiter: varchar, city: varchar, federation: varchar, title: varchar,
      start_date: date, shape: varchar, has_colours: boolean, adds_rounds: boolean}
- name: seed_raw_problems
  config:
    column_types: {file_id: integer, severity: varchar, line: integer, cause: varchar, remedy: varchar}
- name: seed_raw_members
  config:
    column_types: {file_id: integer, line: integer, member_code: varchar, last_name: varchar,
      first_name: varchar, birth_date: date, sex: varchar, club: varchar, fide_id: bigint, licensed: boolean,
      member_from: date, member_until: date}
- name: seed_raw_opening
  config:
    column_types: {file_id: integer, line: integer, list_id: varchar, member_code: varchar,
      rating: integer, peak: integer, games: integer, listed_since: date, last_game: date, status: varchar,
      qualifying_games: integer, qualifying_score: double, qualifying_opponent_sum: integer,
      series: varchar, k: integer}
- name: seed_raw_foreign_ratings
  config:
    column_types: {file_id: integer, line: integer, member_code: varchar, fide_id: bigint, source: varchar,
      rating: integer, valid_from: date}
- name: seed_raw_tournaments
  config:
    column_types: {file_id: integer, line: integer, tournament_id: varchar, name: varchar, start_date: date,
      end_date: date, announced_on: date, time_control: varchar, kind: varchar, system: varchar,
      software: varchar, fide_rules: boolean, minutes_to_move_60: integer, reported_on: date,
      director: varchar, member_code: varchar, rated_by: varchar, results_file: varchar, rounds: integer,
      arbiter: varchar, city: varchar}
- name: seed_raw_decisions
  config:
    column_types: {file_id: integer, line: integer, decision_id: varchar, decided_on: date,
      action: varchar, member_code: varchar, tournament_id: varchar, value: varchar, reason: varchar,
      series: varchar}
- name: seed_raw_appeals
  config:
    column_types: {file_id: integer, line: integer, appeal_id: varchar, member_code: varchar,
      list_id: varchar, filed_on: date, decided_on: date, outcome: varchar, escalated_on: date,
      final_outcome: varchar, series: varchar}
- name: seed_raw_reports
  config:
    column_types: {report_id: integer, file_id: integer, tournament_id: varchar, games: integer,
      first_day: date}
- name: seed_raw_entrants
  config:
    column_types: {entrant_id: bigint, report_id: integer, first_round: integer, number: integer,
      code: varchar, name: varchar, fide_id: bigint, birth_year: integer, fide_rating: integer,
      national_rating: integer}
- name: seed_raw_games
  config:
    column_types: {row_id: bigint, report_id: integer, round: integer, match: varchar, played_on: date,
      date_readings: 'date[]', white_entrant_id: bigint, black_entrant_id: bigint, result: varchar,
      is_to_be_rated: boolean}
- name: seed_raw_fide_lists
  config:
    column_types: {file_id: integer, source: varchar, valid_from: date, is_single: boolean}
- name: seed_raw_fide_players
  config:
    column_types: {file_id: integer, fide_id: bigint, name: varchar, federation: varchar, sex: varchar,
      birth_year: integer, title: varchar, is_inactive: boolean, fide_rating: integer, fide_k: integer,
      fide_games: integer, fide_rapid_rating: integer, fide_rapid_k: integer, fide_rapid_games: integer,
      fide_blitz_rating: integer, fide_blitz_k: integer, fide_blitz_games: integer}
- name: seed_working_run
  config:
    column_types: {run_id: varchar, today: date, loaded_through: integer, parent_id: varchar,
      published_through: varchar, first_rated_list_id: varchar, rated_through: varchar, rulebook: varchar,
      is_preview: boolean, format_version: integer, series: varchar, omits_suppressed: boolean,
      regulation: varchar, official_source: varchar, first_series: varchar, first_regulation: varchar,
      opening_list_id: varchar, carry_over_list_id: varchar, last_list_id: varchar}
- name: seed_working_rulebooks
  config:
    column_types: {valid_from: date, min_minutes_to_move_60: integer, max_minutes_to_move_60: integer,
      strong_rating: integer, strong_minutes_to_move_60: integer, master_rating: integer, master_minutes_to_move_60: integer,
      min_first_control_moves: integer, notice_days: integer, top_notice_days: integer, top_rating: integer,
      top_womans_rating: integer, max_minutes_a_day: integer, max_rounds_a_day: integer, max_event_days: integer,
      closing_days: integer, month_end_days: integer, reporting_lists: integer, first_rating_games: integer,
      pool_lists: integer, min_first_rating: integer, max_first_rating: integer, added_draws: integer,
      added_draws_against: integer, min_rating: integer, inactive_lists: integer, takes_standard_rating: boolean,
      max_difference: integer, uncapped_rating: integer, uncapped_from: date, unrated_gap: integer,
      unrated_gap_above: integer, unrated_gap_from: date, k_newcomer: integer, k_junior: integer,
      k_standard: integer, k_master: integer, k_games_limit: integer, newcomer_games: integer,
      junior_age: integer, junior_peak_below: integer, expected_score_bounds: 'bigint[]', score_differences: 'bigint[]',
      appeal_days: integer, escalation_days: integer, suspect_shrink_share: double, suspect_mean_move: double,
      suspect_player_move: double, max_unsettled_share: double, suspect_register_changes: integer,
      suspect_register_share: double, max_performance_gain: integer, max_performance_loss: integer,
      inactive_years: integer, foreign_notice_days: integer, min_rated_share: double, recognised_software: 'varchar[]',
      recognised_lists: 'varchar[]', reporting_days: integer, start_list_days: integer, min_estimate_games: integer,
      max_estimate_passes: integer, fee_chf: double, foreign_fee_chf: double, foreign_fee_licensed_free_from: date,
      missing_report_k_multiple: integer, curve_scale: integer, min_win_gain: double, k_developing: integer,
      max_developing_peak: integer, master_peak_above: integer, newcomer_years: integer, one_off_gain_share: double,
      one_off_gain_ceiling: integer, one_off_gain_on: date}
- name: seed_working_lists
  config:
    column_types: {list_id: varchar, label: varchar, publication_date: date, published_on: date,
      period_start: date, period_end: date}
- name: seed_working_report_verdicts
  config:
    column_types: {report_id: bigint, waits_because: varchar, is_outdated: boolean, is_correction: boolean}
- name: seed_working_replaced_games
  config:
    column_types: {row_id: bigint}
- name: seed_working_current_reports
  config:
    column_types: {report_id: bigint, rival_id: bigint, is_rival_newer: boolean}
- name: seed_working_latin_names
  config:
    column_types: {name: varchar, latin: varchar}
- name: seed_working_time_controls
  config:
    column_types: {time_control: varchar, first_control_moves: integer}
- name: seed_working_other_ratings
  config:
    column_types: {series: varchar, list_id: varchar, member_code: varchar, rating: integer}
- name: seed_working_second_thoughts
  config:
    column_types: {item_id: varchar, kind: varchar, member_code: varchar, tournament_id: varchar,
      subject: varchar, message: varchar, stops_list: boolean, stops_preview: boolean}
- name: seed_working_games
  config:
    column_types: {list_id: varchar, game_id: bigint, tournament_id: varchar, report_id: bigint,
      round: integer, match: varchar, played_on: date, is_dated_outside: boolean, white_entrant_id: bigint,
      black_entrant_id: bigint, result: varchar, is_to_be_rated: boolean}
- name: seed_working_tournaments
  config:
    column_types: {list_id: varchar, tournament_id: varchar, kind: varchar, system: varchar,
      software: varchar, fide_rules: boolean, minutes_to_move_60: integer, start_date: date,
      end_date: date, announced_on: date, director: varchar, member_code: varchar, rated_by: varchar,
      ruling: varchar, decision_ids: 'varchar[]', report_ids: 'bigint[]', is_licensed: boolean,
      rounds: integer, first_control_moves: integer, waiver_id: varchar}
- name: seed_working_pending
  config:
    column_types: {tournament_id: varchar, status: varchar, reason: varchar, due_list_id: varchar,
      announced_list_id: varchar}
- name: seed_working_live_ratings
  config:
    column_types: {list_id: varchar, member_code: varchar, rating: integer, games: integer}
- name: seed_working_notices
  config:
    column_types: {kind: varchar, member_code: varchar, tournament_id: varchar, subject: varchar,
      message: varchar}
- name: seed_period_rulebook
  config:
    column_types: {list_id: varchar, period_start: date, publication_date: date, min_minutes_to_move_60: integer,
      max_minutes_to_move_60: integer, strong_rating: integer, strong_minutes_to_move_60: integer,
      master_rating: integer, master_minutes_to_move_60: integer, min_first_control_moves: integer,
      notice_days: integer, top_notice_days: integer, top_rating: integer, top_womans_rating: integer,
      max_minutes_a_day: integer, max_rounds_a_day: integer, max_event_days: integer, closing_days: integer,
      month_end_days: integer, reporting_lists: integer, first_rating_games: integer, pool_lists: integer,
      min_first_rating: integer, max_first_rating: integer, added_draws: integer, added_draws_against: integer,
      min_rating: integer, inactive_lists: integer, takes_standard_rating: boolean, max_difference: integer,
      uncapped_rating: integer, uncapped_from: date, unrated_gap: integer, unrated_gap_above: integer,
      unrated_gap_from: date, k_newcomer: integer, k_junior: integer, k_standard: integer, k_master: integer,
      k_games_limit: integer, newcomer_games: integer, junior_age: integer, junior_peak_below: integer,
      expected_score_bounds: 'bigint[]', score_differences: 'bigint[]', appeal_days: integer,
      escalation_days: integer, suspect_shrink_share: double, suspect_mean_move: double, suspect_player_move: double,
      max_unsettled_share: double, suspect_register_changes: integer, suspect_register_share: double,
      max_performance_gain: integer, max_performance_loss: integer, inactive_years: integer,
      foreign_notice_days: integer, min_rated_share: double, recognised_software: 'varchar[]',
      recognised_lists: 'varchar[]', reporting_days: integer, start_list_days: integer, min_estimate_games: integer,
      max_estimate_passes: integer, fee_chf: double, foreign_fee_chf: double, foreign_fee_licensed_free_from: date,
      missing_report_k_multiple: integer, curve_scale: integer, min_win_gain: double, k_developing: integer,
      max_developing_peak: integer, master_peak_above: integer, newcomer_years: integer, one_off_gain_share: double,
      one_off_gain_ceiling: integer, one_off_gain_on: date}
- name: seed_period_tournaments
  config:
    column_types: {tournament_id: varchar, kind: varchar, system: varchar, software: varchar,
      fide_rules: boolean, minutes_to_move_60: integer, start_date: date, announced_on: date,
      member_code: varchar, ruling: varchar, end_date: date, days_announced_ahead: integer,
      first_control_moves: integer, rounds: integer, is_waived: boolean}
- name: seed_period_kept_codes
  config:
    column_types: {member_code: varchar, merged_into: varchar}
- name: seed_period_entrants
  config:
    column_types: {entrant_id: bigint, tournament_id: varchar, first_round: integer, stated_fide_rating: integer,
      stated_national_rating: integer, participant_id: bigint, rating_holder: varchar, member_code: varchar}
- name: seed_period_participants
  config:
    column_types: {participant_id: bigint, tournament_id: varchar, member_code: varchar, rating_holder: varchar,
      stated_fide_rating: integer, stated_national_rating: integer, decided_estimate: integer}
- name: seed_period_games
  config:
    column_types: {game_id: bigint, round: integer, played_on: date, white_id: bigint, black_id: bigint,
      result: varchar, is_to_be_rated: boolean}
- name: seed_period_foreign_ratings
  config:
    column_types: {rating_holder: varchar, source: varchar, rating: integer, valid_from: date,
      valid_until: date}
- name: seed_period_opening
  config:
    column_types: {member_code: varchar, status: varchar, rating: integer, k: integer}
- name: seed_period_ratings
  config:
    column_types: {participant_id: bigint, tournament_id: varchar, member_code: varchar, status: varchar,
      rating: integer, rating_source: varchar, own_rating: integer, k: integer, is_woman: boolean}
- name: seed_period_verdicts
  config:
    column_types: {tournament_id: varchar, participants: integer, rated_participants: integer,
      failed_tests: 'varchar[]', status: varchar, reason: varchar}
- name: seed_period_estimates
  config:
    column_types: {participant_id: bigint, estimate: integer}
- name: seed_period_counted
  config:
    column_types: {tournament_id: varchar, games: integer}
- name: seed_sealed_periods
  config:
    column_types: {list_id: varchar, period_id: varchar, is_opening: boolean, loaded_through: integer,
      rules: json}
- name: seed_sealed_standings
  config:
    column_types: {list_id: varchar, member_code: varchar, status: varchar, rating: integer,
      peak: integer, games: integer, listed_since: date, last_game: date, may_be_newcomer: boolean,
      qualifying_games: integer, qualifying_half_points: integer, qualifying_opponent_sum: integer,
      merged_into: varchar, previous_rating: integer, period_games: integer, k: integer, k_reason: varchar,
      opening_status: varchar, opening_rating: integer, opening_qualifying_games: integer, opening_qualifying_half_points: integer,
      opening_qualifying_opponent_sum: integer, opening_k: integer, k_shown: integer, is_inactive: boolean}
- name: seed_sealed_tournaments
  config:
    column_types: {list_id: varchar, period_id: varchar, tournament_id: varchar, kind: varchar,
      system: varchar, software: varchar, fide_rules: boolean, minutes_to_move_60: integer,
      start_date: date, end_date: date, announced_on: date, director: varchar, member_code: varchar,
      rated_by: varchar, ruling: varchar, decision_ids: 'varchar[]', report_ids: 'bigint[]',
      is_licensed: boolean, participants: integer, rated_participants: integer, failed_tests: 'varchar[]',
      status: varchar, reason: varchar, games: integer, counted_games: integer, rounds: integer,
      first_control_moves: integer, waiver_id: varchar}
- name: seed_sealed_entrants
  config:
    column_types: {list_id: varchar, period_id: varchar, entrant_id: bigint, tournament_id: varchar,
      member_code: varchar, rating_holder: varchar, rating: integer, rating_source: varchar}
- name: seed_sealed_games
  config:
    column_types: {list_id: varchar, period_id: varchar, game_id: bigint, tournament_id: varchar,
      round: integer, match: varchar, played_on: date, white_entrant_id: bigint, black_entrant_id: bigint,
      result: varchar, is_to_be_rated: boolean}
- name: seed_sealed_sides
  config:
    column_types: {list_id: varchar, period_id: varchar, game_id: bigint, tournament_id: varchar,
      round: integer, played_on: date, member_code: varchar, verdict: varchar, half_points: tinyint,
      opponent_rating: integer, opponent_rating_source: varchar, k: integer, expected: double,
      hundredths: integer, is_minimum_gain: boolean, own_rating: integer}
- name: seed_sealed_bookings
  config:
    column_types: {list_id: varchar, member_code: varchar, kind: varchar, hundredths: integer,
      article: varchar, tournament_id: varchar, corrects_list_id: varchar, decision_id: varchar}
- name: seed_sealed_fees
  config:
    column_types: {list_id: varchar, period_id: varchar, tournament_id: varchar, billed_to: varchar,
      player_games: integer, centimes: integer}
- name: seed_sealed_fines
  config:
    column_types: {list_id: varchar, decision_id: varchar, tournament_id: varchar, billed_to: varchar,
      centimes: integer}
- name: seed_sealed_decisions
  config:
    column_types: {list_id: varchar, decision_id: varchar, lapsed_because: varchar, rating_before: integer,
      peak_before: integer, points: double}
- name: seed_sealed_penalties
  config:
    column_types: {list_id: varchar, tournament_id: varchar, member_code: varchar, penalty: integer}
- name: seed_sealed_faults
  config:
    column_types: {list_id: varchar, period_id: varchar, kind: varchar, member_code: varchar,
      tournament_id: varchar, round: integer, games: integer}
- name: seed_sealed_second_thoughts
  config:
    column_types: {list_id: varchar, item_id: varchar}
- name: seed_sealed_notices
  config:
    column_types: {list_id: varchar, kind: varchar, member_code: varchar, tournament_id: varchar,
      subject: varchar, message: varchar}
