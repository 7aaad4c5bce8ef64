models:
  - name: fide_3_1_long_days
    description: >-
      One row is an accepted tournament that seems to have more play on one day than 3.1 allows.

unit_tests:
  - name: a_day_holds_twelve_hours_and_so_many_rounds
    model: fide_3_1_long_days
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          max_minutes_a_day,max_rounds_a_day
          720,2
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,minutes_to_move_60,start_date,end_date
          720_minutes,360,2025-01-11,2025-01-11
          722_minutes,361,2025-01-11,2025-01-11
          three_rounds,10,2025-01-11,2025-01-11
          undated,10,2025-01-10,2025-01-11
      - input: source('period', 'verdicts')
        format: csv
        rows: |
          tournament_id,status
          720_minutes,accepted
          722_minutes,accepted
          three_rounds,accepted
          undated,accepted
      - input: source('period', 'participants')
        format: csv
        rows: |
          participant_id,tournament_id
          1,720_minutes
          2,722_minutes
          3,three_rounds
          4,undated
      - input: source('period', 'games')
        format: csv
        rows: |
          white_id,round,played_on
          1,1,2025-01-11
          1,2,2025-01-11
          2,1,2025-01-11
          2,2,2025-01-11
          3,1,2025-01-11
          3,2,2025-01-11
          3,3,2025-01-11
          4,1,2025-01-11
          4,2,2025-01-11
          4,3,2025-01-11
    expect:
      format: csv
      rows: |
        tournament_id,rounds_a_day
        722_minutes,2
        three_rounds,3
