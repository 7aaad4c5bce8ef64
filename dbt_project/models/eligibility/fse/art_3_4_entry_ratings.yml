models:
  - name: art_3_4_entry_ratings
    description: One row is a person with a recognised foreign rating on the period's first day.

unit_tests:
  - name: a_rating_lists_a_member_if_valid_on_the_first_day_and_fide_comes_first
    model: art_3_4_entry_ratings
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          period_start,publication_date
          2024-01-01,2024-03-09
      - input: ref('stg_decisions')
        format: csv
        rows: |
          action,member_code,decided_on,is_for_other_series
          remove,removed,2023-12-01,false
          remove,rated_since,2023-12-01,false
      - input: ref('art_6_4_recognised_lists')
        format: csv
        rows: |
          rating_holder,is_fide,rating,valid_from,valid_until
          on_the_day,true,1800,2024-01-01,9999-12-31
          a_day_later,true,1800,2024-01-02,9999-12-31
          replaced,true,1900,2023-06-01,2024-01-01
          replaced,true,1700,2024-01-01,9999-12-31
          both,true,1500,2020-01-01,9999-12-31
          both,false,1600,2023-12-01,9999-12-31
          two_national,false,1900,2022-01-01,9999-12-31
          two_national,false,1400,2023-01-01,9999-12-31
          removed,true,1800,2023-12-01,9999-12-31
          rated_since,true,1800,2023-12-02,9999-12-31
    expect:
      format: csv
      rows: |
        member_code,entry_rating
        on_the_day,1800
        replaced,1700
        both,1500
        two_national,1400
        rated_since,1800
