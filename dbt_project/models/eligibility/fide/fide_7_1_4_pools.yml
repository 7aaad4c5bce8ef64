models:
  - name: fide_7_1_4_pools
    description: >-
      One row is a member who has had games towards a first rating in earlier periods, with those
      that are still pooled.

unit_tests:
  - name: games_are_pooled_for_26_lists_and_forgotten_on_leaving
    model: fide_7_1_4_pools
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          list_id,publication_date,pool_lists
          2026-06,2026-06-01,26
      - input: source('sealed', 'periods')
        format: csv
        rows: |
          list_id,period_id,is_opening
          2024-04,2024-04,false
          2024-05,2024-05,false
          2026-06,2026-06,false
      - input: source('sealed', 'sides')
        format: csv
        rows: |
          list_id,period_id,member_code,verdict,half_points,opponent_rating
          2024-04,2024-04,A,qualifying,2,1500
          2024-05,2024-05,A,qualifying,1,1600
          2024-05,2024-05,A,rated,1,1700
          2026-06,2026-06,A,qualifying,1,1800
          2024-05,2024-05,left,qualifying,2,1500
          2024-05,2024-05,pointless,first_event_without_points,0,
      - input: source('sealed', 'standings')
        rows: []
      - input: source('sealed', 'bookings')
        format: csv
        rows: |
          list_id,member_code,kind
          2024-06,left,struck
      - input: source('period', 'kept_codes')
        rows: []
    expect:
      format: csv
      rows: |
        member_code,qualifying_games,qualifying_half_points
        A,1,1
        pointless,0,0
