models:
  - name: deliveries
    description: >-
      One row is a readable report of an announced tournament, with what decides whether it may
      replace earlier results.

  - name: resting_reports
    description: >-
      One row is the only report of a tournament that was published whole, and whose dates are those
      that the last run placed it by. Its games are kept from that run.

  - name: standing_games
    description: One row is a game of the results that stand and are not kept, with its lasting id.

  - name: due_lists
    description: One row is a month of a tournament, with the list that its unpublished games go to.

  - name: placed_games
    description: One row is a game of `standing_games` that is not held, with its list.

  - name: placed_tournaments
    description: >-
      One row is a tournament in a list, with all that the list's verdict and fees depend on.

  - name: changed_tournaments
    description: >-
      One row is a tournament whose results, announcement or decisions are no longer those that a
      published period was last run with (Art. 2.4).

  - name: due_decisions
    description: >-
      One row is a decision about a player, or the revocation of one, that no list has taken yet.

  - name: unfounded_entries
    description: >-
      One row is a member who is listed by a foreign rating that they no longer have, with the
      decision that withdraws it, if any.
