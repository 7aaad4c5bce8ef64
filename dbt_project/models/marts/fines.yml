models:
  - name: fines
    description: One row is a fine that a list bills (Art. 5.4), or its credit. It never changes.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: decision_id
        data_type: varchar
        description: The fine, or the decision that revokes it.
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: billed_to
        data_type: varchar
        description: As for the tournament's fee.
      - name: amount_chf
        data_type: decimal(12, 2)
        description: Swiss francs; negative for a credit.
