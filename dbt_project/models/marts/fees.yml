models:
  - name: fees
    description: >-
      One row is an amount to bill or to credit (Art. 7), never zero. A list's rows never change.
    config:
      contract: {enforced: true}
      meta: {published: frozen, is_sorted: true}
    columns:
      - name: fee_id
        data_type: varchar
        description: The list and a running number within it.
        data_tests: [unique, not_null]
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
        data_tests:
          - relationships:
              name: relationships_fees_list_id
              arguments: {to: ref('lists'), field: list_id}
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
        data_tests:
          - relationships:
              name: relationships_fees_tournament_id
              arguments: {to: ref('tournaments'), field: tournament_id}
      - name: billed_to
        data_type: varchar
        description: >-
          The tournament's director or, for a foreign tournament, the member's code; null if the
          announcement names no director.
      - name: player_games
        data_type: integer
        description: The members' sides of games that count; negative in a credit.
      - name: amount_chf
        data_type: decimal(12, 2)
        description: Swiss francs; negative for a credit.
      - name: corrects_list_id
        data_type: varchar
        description: "{{ doc('corrects_list_id') }}"
