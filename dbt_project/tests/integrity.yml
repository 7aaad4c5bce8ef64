data_tests:
  - name: lists_follow_each_other
    description: No list is skipped, and each has as many players as it says.
  - name: ledger_adds_up
    description: A member's points add up to their rating, or to zero if they are not listed.
  - name: every_side_has_one_verdict
    description: Every member's side of a game has exactly one verdict.
  - name: every_rated_side_has_one_ledger_row
    description: Every rated side has exactly one ledger row, and no other side has any.
  - name: no_game_counts_twice
    description: No game is judged in two lists.
  - name: k_is_within_the_rules
    description: K fits the player's rating and peak, and is the same in all their games.
  - name: w_is_within_the_rules
    description: A game's points are K × (R − P), and a win gives at least the minimum.
  - name: first_ratings_are_within_the_rules
    description: A first rating rests on enough games, and lies between its minimum and its cap.
  - name: fees_are_never_zero
    description: No fee is zero, and only a correction gives a credit.
  - name: published_rows_are_unchanged
    description: The rows of every published list are the same as before.
  - name: fide_points_are_within_the_rules
    description: A game's points are K × (score − P), with P from FIDE's table.
  - name: fide_k_is_within_the_rules
    description: A list's K fits the player's peak, and K times their games is within its limit.
  - name: fide_ratings_are_within_the_rules
    description: No rating is below the floor, and a first one has enough games and is within its cap.
