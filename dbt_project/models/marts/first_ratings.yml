models:
  - name: first_ratings
    description: >-
      One row is a first rating from qualifying games (Art. 3.1), with what it was worked out from.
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
      - name: games
        data_type: integer
        description: The qualifying games, with any that the opening list gave.
      - name: score
        data_type: decimal(6, 1)
        description: The points scored in them.
      - name: opponent_sum
        data_type: integer
        description: The sum of the opponents' ratings.
      - name: rating
        data_type: integer
        description: The first rating.
