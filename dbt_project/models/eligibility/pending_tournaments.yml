models:
  - name: pending_tournaments
    description: One row is a tournament that is held or whose results are awaited.

unit_tests:
  - name: a_tournament_is_awaited_or_held_until_its_games_are_placed
    model: pending_tournaments
    given:
      - input: ref('stg_tournaments')
        format: csv
        rows: |
          tournament_id,placed_by
          placed,tournament
          silent,tournament
          refused,tournament
          doubted,tournament
          league,round
      - input: ref('stg_reports')
        format: csv
        rows: |
          report_id,tournament_id,is_refused
          1,placed,false
          2,refused,true
          3,doubted,false
          4,league,false
          5,stranger,false
      - input: source('working', 'report_verdicts')
        format: csv
        rows: |
          report_id,waits_because,is_outdated
          3,dated_outside,false
          4,fewer_games,false
      - input: source('working', 'tournaments')
        format: csv
        rows: |
          tournament_id
          placed
          league
      - input: ref('holds')
        format: csv
        rows: |
          tournament_id,reason
          stranger,not_announced
      - input: ref('due_lists')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,status,reason
        silent,awaiting_results,
        refused,awaiting_results,results_refused
        doubted,held,dated_outside
        league,held,fewer_games
        stranger,held,not_announced
