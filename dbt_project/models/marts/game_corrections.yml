models:
  - name: game_corrections
    description: >-
      One row is a member's side of a published game that a later list changed, before and after
      (Art. 2.4).
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: The list that books the correction.
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
      - name: corrects_list_id
        data_type: varchar
        description: The list that rated the game.
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: round
        data_type: integer
        description: "{{ doc('round') }}"
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
      - name: opponent_code
        data_type: varchar
        description: Null for a guest.
      - name: opponent_name
        data_type: varchar
        description: Null if suppressed.
      - name: verdict_before
        data_type: varchar
        description: Until this list, as in game_verdicts; null if it is not the member's game then.
      - name: score_before
        data_type: decimal(2, 1)
        description: Until this list, the member's result.
      - name: opponent_rating_before
        data_type: integer
        description: Until this list; null unless the game counts.
      - name: points_before
        data_type: decimal(12, 2)
        description: Until this list; null unless the game is rated.
      - name: verdict_after
        data_type: varchar
        description: >-
          From this list on, as in game_verdicts; null if it is not the member's game then.
      - name: score_after
        data_type: decimal(2, 1)
        description: From this list on, the member's result.
      - name: opponent_rating_after
        data_type: integer
        description: From this list on; null unless the game counts.
      - name: points_after
        data_type: decimal(12, 2)
        description: From this list on; null unless the game is rated.
      - name: decision_id
        data_type: varchar
        description: The decision behind it, if there is one.
      - name: file
        data_type: varchar
        description: >-
          The results or the announcement behind it. With neither cause, only a rating or an
          estimate that the game was rated with has changed.
