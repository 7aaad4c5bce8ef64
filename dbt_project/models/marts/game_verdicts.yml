models:
  - name: game_verdicts
    description: >-
      One row is a member's side of a game, as first published. A list's rows never change.
    config:
      contract: {enforced: true}
      meta: {published: frozen}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
        data_tests:
          - relationships:
              name: relationships_game_verdicts_tournament_id
              arguments: {to: ref('tournaments'), field: tournament_id}
      - name: round
        data_type: integer
        description: "{{ doc('round') }}"
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
        data_tests:
          - relationships:
              name: relationships_game_verdicts_member_code
              arguments: {to: ref('players'), field: member_code}
      - name: verdict
        data_type: varchar
        description: >-
          rated or qualifying if the game counts; else tournament_not_accepted, forfeit,
          not_announced_for_player or opponent_unrated. FIDE's series also have match_already_won,
          too_fast_for_rating, gap_too_wide and first_event_without_points.
        data_tests:
          - accepted_values:
              name: accepted_values_game_verdicts_verdict
              arguments:
                values:
                  - rated
                  - match_already_won
                  - too_fast_for_rating
                  - gap_too_wide
                  - first_event_without_points
                  - qualifying
                  - tournament_not_accepted
                  - forfeit
                  - not_announced_for_player
                  - opponent_unrated
      - name: score
        data_type: decimal(2, 1)
        description: "{{ doc('score') }}"
      - name: opponent_rating
        data_type: integer
        description: "{{ doc('opponent_rating') }}"
      - name: opponent_rating_source
        data_type: varchar
        description: "{{ doc('opponent_rating_source') }}"
