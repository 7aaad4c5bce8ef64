models:
  - name: pairing_faults
    description: One row is a participant who plays themselves, or twice, in one round.

unit_tests:
  - name: a_double_round_is_in_order_and_any_other_repeat_is_not
    model: pairing_faults
    given:
      - input: ref('game_sides')
        format: csv
        rows: |
          participant_id,opponent_id,round,is_white,is_played
          1,9,1,true,true
          1,9,1,false,true
          2,8,1,true,true
          2,9,1,false,true
          3,8,0,true,true
          3,9,0,true,true
          4,8,1,true,false
          4,9,1,true,true
      - input: source('period', 'games')
        format: csv
        rows: |
          white_id,black_id,round
          5,5,2
          1,9,1
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,member_code
          1,double_round
          2,twice
          3,no_rounds
          4,after_forfeit
          5,alone
    expect:
      format: csv
      rows: |
        kind,member_code,round
        plays_twice,twice,1
        plays_self,alone,2
