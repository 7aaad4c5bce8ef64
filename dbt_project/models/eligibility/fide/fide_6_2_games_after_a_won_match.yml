models:
  - name: fide_6_2_games_after_a_won_match
    description: >-
      One row is a game of a match that a player had already won.

unit_tests:
  - name: a_match_is_won_with_over_half_of_its_points
    model: fide_6_2_games_after_a_won_match
    given:
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,system,rounds,is_waived
          of_four,match,4,false
          waived,match,1,true
          open,swiss,1,false
          as_reported,match,,false
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id
          1,of_four
          2,waived
          3,open
          4,as_reported
      - input: ref('game_sides')
        format: csv
        rows: |
          game_id,participant_id,round,half_points
          11,1,1,2
          12,1,2,2
          13,1,3,1
          14,1,4,0
          21,2,1,2
          22,2,2,2
          31,3,1,2
          32,3,2,2
          41,4,1,2
          42,4,2,2
          43,4,3,0
    expect:
      format: csv
      rows: |
        game_id
        14
        43
