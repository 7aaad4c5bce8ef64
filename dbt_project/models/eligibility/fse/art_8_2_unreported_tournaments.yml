models:
  - name: art_8_2_unreported_tournaments
    description: One row is a foreign tournament whose results have newly been found missing.

unit_tests:
  - name: a_foreign_tournament_is_unreported_once_after_its_week
    model: art_8_2_unreported_tournaments
    given:
      - input: source('working', 'run')
        format: csv
        rows: |
          today,first_rated_list_id
          2024-03-08,2024-01
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          list_id,reporting_days
          2024-03,7
      - input: ref('stg_tournaments')
        format: csv
        rows: |
          tournament_id,kind,end_date
          eight_days,foreign,2024-02-29
          seven_days,foreign,2024-03-01
          at_home,open,2024-02-01
          refused,foreign,2024-02-01
          found_before,foreign,2024-02-01
          next_list,foreign,2024-02-01
          before_opening,foreign,2023-10-01
      - input: source('working', 'pending')
        format: csv
        rows: |
          tournament_id,due_list_id
          eight_days,2024-03
          seven_days,2024-03
          at_home,2024-03
          refused,2024-03
          found_before,2024-03
          next_list,2024-05
          before_opening,2023-11
      - input: ref('stg_claimed_reports')
        format: csv
        rows: |
          tournament_id
          refused
      - input: source('sealed', 'penalties')
        format: csv
        rows: |
          tournament_id
          found_before
    expect:
      format: csv
      rows: |
        tournament_id
        eight_days
