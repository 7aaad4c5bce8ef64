models:
  - name: games
    description: One row is a game of a published list, with the corrections that later lists have booked.
    config:
      contract: {enforced: true}
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests: [unique, not_null]
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
        data_tests:
          - relationships:
              name: relationships_games_list_id
              arguments: {to: ref('lists'), field: list_id}
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: round
        data_type: integer
        description: "{{ doc('round') }}"
      - name: played_on
        data_type: date
        description: >-
          The day of the game or, if unknown or outside the announced dates, the tournament's last.
      - name: white_member_code
        data_type: varchar
        description: White's member code; null for a guest.
      - name: white_name
        data_type: varchar
        description: >-
          White's name, from the register or, for a guest, from the results; null if suppressed.
      - name: black_member_code
        data_type: varchar
        description: Black's member code; null for a guest.
      - name: black_name
        data_type: varchar
        description: >-
          Black's name, from the register or, for a guest, from the results; null if suppressed.
      - name: result
        data_type: varchar
        description: >-
          1-0, 0-1 or 1/2-1/2; for a forfeit +/-, -/+ or -/-.
      - name: is_to_be_rated
        data_type: boolean
        description: False if the results mark the game as not to be rated.
      - name: corrected_in_list_id
        data_type: varchar
        description: The last list that booked a change to this game; otherwise null.
      - name: has_colours
        data_type: boolean
        description: >-
          False if the results do not say who had White. Then white and black only tell the two
          players apart.
