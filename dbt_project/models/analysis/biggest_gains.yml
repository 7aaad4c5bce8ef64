models:
  - name: biggest_gains
    description: One row is a player whose rating a list raised.
    config:
      contract: {enforced: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: place
        data_type: bigint
        description: "{{ doc('place') }}"
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
      - name: last_name
        data_type: varchar
        description: "{{ doc('last_name') }}"
      - name: first_name
        data_type: varchar
        description: "{{ doc('first_name') }}"
      - name: club
        data_type: varchar
        description: "{{ doc('listed_club') }}"
      - name: rating
        data_type: integer
        description: "{{ doc('rating') }}"
      - name: gain
        data_type: integer
        description: The points gained since the list before.
