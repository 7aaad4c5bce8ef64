models:
  - name: art_6_4_facing_sides
    description: >-
      One row is a side with both players' recognised ratings and its tournament's verdict.

unit_tests:
  - name: a_foreign_tournament_is_only_for_the_member_who_announced_it
    model: art_6_4_facing_sides
    given:
      - input: ref('game_sides')
        format: csv
        rows: |
          participant_id,opponent_id
          1,2
          2,1
          3,1
          4,4
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating
          1,abroad,A,1800
          2,abroad,B,1700
          3,abroad,,1600
          4,home,B,1700
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,member_code
          abroad,foreign,A
          home,open,
      - input: source('period', 'verdicts')
        format: csv
        rows: |
          tournament_id,status
          abroad,accepted
          home,rejected
    expect:
      format: csv
      rows: |
        participant_id,opponent_rating,is_accepted,is_announced_for_player
        1,1700,true,true
        2,1800,true,false
        3,1800,true,false
        4,1700,false,true
