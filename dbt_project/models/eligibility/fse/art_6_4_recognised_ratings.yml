models:
  - name: art_6_4_recognised_ratings
    description: >-
      One row is a participant of a tournament, with their recognised rating if they have one.

unit_tests:
  - name: fse_goes_before_fide_and_fide_before_national
    model: art_6_4_recognised_ratings
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          recognised_lists
          "[FIDE, national]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,start_date
          T,2024-02-01
      - input: source('period', 'opening')
        format: csv
        rows: |
          member_code,status,rating
          A,listed,1800
          B,struck,2000
          C,unlisted,
          D,struck,2000
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating_holder,stated_fide_rating,stated_national_rating
          1,T,A,A,,
          2,T,B,B,,
          3,T,C,C,,
          4,T,D,D,,
      - input: ref('art_6_4_recognised_lists')
        format: csv
        rows: |
          rating_holder,is_fide,rating,valid_from,valid_until
          A,true,1900,2024-01-01,9999-12-31
          B,true,1700,2023-01-01,9999-12-31
          B,false,1750,2024-01-01,9999-12-31
          C,false,1650,2023-01-01,9999-12-31
          C,false,1600,2024-01-01,9999-12-31
    expect:
      format: csv
      rows: |
        participant_id,rating,rating_source
        1,1800,fse
        2,1700,fide
        3,1600,national
        4,,

  - name: a_foreign_rating_must_be_valid_on_the_tournaments_first_day
    model: art_6_4_recognised_ratings
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          recognised_lists
          "[FIDE, national]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,start_date
          T,2024-02-01
      - input: source('period', 'opening')
        rows: []
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating_holder,stated_fide_rating,stated_national_rating
          1,T,,on_the_day,,
          2,T,,a_day_later,,
      - input: ref('art_6_4_recognised_lists')
        format: csv
        rows: |
          rating_holder,is_fide,rating,valid_from,valid_until
          on_the_day,true,1900,2024-01-01,2024-02-01
          on_the_day,true,1800,2024-02-01,9999-12-31
          a_day_later,true,1800,2024-02-02,9999-12-31
    expect:
      format: csv
      rows: |
        participant_id,rating,rating_source
        1,1800,fide
        2,,

  - name: a_stated_rating_counts_only_for_a_guest_with_none_loaded_from_that_source
    model: art_6_4_recognised_ratings
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          recognised_lists
          "[FIDE, national]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,start_date
          T,2024-02-01
      - input: source('period', 'opening')
        rows: []
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating_holder,stated_fide_rating,stated_national_rating
          1,T,A,A,2000,2100
          2,T,,,2000,2100
          3,T,,,,2100
          4,T,,loaded_fide,2000,
          5,T,,loaded_national,2000,
          6,T,,loaded_national,,2100
      - input: ref('art_6_4_recognised_lists')
        format: csv
        rows: |
          rating_holder,is_fide,rating,valid_from,valid_until
          loaded_fide,true,1800,2024-01-01,9999-12-31
          loaded_national,false,1700,2024-01-01,9999-12-31
    expect:
      format: csv
      rows: |
        participant_id,rating,rating_source
        1,,
        2,2000,stated_fide
        3,2100,stated_national
        4,1800,fide
        5,2000,stated_fide
        6,1700,national

  - name: a_stated_rating_of_an_unrecognised_list_is_none
    model: art_6_4_recognised_ratings
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          recognised_lists
          [GER]
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,start_date
          T,2024-02-01
      - input: source('period', 'opening')
        rows: []
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating_holder,stated_fide_rating,stated_national_rating
          1,T,,,2000,2100
      - input: ref('art_6_4_recognised_lists')
        rows: []
    expect:
      format: csv
      rows: |
        participant_id,rating,rating_source
        1,,
