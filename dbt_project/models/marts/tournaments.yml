models:
  - name: tournaments
    description: >-
      One row is a tournament in a list, as now known. A league has a row for each of its lists, and
      list_id is null while a tournament is held or awaited.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    data_tests:
      - unique_together:
          name: unique_tournaments_key
          arguments: {columns: [list_id, tournament_id]}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
        data_tests: [not_null]
      - name: name
        data_type: varchar
        description: The announced name.
      - name: kind
        data_type: varchar
        description: open, federation or foreign.
      - name: start_date
        data_type: date
        description: The announced first day.
      - name: end_date
        data_type: date
        description: The announced last day.
      - name: minutes_to_move_60
        data_type: integer
        description: >-
          Both players' time to move 60, increments included (Art. 5.2); null if unreadable.
      - name: status
        data_type: varchar
        description: accepted, rejected, held or awaiting_results.
        data_tests:
          - accepted_values:
              name: accepted_values_tournaments_status
              arguments:
                values:
                  - accepted
                  - rejected
                  - held
                  - awaiting_results
      - name: reason
        data_type: varchar
        description: >-
          Why it is rejected or held, or results_refused; null for an accepted tournament.
      - name: ruling
        data_type: varchar
        description: The decision now in force on it, which is accept, exclude or waive; or null.
      - name: failed_tests
        data_type: varchar[]
        description: Every test of Art. 5 that it fails, even if a decision accepts it.
      - name: participants
        data_type: integer
        description: The people with a played game in this list.
      - name: rated_participants
        data_type: integer
        description: Those of them with a recognised rating.
      - name: games
        data_type: integer
        description: Its games in this list, forfeits included.
      - name: counted_games
        data_type: integer
        description: Those of them that count for at least one side.
      - name: director
        data_type: varchar
        description: Who is billed for it (Art. 7.1).
      - name: member_code
        data_type: varchar
        description: The member that a foreign tournament is announced for (Art. 6.4).
      - name: reported_on
        data_type: date
        description: The day that the results came.
      - name: is_reported_late
        data_type: boolean
        description: Whether they came after the week allowed (Art. 5.3).
      - name: refused_reports
        data_type: integer
        description: How many of its results files could not be read (Art. 5.4).
      - name: corrected_reports
        data_type: integer
        description: How many of its results files changed earlier ones (Art. 5.4).
