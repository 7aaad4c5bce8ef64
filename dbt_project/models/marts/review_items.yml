models:
  - name: review_items
    description: One row is something for the commission to look at, as now known.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: item_id
        data_type: varchar
        description: An id that stays the same from run to run, for a dismiss decision.
        data_tests: [unique, not_null]
      - name: kind
        data_type: varchar
        description: What sort of item it is, as in doubtful_match.
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: message
        data_type: varchar
        description: What was found, and what to do about it.
      - name: is_open
        data_type: boolean
        description: False once it is dismissed. An item whose cause is mended goes away.
