models:
  - name: holds
    description: One row is a tournament whose results cannot be judged until something is mended.

unit_tests:
  - name: results_are_held_with_no_announcement_no_time_control_or_a_conflict
    model: holds
    given:
      - input: ref('stg_tournaments')
        format: csv
        rows: |
          tournament_id,minutes_to_move_60,rated_by
          fine,240,tournament
          unreadable,,tournament
          ruled,,tournament
          no_results,,tournament
          conflict,240,tournament
          settled,240,tournament
          league,240,round
      - input: ref('stg_reports')
        format: csv
        rows: |
          report_id,tournament_id,games
          1,fine,1
          2,unreadable,1
          3,ruled,1
          4,stranger,1
          5,refused_stranger,0
          6,conflict,1
          7,settled,1
          8,league,1
      - input: source('working', 'report_verdicts')
        format: csv
        rows: |
          report_id,waits_because,is_outdated
          6,conflicting_results,false
          7,conflicting_results,true
          8,conflicting_results,false
      - input: ref('stg_rulings')
        format: csv
        rows: |
          tournament_id,ruling
          ruled,accept
      - input: source('working', 'rulebooks')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,reason
        unreadable,time_control_unreadable
        stranger,not_announced
        conflict,conflicting_results

  - name: results_are_held_if_their_clock_and_the_announced_one_disagree_on_three_hours
    model: holds
    given:
      - input: ref('stg_tournaments')
        format: csv
        rows: |
          tournament_id,minutes_to_move_60,end_date
          179,240,2024-01-08
          180,240,2024-01-08
          announced_short,179,2024-01-08
          both_short,30,2024-01-08
          confirmed,240,2024-01-08
          sent_again,240,2024-01-08
      - input: ref('stg_reports')
        format: csv
        rows: |
          report_id,tournament_id,games,minutes_to_move_60
          1,179,1,179
          2,180,1,180
          3,announced_short,1,180
          4,both_short,1,10
          5,confirmed,1,30
          6,sent_again,1,30
          7,sent_again,1,
      - input: source('working', 'report_verdicts')
        rows: []
      - input: ref('stg_rulings')
        format: csv
        rows: |
          tournament_id,is_confirmed
          confirmed,true
      - input: source('working', 'rulebooks')
        format: csv
        rows: |
          valid_from,min_minutes_to_move_60
          2000-01-01,180
    expect:
      format: csv
      rows: |
        tournament_id,reason
        179,time_control_differs
        announced_short,time_control_differs
