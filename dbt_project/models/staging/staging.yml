models:
  - name: stg_stays
    description: One row is a content under a name in the inbox, from one load until another.

  - name: stg_rows
    description: One row is a loaded row of any table but results, as its key and a hash of the rest.

  - name: stg_withdrawals
    description: One row is a withdraw decision, with the table, key or file, and version it names.

  - name: stg_withdrawn_files
    description: One row is a content that a decision in force withdraws.

  - name: stg_withdrawn_rows
    description: >-
      One row is a withdrawn row. It is `dropped`, or `voided` (kept, to be booked back), or the
      withdrawal is `refused`, as a published list rests on the row.

  - name: stg_withdrawn_reports
    description: One row is a withdrawn report, with a decision that withdraws it.

  - name: stg_files
    description: >-
      One row is a file that was read, with every name that its content has had in the inbox.

  - name: register_inputs
    description: Its one row has a stamp of the register's loaded and withdrawn rows.

  - name: opening_inputs
    description: Its one row has a stamp of the opening list's files, and of the register.

  - name: stg_member_versions
    description: One row is a loaded row of the register, with the columns that its file has.

  - name: stg_members
    description: One row is a member, with each column as last given.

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
    description: One row is a claimed report that is not withdrawn.

  - name: stg_claimed_reports
    description: >-
      One row is what a file says of one tournament. It belongs to the tournament in its own column,
      else the one whose announcement names the file, else the one whose id is the file's stem.
      A file that several members' trips abroad claim has a row for each.

  - name: stg_games
    description: >-
      One row is a game of an announced tournament as some report gives it, replaced ones included.

  - name: stg_fide_lists
    description: One row is a month of one of FIDE's own three lists, with its latest copy.

  - name: stg_official_ratings
    description: >-
      One row is what FIDE's list of a month says of a member or a guest. No rating means unrated.
