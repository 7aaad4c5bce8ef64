models:
  - name: game_sides
    description: One row is one player's side of a game of the period.

unit_tests:
  - name: a_forfeit_or_a_game_marked_unrated_is_not_played
    model: game_sides
    given:
      - input: source('period', 'games')
        format: csv
        rows: |
          game_id,white_id,black_id,result,is_to_be_rated
          1,1,2,1-0,true
          2,1,2,1/2-1/2,true
          3,1,2,0-1,false
          4,1,2,+/-,true
          5,1,2,-/-,true
          6,1,1,1-0,true
    expect:
      format: csv
      rows: |
        game_id,participant_id,opponent_id,half_points,is_played
        1,1,2,2,true
        1,2,1,0,true
        2,1,2,1,true
        2,2,1,1,true
        3,1,2,0,false
        3,2,1,2,false
        4,1,2,,false
        4,2,1,,false
        5,1,2,,false
        5,2,1,,false
