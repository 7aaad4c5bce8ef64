models:
  - name: period_entrants
    description: One row is an entrant of the period, with the participant that they are.

  - name: period_participants
    description: One row is a person in a tournament of the period, however they are written.

  - name: period_games
    description: One row is a game of the period, between two participants.

  - name: period_tournaments
    description: One row is a tournament of the period, with what its verdict depends on.

  - name: period_foreign_ratings
    description: One row is a foreign rating that can bear on the period.

  - name: period_decisions
    description: One row is a decision about a player, or its revocation, that the list takes.

  - name: unrated_participants
    description: One row is a participant who needs an estimate.

  - name: billable_tournaments
    description: One row is a tournament of the period, with what its fee depends on.

  - name: penalty_accounts
    description: One row is a trip whose results were missing, with what is owed and booked for it.

  - name: judged_tournaments
    description: One row is a tournament of the period with its verdict, as it is sealed.

  - name: judged_entrants
    description: One row is an entrant of the period with their recognised rating, as it is sealed.

  - name: rating_step
    description: >-
      One row is a period that Python rated for a list. It takes the periods one by one, reads the
      models before this one in turns with the arithmetic, and writes the `sealed` tables.

  - name: due_fines
    description: One row is a fine that the period's list bills, or credits as it is revoked.

unit_tests:
  - name: a_decision_is_taken_by_the_first_list_after_it_unless_it_is_revoked_by_then
    model: period_decisions
    given:
      - input: source('period', 'rulebook')
        rows: [{publication_date: 2024-03-09}]
      - input: ref('due_decisions')
        format: csv
        rows: |
          decision_id,decided_on,revoked_on
          on_the_day,2024-03-09,
          a_day_later,2024-03-10,
          revoked_on_the_day,2024-03-01,2024-03-09
          revoked_later,2024-03-01,2024-03-10
    expect:
      rows: [{decision_id: on_the_day}, {decision_id: revoked_later}]

  - name: the_stated_rating_of_the_first_round_counts
    model: period_participants
    given:
      - input: source('period', 'entrants')
        format: csv
        rows: |
          participant_id,first_round,stated_fide_rating
          1,3,1700
          1,1,1900
      - input: ref('stg_decisions')
        rows: []
      - input: source('period', 'kept_codes')
        rows: []
    expect:
      rows: [{participant_id: 1, stated_fide_rating: 1900}]
