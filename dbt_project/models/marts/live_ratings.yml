models:
  - name: live_ratings
    description: One row is a player's provisional rating in the open period. It binds nobody.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: The coming list that the rating would be on.
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
        data_tests: [unique, not_null]
      - name: rating
        data_type: integer
        description: The rating if that list were made now.
      - name: games
        data_type: integer
        description: The games that have counted since the latest published list.
