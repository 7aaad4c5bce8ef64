models:
  - name: top_lists
    description: One row is a player's place in one category of a list.
    config:
      contract: {enforced: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: category
        data_type: varchar
        description: >-
          overall, women, juniors (who turn 20 at most in the period's year), seniors (60 at least),
          or club for the place within their own club.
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
