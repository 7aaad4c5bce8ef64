models:
  - name: review_decisions
    description: One row is a decision that has no effect.

  - name: review_late_changes
    description: >-
      One row is a later change to the register or to foreign ratings that would have mattered.

  - name: review_participants
    description: One row is a doubt about who played.

  - name: review_tournaments
    description: One row is a doubt about a tournament's results.

  - name: review_reports
    description: One row is a report that may belong to an awaited tournament, or that lacks rounds.

  - name: review_register
    description: One row is a member who plays after leaving, or who may be registered twice.

  - name: review_dates
    description: One row is a date that lies so far ahead that it is likely mistyped.
