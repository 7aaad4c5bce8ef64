models:
  - name: art_6_3_side_verdicts
    description: One row is a member's side of a game, with its verdict.

unit_tests:
  - name: the_first_verdict_that_fits_holds_and_a_guest_has_none
    model: art_6_3_side_verdicts
    given:
      - input: source('period', 'estimates')
        format: csv
        rows: |
          participant_id,estimate
          9,1500
      - input: ref('art_6_4_facing_sides')
        format: csv
        rows: |
          member_code,status,kind,opponent_id,opponent_rating,opponent_rating_source,is_accepted,is_played,is_announced_for_player
          A,listed,foreign,1,1800,fse,false,false,false
          B,listed,foreign,1,1800,fse,true,false,false
          C,listed,foreign,1,1800,fse,true,true,false
          D,listed,foreign,1,1800,fse,true,true,true
          ,,open,1,1800,fse,true,true,true
    expect:
      format: csv
      rows: |
        member_code,verdict,opponent_rating
        A,tournament_not_accepted,
        B,forfeit,
        C,not_announced_for_player,
        D,rated,1800

  - name: a_listed_member_is_rated_against_an_estimate_except_abroad
    model: art_6_3_side_verdicts
    given:
      - input: source('period', 'estimates')
        format: csv
        rows: |
          participant_id,estimate
          9,1500
      - input: ref('art_6_4_facing_sides')
        format: csv
        rows: |
          member_code,status,kind,opponent_id,opponent_rating,opponent_rating_source,is_accepted,is_played,is_announced_for_player
          at_home,listed,open,9,,,true,true,true
          abroad,listed,foreign,9,,,true,true,true
          no_estimate,listed,open,1,,,true,true,true
          recognised,listed,open,9,1800,fide,true,true,true
    expect:
      format: csv
      rows: |
        member_code,verdict,opponent_rating,opponent_rating_source
        at_home,rated,1500,estimate
        abroad,opponent_unrated,,
        no_estimate,opponent_unrated,,
        recognised,rated,1800,fide

  - name: a_newcomer_qualifies_against_an_estimate_only_in_a_federation_tournament
    model: art_6_3_side_verdicts
    given:
      - input: source('period', 'estimates')
        format: csv
        rows: |
          participant_id,estimate
          9,1500
      - input: ref('art_6_4_facing_sides')
        format: csv
        rows: |
          member_code,status,kind,opponent_id,opponent_rating,opponent_rating_source,is_accepted,is_played,is_announced_for_player
          recognised,unlisted,open,1,1800,fse,true,true,true
          open,unlisted,open,9,,,true,true,true
          federation,unlisted,federation,9,,,true,true,true
          no_estimate,unlisted,federation,1,,,true,true,true
    expect:
      format: csv
      rows: |
        member_code,verdict,opponent_rating
        recognised,qualifying,1800
        open,opponent_unrated,
        federation,qualifying,1500
        no_estimate,opponent_unrated,
