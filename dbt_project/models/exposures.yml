exposures:
  - name: list_files
    label: List files and exports
    type: application
    description: Each list's CSV and Parquet file, and what `ratingcore export` writes.
    owner: &office {name: The rating office}
    depends_on: [ref('lists'), ref('rating_history'), ref('players')]

  - name: invoices
    label: Invoices
    type: application
    description: The workbook of `ratingcore invoices`.
    owner: *office
    depends_on: [ref('fees'), ref('fines'), ref('tournaments'), ref('players')]

  - name: public_pages
    label: Public pages
    type: dashboard
    description: What `ratingcore site` writes, and `ratingcore explain` prints.
    owner: *office
    depends_on:
      - ref('lists')
      - ref('rating_history')
      - ref('rating_ledger')
      - ref('game_verdicts')
      - ref('game_corrections')
      - ref('verdict_changes')
      - ref('first_ratings')
      - ref('games')
      - ref('tournaments')
      - ref('players')
      - ref('top_lists')

  - name: status
    label: The administrator's status
    type: application
    description: What `ratingcore status` prints.
    owner: *office
    depends_on: [ref('tournaments'), ref('review_items'), ref('appeals')]
