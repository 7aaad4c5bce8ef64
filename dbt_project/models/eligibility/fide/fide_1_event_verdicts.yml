models:
  - name: fide_1_event_verdicts
    description: >-
      One row is a tournament of the period, accepted or rejected, with every test that it fails.

unit_tests:
  - name: a_clock_belongs_to_one_series_and_no_decision_moves_it
    model: fide_1_event_verdicts
    given:
      - &rulebook
        input: source('period', 'rulebook')
        format: csv
        rows: |
          publication_date,min_minutes_to_move_60,max_minutes_to_move_60,min_first_control_moves,notice_days,top_notice_days,top_rating,top_womans_rating,reporting_lists
          2025-06-01,21,119,30,3,30,2700,2500,3
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,minutes_to_move_60,first_control_moves,ruling
          20,20,,
          21,21,,
          119,119,,
          120,120,,
          120_accepted,120,,accept
          30_moves,60,30,
          29_moves,60,29,
          excluded,60,,exclude
      - input: source('period', 'ratings')
        rows: []
      - input: ref('game_sides')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,reason
        20,other_rate_of_play
        21,
        119,
        120,other_rate_of_play
        120_accepted,other_rate_of_play
        30_moves,
        29_moves,first_control_too_short
        excluded,excluded

  - name: notice_is_three_days_and_thirty_with_a_top_player
    model: fide_1_event_verdicts
    given:
      - *rulebook
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,minutes_to_move_60,days_announced_ahead,ruling
          three,open,60,3,
          two,open,60,2,
          two_accepted,open,60,2,accept
          abroad,foreign,60,0,
          2700,open,60,29,
          2701,open,60,29,
          2701_in_time,open,60,30,
          woman_2500,open,60,29,
          woman_2501,open,60,29,
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,rating,is_woman
          1,2700,2700,false
          2,2701,2701,false
          3,2701_in_time,2701,false
          4,woman_2500,2500,true
          5,woman_2501,2501,true
      - input: ref('game_sides')
        format: csv
        rows: |
          participant_id,is_played
          1,true
          2,true
          3,true
          4,true
          5,true
    expect:
      format: csv
      rows: |
        tournament_id,reason
        three,
        two,announced_late
        two_accepted,
        abroad,
        2700,
        2701,announced_late
        2701_in_time,
        woman_2500,
        woman_2501,announced_late

  - name: a_match_needs_two_ratings_and_results_must_reach_the_third_list
    model: fide_1_event_verdicts
    given:
      - *rulebook
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,system,minutes_to_move_60,fide_rules,end_date
          rated,match,60,true,2025-05-10
          unrated,match,60,true,2025-05-10
          open,swiss,60,true,2025-05-10
          march,swiss,60,true,2025-03-01
          february,swiss,60,true,2025-02-28
          other_laws,swiss,60,false,2025-05-10
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,rating
          1,rated,1500
          2,unrated,
          3,open,
      - input: ref('game_sides')
        format: csv
        rows: |
          participant_id,is_played
          1,true
          2,true
          3,true
    expect:
      format: csv
      rows: |
        tournament_id,reason
        rated,
        unrated,match_with_unrated
        open,
        march,
        february,reported_too_late
        other_laws,not_fide_rules
