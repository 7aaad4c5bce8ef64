models:
  - name: start_ratings
    description: >-
      One row is a player in a tournament of a FIDE series, with the rating and K that their games
      were rated with (8.3.1).
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
      - name: rating
        data_type: integer
        description: The rating at the tournament's start.
      - name: k
        data_type: integer
        description: The K at its start, or less if the player had very many games in the list.
