models:
  - name: art_6_2_usable_games
    description: >-
      One row is a side that may go into an estimate. With no opponent rating, it does so only once
      the opponent has an estimate.

unit_tests:
  - name: an_unrated_opponent_is_usable_only_in_a_federation_tournament
    model: art_6_2_usable_games
    given:
      - input: ref('art_6_4_facing_sides')
        format: csv
        rows: |
          participant_id,rating,status,kind,opponent_rating,is_played,is_accepted,is_announced_for_player
          1,,,open,1800,true,true,true
          2,,,open,,true,true,true
          3,,,federation,,true,true,true
          4,,,open,1800,false,true,true
          5,,,open,1800,true,false,true
          6,,,foreign,1800,true,true,false
          7,1700,listed,open,1800,true,true,true
          8,1700,unlisted,open,1800,true,true,true
    expect:
      format: csv
      rows: |
        participant_id
        1
        3
        8
