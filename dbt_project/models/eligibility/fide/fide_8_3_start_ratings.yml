models:
  - name: fide_8_3_start_ratings
    description: >-
      One row is a participant, with the rating and K of the list in force at the event's start.
      `rating` is what their opponents play against, and `own_rating` what their own games are rated
      from.

unit_tests:
  - name: a_member_plays_from_the_list_of_the_first_day
    model: fide_8_3_start_ratings
    overrides: {vars: {seeds_period_months: 1}}
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          list_id,takes_standard_rating,k_newcomer
          2025-03,false,40
      - &run
        input: source('working', 'run')
        format: csv
        rows: |
          official_source,first_rated_list_id
          FIDE_RAPID,2025-02
      - &tournaments
        input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,start_date
          december,2024-12-31
          january,2025-01-31
          february,2025-02-01
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating_holder,stated_fide_rating
          1,february,A,A,1111
          2,january,A,A,1111
          3,december,A,A,1111
          4,january,new,new,
          5,january,gone,gone,
          6,january,official,official,
      - input: source('period', 'opening')
        format: csv
        rows: |
          member_code,status,rating,k
          A,listed,1850,20
          new,listed,1600,40
          gone,unlisted,,
          official,listed,2000,20
      - input: source('sealed', 'standings')
        format: csv
        rows: |
          list_id,member_code,opening_status,opening_rating,opening_k
          2025-02,A,listed,1800,40
          2025-02,gone,listed,1405,20
          2025-02,official,listed,1990,20
      - input: ref('stg_official_ratings')
        format: csv
        rows: |
          rating_holder,source,list_id,rating,k
          official,FIDE_RAPID,2025-01,1995,10
      - input: source('working', 'other_ratings')
        rows: []
      - input: ref('stg_members')
        rows: []
    expect:
      format: csv
      rows: |
        participant_id,rating,rating_source,own_rating,k
        1,1850,our_list,1850,20
        2,1800,our_list,1800,40
        3,1111,stated_fide,1111,40
        4,,,1600,40
        5,1405,our_list,,20
        6,1995,fide,1995,10

  - name: a_guest_goes_by_fides_list_and_anyone_unrated_by_a_standard_rating
    model: fide_8_3_start_ratings
    overrides: {vars: {seeds_period_months: 1}}
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          list_id,takes_standard_rating,k_newcomer
          2025-03,true,40
      - *run
      - *tournaments
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id,member_code,rating_holder,stated_fide_rating
          1,january,,FIDE 1,1111
          2,february,,FIDE 1,1111
          3,february,,FIDE 1,
          4,january,,FIDE 2,1111
          5,january,,FIDE 3,
          6,february,B,B,
      - input: source('period', 'opening')
        format: csv
        rows: |
          member_code,status
          B,unlisted
      - input: source('sealed', 'standings')
        rows: []
      - input: ref('stg_official_ratings')
        format: csv
        rows: |
          rating_holder,source,list_id,rating
          FIDE 1,FIDE_RAPID,2025-01,2100
          FIDE 2,FIDE_RAPID,2025-01,
          FIDE 3,FIDE,2025-01,2200
      - input: source('working', 'other_ratings')
        format: csv
        rows: |
          series,list_id,member_code,rating
          fide,2025-01,B,1690
          fide,2025-02,B,1700
      - input: ref('stg_members')
        rows: []
    expect:
      format: csv
      rows: |
        participant_id,rating,rating_source,own_rating
        1,2100,fide,
        2,1111,stated_fide,
        3,2100,fide,
        4,,,
        5,2200,standard,
        6,1700,standard,1700
