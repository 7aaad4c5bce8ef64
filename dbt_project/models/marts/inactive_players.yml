models:
  - name: inactive_players
    description: One row is a player whom a list of a FIDE series shows as inactive (7.2.2).
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
