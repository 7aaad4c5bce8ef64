models:
  - name: rating_history
    description: >-
      One row is a player on a list, the opening list included. A list's rows never change.
    config:
      contract: {enforced: true}
      meta: {published: frozen}
    data_tests:
      - unique_together:
          name: unique_rating_history_key
          arguments: {columns: [list_id, member_code]}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
        data_tests:
          - not_null
          - relationships:
              name: relationships_rating_history_list_id
              arguments: {to: ref('lists'), field: list_id}
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
        data_tests:
          - not_null
          - relationships:
              name: relationships_rating_history_member_code
              arguments: {to: ref('players'), field: member_code}
      - name: rating
        data_type: integer
        description: "{{ doc('rating') }}"
      - name: previous_rating
        data_type: integer
        description: The rating on the list before; null if the player was not on it.
      - name: k
        data_type: integer
        description: >-
          K during the list's period (Art. 10.4); null for a player who entered at its end.
      - name: k_reason
        data_type: varchar
        description: >-
          Why that K: master or established (by the peak), newcomer, junior or adult. In FIDE's
          series, `shown` if the opening list or FIDE's own list showed it.
      - name: games
        data_type: integer
        description: The games that counted in the list's period.
      - name: peak
        data_type: integer
        description: The highest rating that the player was ever listed or entered at, as corrected.
      - name: club
        data_type: varchar
        description: "{{ doc('listed_club') }}"
