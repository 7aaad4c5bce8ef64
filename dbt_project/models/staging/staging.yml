models:
  - name: stg_files
    description: >-
      One row is a file that was read, with every name that its content has had in the inbox.

  - name: stg_members
    description: One row is a member, as last loaded.

  - name: stg_opening
    description: One row is a member on the opening list.

  - name: stg_foreign_ratings
    description: >-
      One row is a person's rating on one list, valid until their next one there. The holder is a
      member code, or a guest's FIDE id.

  - name: stg_tournaments
    description: One row is an announcement, as last loaded and with its defaults.

  - name: stg_decisions
    description: One row is a decision, as last loaded, with the decision that revokes it.

  - name: stg_rulings
    description: One row is what the decisions in force say of a tournament.

  - name: stg_appeals
    description: One row is an appeal, as last loaded.

  - name: stg_reports
    description: >-
      One row is what a file says of one tournament. It belongs to the tournament in its own column,
      else the one whose announcement names the file, else the one whose id is the file's stem.

  - name: stg_identities
    description: >-
      One row is a way of writing a player, with the member that it means: by code, then FIDE id,
      then name with birth year. An id is not trusted beside another person's name.

  - name: stg_entrants
    description: >-
      One row is a player as one report writes them, matched to a member or else a guest. A link
      decision comes before all other matching.

  - name: stg_doubts
    description: One row is an entrant whose match a person should look at, with the likely members.

  - name: stg_games
    description: >-
      One row is a game of an announced tournament as some report gives it, replaced ones included.
