sources:
  - name: raw
    description: The archived files as read, with nothing replaced or removed.
    tables:
      - name: loads
      - name: receipts
        description: The loads of what was sent through the web office.
      - name: paths
      - name: files
      - name: problems
      - name: members
      - name: opening
      - name: foreign_ratings
      - name: tournaments
      - name: decisions
      - name: appeals
      - name: reports
      - name: entrants
      - name: games
      - name: fide_lists
        description: FIDE's own lists, which are read in full only in a home with a FIDE series.
      - name: fide_players

  - name: working
    description: What the stages of the present run hand to each other.
    tables:
      - name: run
      - name: rulebooks
      - name: lists
      - name: report_verdicts
      - name: replaced_games
      - name: current_reports
      - name: latin_names
      - name: time_controls
      - name: other_ratings
        description: What the series needs of another one's lists.
      - name: second_thoughts
      - name: games
      - name: tournaments
      - name: pending
      - name: live_ratings
      - name: notices

  - name: period
    description: The one period that the rating step is working on. A run keeps it in memory.
    database: "{{ 'period' if target.name == 'home' else target.database }}"
    schema: "{{ 'main' if target.name == 'home' else 'period' }}"
    tables:
      - name: rulebook
      - name: tournaments
      - name: kept_codes
        description: The merged codes at the period's opening.
      - name: entrants
      - name: participants
      - name: games
      - name: foreign_ratings
      - name: opening
      - name: ratings
        description: art_6_4_recognised_ratings, stored, as several views read it.
      - name: verdicts
        description: art_5_2_tournament_verdicts, stored, as they stand after a reinstatement.
      - name: estimates
      - name: counted
        description: How many games of each tournament count.

  - name: sealed
    description: What the rating step found for each list. dbt only reads it.
    tables:
      - name: periods
      - name: standings
      - name: tournaments
      - name: entrants
      - name: games
      - name: sides
      - name: bookings
      - name: fees
      - name: fines
      - name: decisions
      - name: penalties
      - name: faults
      - name: second_thoughts
      - name: notices
