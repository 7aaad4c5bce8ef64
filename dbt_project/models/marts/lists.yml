models:
  - name: lists
    description: One row is a published list. A list's row never changes.
    config:
      contract: {enforced: true}
      meta: {published: frozen, is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
        data_tests: [unique, not_null]
      - name: label
        data_type: varchar
        description: The period's number in its year, as in 1/2025.
      - name: published_on
        data_type: date
        description: The day from which the time to appeal counts (Art. 9.1).
      - name: published_at
        data_type: timestamp
        description: The moment of publication, in UTC.
      - name: period_start
        data_type: date
        description: The first day of the two months whose games the list rates.
      - name: period_end
        data_type: date
        description: The last day of those two months.
      - name: players
        data_type: integer
        description: How many players are on the list.
      - name: is_opening
        data_type: boolean
        description: Whether this is the last list of the system before, taken over as it was.
