models:
  - name: deliveries
    description: >-
      One row is a readable report of an announced tournament, with what decides whether it may
      replace earlier results.

  - name: placement_inputs
    description: >-
      One row is a tournament with results that stand, and a stamp of those, its dates and its hold.

  - name: unsettled_tournaments
    description: >-
      One row is a tournament that is not yet published in every list that the last run placed it in.
      It counts as new, whatever its stamp.

  - name: current_games
    description: One row is a game of a new tournament's standing results, with its lasting id.

  - name: due_lists
    description: One row is a month of a tournament, with the list that its unpublished games go to.

  - name: placed_games
    description: One row is a game of `current_games` that is not held, with its list.

  - name: placed_tournaments
    description: >-
      One row is a tournament in a list, with all that the list's verdict and fees depend on.

  - name: changed_tournaments
    description: >-
      One row is a tournament whose results, announcement or decisions are no longer those that a
      published period was last run with (Art. 2.4).

  - name: due_decisions
    description: >-
      One row is a decision about a player, or the revocation of one, that no list has taken yet.

  - name: unfounded_entries
    description: >-
      One row is a member who is listed by a foreign rating that they no longer have, with the
      decision that withdraws it, if any.

  - name: opening_list
    description: Its one row is the list that the series opens from, if there is one.

  - name: first_rated_list
    description: Its one row is the first list that rates games here.

unit_tests:
  - name: a_tournament_goes_to_the_list_of_its_month_or_the_first_unpublished_one
    model: due_lists
    given:
      - input: ref('stg_tournaments')
        format: csv
        rows: |
          tournament_id,start_date,end_date
          before_opening,2023-12-31,2023-12-31
          late,2024-02-29,2024-02-29
          april,2024-04-30,2024-04-30
          may,2024-05-01,2024-05-01
          moved,2024-04-30,2024-04-30
          moved_to_a_published_list,2024-04-30,2024-04-30
      - input: ref('opening_list')
        rows: [{list_id: 2024-01}]
      - input: source('working', 'run')
        rows: [{published_through: 2024-03}]
      - input: ref('stg_rulings')
        format: csv
        rows: |
          tournament_id,moved_to
          moved,2024-09
          moved_to_a_published_list,2024-03
    expect:
      format: csv
      rows: |
        tournament_id,list_id
        before_opening,2024-01
        late,2024-05
        april,2024-05
        may,2024-07
        moved,2024-09
        moved_to_a_published_list,2024-05

  - name: a_confirmation_covers_the_results_that_had_come_by_then
    model: deliveries
    given:
      - input: ref('stg_reports')
        format: csv
        rows: |
          report_id,tournament_id,load_id,is_refused
          1,T,2,false
          2,T,3,false
          3,T,3,true
      - input: ref('stg_decisions')
        rows: [{tournament_id: T, action: confirm, first_load_id: 2}]
      - input: ref('stg_tournaments')
        rows: [{tournament_id: T}]
      - {input: ref('stg_games'), rows: []}
      - {input: "source('raw', 'loads')", rows: []}
      - {input: "source('sealed', 'tournaments')", rows: []}
      - {input: "source('sealed', 'periods')", rows: []}
      - {input: "source('working', 'run')", rows: []}
    expect:
      rows: [{report_id: 1, is_trusted: true}, {report_id: 2, is_trusted: false}]
