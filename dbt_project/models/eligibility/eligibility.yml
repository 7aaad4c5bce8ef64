models:
  - name: art_3_4_entry_ratings
    description: One row is a person with a recognised foreign rating on the period's first day.

  - name: art_4_2_returning_members
    description: One row is a struck member who is listed again because they played.

  - name: art_5_1_holds
    description: One row is a tournament whose results cannot be judged until something is mended.

  - name: art_5_2_tournament_verdicts
    description: >-
      One row is a tournament of the period, accepted or rejected, with every test that it fails.

  - name: art_5_3_unsettled_tournaments
    description: One row is a tournament that is held or whose results are awaited.

  - name: art_6_1_sides
    description: One row is one player's side of a game of the period.

  - name: art_6_2_usable_games
    description: >-
      One row is a side that may go into an estimate. With no opponent rating, it does so only once
      the opponent has an estimate.

  - name: art_6_3_side_verdicts
    description: One row is a member's side of a game, with its verdict.

  - name: art_6_4_facing_sides
    description: >-
      One row is a side with both players' recognised ratings and its tournament's verdict.

  - name: art_6_4_recognised_lists
    description: One row is a loaded foreign rating from a list that the rulebook recognises.

  - name: art_6_4_recognised_ratings
    description: >-
      One row is a participant of a tournament, with their recognised rating if they have one.

  - name: art_8_2_unreported_tournaments
    description: One row is a foreign tournament whose results have newly been found missing.
