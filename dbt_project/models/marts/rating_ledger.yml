models:
  - name: rating_ledger
    description: >-
      One row is a cause of points. A member's points up to a list add up to their rating on it, or
      to zero if they are not on it. A list's rows never change.
    config:
      contract: {enforced: true}
      meta: {published: frozen}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
        data_tests:
          - relationships:
              name: relationships_rating_ledger_list_id
              arguments: {to: ref('lists'), field: list_id}
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
        data_tests:
          - relationships:
              name: relationships_rating_ledger_member_code
              arguments: {to: ref('players'), field: member_code}
      - name: kind
        data_type: varchar
        description: >-
          opening, entry, reinstatement, game, correction, deduction, adjustment, rounding, struck
          or merged; in FIDE's series also official, for what FIDE's own list differs by.
        data_tests:
          - accepted_values:
              name: accepted_values_rating_ledger_kind
              arguments:
                values:
                  - opening
                  - official
                  - entry
                  - reinstatement
                  - game
                  - correction
                  - deduction
                  - adjustment
                  - rounding
                  - struck
                  - merged
      - name: points
        data_type: decimal(12, 2)
        description: The rating points gained or, if negative, lost.
      - name: article
        data_type: varchar
        description: The article of the regulation behind the row.
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: round
        data_type: integer
        description: "{{ doc('round') }}"
      - name: opponent_rating
        data_type: integer
        description: "{{ doc('opponent_rating') }}"
      - name: opponent_rating_source
        data_type: varchar
        description: "{{ doc('opponent_rating_source') }}"
      - name: k
        data_type: integer
        description: The member's K in this game (Art. 10.4).
      - name: expected
        data_type: double
        description: P, the score that was to be expected, from 0 to 1 (Art. 10.2).
      - name: score
        data_type: decimal(2, 1)
        description: "{{ doc('score') }}"
      - name: corrects_list_id
        data_type: varchar
        description: "{{ doc('corrects_list_id') }}"
        data_tests:
          - relationships:
              name: relationships_rating_ledger_corrects_list_id
              arguments: {to: ref('lists'), field: list_id}
      - name: decision_id
        data_type: varchar
        description: The decision that caused the row, if any.
