models:
  - name: fide_8_side_verdicts
    description: >-
      One row is a member's side of a game of the period, with its verdict and the ratings that it
      counts with.

unit_tests:
  - name: the_higher_rating_decides_how_long_a_game_must_be
    model: fide_8_side_verdicts
    given:
      - &rulebook
        input: source('period', 'rulebook')
        format: csv
        rows: |
          master_rating,master_minutes_to_move_60,strong_rating,strong_minutes_to_move_60,unrated_gap,unrated_gap_above,unrated_gap_from
          2400,240,1800,180,600,2600,2024-12-01
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,member_code,start_date,minutes_to_move_60
          179,open,,2025-01-11,179
          180,open,,2025-01-11,180
          239,open,,2025-01-11,239
          240,open,,2025-01-11,240
      - input: source('period', 'verdicts')
        format: csv
        rows: |
          tournament_id,status
          179,accepted
          180,accepted
          239,accepted
          240,accepted
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating,own_rating
          1,179,A,1799,1799
          101,179,,1799,
          2,179,B,1799,1799
          102,179,,1800,
          3,180,C,1800,1800
          103,180,,2399,
          4,239,D,2400,2400
          104,239,,1900,
          5,240,E,2400,2400
          105,240,,1900,
      - &game_sides
        input: ref('game_sides')
        format: csv
        rows: |
          game_id,participant_id,opponent_id,is_played,half_points
          1,1,101,true,1
          2,2,102,true,1
          3,3,103,true,1
          4,4,104,true,1
          5,5,105,true,1
      - input: ref('fide_6_2_games_after_a_won_match')
        rows: []
      - input: ref('fide_7_1_4_pools')
        rows: []
    expect:
      format: csv
      rows: |
        game_id,verdict
        1,rated
        2,too_fast_for_rating
        3,rated
        4,too_fast_for_rating
        5,rated

  - name: a_gap_of_600_below_a_player_above_2600_is_not_rated
    model: fide_8_side_verdicts
    given:
      - *rulebook
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,member_code,start_date,minutes_to_move_60
          before,open,,2024-11-30,240
          since,open,,2024-12-01,240
      - input: source('period', 'verdicts')
        format: csv
        rows: |
          tournament_id,status
          before,accepted
          since,accepted
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating,own_rating
          1,since,A,2601,2601
          101,since,,2001,
          2,since,B,2001,2001
          102,since,,2601,
          3,since,C,2601,2601
          103,since,,2002,
          4,since,D,2600,2600
          104,since,,2000,
          5,before,E,2601,2601
          105,before,,2001,
      - *game_sides
      - input: ref('fide_6_2_games_after_a_won_match')
        rows: []
      - input: ref('fide_7_1_4_pools')
        rows: []
    expect:
      format: csv
      rows: |
        game_id,verdict
        1,gap_too_wide
        2,gap_too_wide
        3,rated
        4,rated
        5,rated

  - name: only_a_played_game_against_a_rated_opponent_counts
    model: fide_8_side_verdicts
    given:
      - *rulebook
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,member_code,start_date,minutes_to_move_60
          open,open,,2025-01-11,240
          rejected,open,,2025-01-11,240
          trip,foreign,C,2025-01-11,240
      - input: source('period', 'verdicts')
        format: csv
        rows: |
          tournament_id,status
          open,accepted
          rejected,rejected
          trip,accepted
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating,own_rating
          1,rejected,A,1500,1500
          101,rejected,,1500,
          2,open,B,1500,1500
          102,open,,1500,
          3,trip,C,1500,1500
          103,trip,,1500,
          4,trip,D,1500,1500
          104,trip,,1500,
          5,open,E,1500,1500
          105,open,,1500,
          6,open,F,1500,1500
          106,open,,,
      - input: ref('game_sides')
        format: csv
        rows: |
          game_id,participant_id,opponent_id,is_played,half_points
          1,1,101,true,1
          2,2,102,false,2
          3,3,103,true,1
          4,4,104,true,1
          5,5,105,true,1
          6,6,106,true,1
      - input: ref('fide_6_2_games_after_a_won_match')
        format: csv
        rows: |
          game_id
          5
      - input: ref('fide_7_1_4_pools')
        rows: []
    expect:
      format: csv
      rows: |
        game_id,verdict
        1,tournament_not_accepted
        2,forfeit
        3,rated
        4,not_announced_for_player
        5,match_already_won
        6,opponent_unrated

  - name: a_first_event_without_points_is_left_out
    model: fide_8_side_verdicts
    given:
      - *rulebook
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,member_code,start_date,minutes_to_move_60
          first,open,,2025-01-04,240
          second,open,,2025-01-11,240
      - input: source('period', 'verdicts')
        format: csv
        rows: |
          tournament_id,status
          first,accepted
          second,accepted
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating,own_rating
          1,first,A,,
          101,first,,1500,
          2,second,A,,
          102,second,,1500,
          3,first,B,,
          103,first,,1500,
          4,first,played_before,,
          104,first,,1500,
      - input: ref('game_sides')
        format: csv
        rows: |
          game_id,participant_id,opponent_id,is_played,half_points
          1,1,101,true,0
          2,2,102,true,0
          3,3,103,true,1
          4,4,104,true,0
      - input: ref('fide_6_2_games_after_a_won_match')
        rows: []
      - input: ref('fide_7_1_4_pools')
        format: csv
        rows: |
          member_code
          played_before
    expect:
      format: csv
      rows: |
        game_id,verdict
        1,first_event_without_points
        2,qualifying
        3,qualifying
        4,qualifying
