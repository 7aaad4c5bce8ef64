models:
  - name: art_4_2_returning_members
    description: One row is a struck member who is listed again because they played.

unit_tests:
  - name: only_a_played_game_in_an_accepted_tournament_brings_a_struck_member_back
    model: art_4_2_returning_members
    given:
      - input: ref('art_6_4_facing_sides')
        format: csv
        rows: |
          member_code,status,is_played,is_accepted,is_announced_for_player
          back,struck,true,true,true
          back,struck,true,true,true
          forfeited,struck,false,true,true
          rejected,struck,true,false,true
          abroad_unannounced,struck,true,true,false
          listed,listed,true,true,true
          never_listed,unlisted,true,true,true
    expect:
      format: csv
      rows: |
        member_code
        back
